package plain

import "unsafe"

// MaxBytes is the size limit of a value. Measuring stops once it is passed.
const MaxBytes = 1 << 20

// huge caps sizes, far above the limit and far below overflow.
const huge = 1 << 30

// Size is how big a value is.
type Size struct {
	// Bytes counts the data alone, and at least one for each element.
	Bytes int64
	// Words counts 32-byte words as Ethereum's ABI would encode it.
	Words int64
}

func (s *Size) add(t Size) {
	s.Bytes, s.Words = min(s.Bytes+t.Bytes, huge), min(s.Words+t.Words, huge)
}

// times is the size of n elements of a fixed type.
func (p *Plan) times(n int) Size {
	count := min(int64(n), huge)
	if p.isByte() {
		return Size{count, (count + wordSize - 1) / wordSize}
	}
	return Size{min(count*max(p.base.Bytes, 1), huge), min(count*p.base.Words, huge)}
}

// AlwaysFits reports whether all values of the type have one size, within MaxBytes.
func (p *Plan) AlwaysFits() bool { return p.Fixed && p.base.Bytes <= MaxBytes }

// Measure returns the size of the value at v, or some size above MaxBytes. A
// Fixed type needs no value.
func (p *Plan) Measure(v unsafe.Pointer) Size {
	if p.Fixed {
		return p.base
	}
	return p.measure(v, MaxBytes)
}

// MeasureBoxed is Measure for a value in an interface.
func (p *Plan) MeasureBoxed(boxed any) Size {
	if p.Fixed {
		return p.base
	}
	return p.measureBoxed(boxed)
}

func (p *Plan) measureBoxed(boxed any) Size { return p.measure(p.Address(boxed), MaxBytes) }

// measure sizes a value that is not fixed, giving up past room bytes.
func (p *Plan) measure(v unsafe.Pointer, room int64) Size {
	if p.kind == kindString {
		return textSize(*(*string)(v))
	}
	size := p.base
	if p.kind == kindStruct {
		for _, f := range p.fields {
			if f.kind == kindString {
				size.add(textSize(*(*string)(unsafe.Add(v, f.offset))))
			} else if !f.Fixed {
				size.add(f.measure(unsafe.Add(v, f.offset), room-size.Bytes))
			}
		}
		return size
	}
	if p.kind != kindArray {
		size.Words = 2 // where it starts, and its length
	}
	first, n := p.elements(v)
	if p.elem.Fixed {
		size.add(p.elem.times(n))
		return size
	}
	for i := 0; i < n && size.Bytes <= room; i++ {
		element := p.elem.measure(p.elem.index(first, i), room-size.Bytes)
		size.add(Size{max(element.Bytes, 1), element.Words})
	}
	return size
}

// textSize counts two words for where a string starts and for its length.
func textSize(s string) Size {
	n := min(int64(len(s)), huge)
	return Size{n, 2 + (n+wordSize-1)/wordSize}
}
