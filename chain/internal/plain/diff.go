package plain

import (
	"bytes"
	"encoding/binary"
	"unsafe"
)

// Change counts storage words by what a write does to them.
type Change struct {
	Fresh   int // zero before, and not after
	Changed int // not zero before or after, and different
	Cleared int // zero after, and not before
	Kept    int // the same, and not zero
	Blank   int // zero before and after
}

func (c *Change) count(before, after, differ bool) {
	switch {
	case !differ && after:
		c.Kept++
	case !differ:
		c.Blank++
	case !before:
		c.Fresh++
	case !after:
		c.Cleared++
	default:
		c.Changed++
	}
}

// Diff adds to c the words written when the value after replaces the value
// before. Both have been through Detach, or are nil for a missing value.
func (p *Plan) Diff(c *Change, before, after unsafe.Pointer) {
	if p.windows != nil {
		diffWindows(c, p.windows, before, after)
	} else {
		for _, word := range p.words {
			var was, is, differ bool
			for _, s := range word {
				w, i, d := compareBytes(s.in(before), s.in(after))
				was, is, differ = was || w, is || i, differ || d
			}
			c.count(was, is, differ)
		}
	}
	for _, part := range p.parts {
		part.diffElements(c, offset(before, part.offset), offset(after, part.offset))
	}
}

// diffWindows is quickest on words that stay as they were, which most do.
func diffWindows(c *Change, windows []window, before, after unsafe.Pointer) {
	if before == nil {
		before = unsafe.Pointer(&blank)
	}
	if after == nil {
		after = unsafe.Pointer(&blank)
	}
	for i := range windows {
		w := &windows[i]
		a, b := (*[wordSize]byte)(unsafe.Add(before, w.offset)), (*[wordSize]byte)(unsafe.Add(after, w.offset))
		switch {
		case lane(a, 0) == lane(b, 0) && lane(a, 1) == lane(b, 1) && lane(a, 2) == lane(b, 2) && lane(a, 3) == lane(b, 3):
			c.count(false, w.used(b), false)
		case !w.used(a):
			is := w.used(b)
			c.count(false, is, is)
		default:
			c.count(true, w.used(b), w.differ(a, b))
		}
	}
}

func (w *window) used(at *[wordSize]byte) bool {
	return lane(at, 0)&w.mask[0] != 0 || lane(at, 1)&w.mask[1]|lane(at, 2)&w.mask[2]|lane(at, 3)&w.mask[3] != 0
}

func (w *window) differ(a, b *[wordSize]byte) bool {
	for i, mask := range &w.mask {
		if (lane(a, i)^lane(b, i))&mask != 0 {
			return true
		}
	}
	return false
}

func (p *Plan) diffElements(c *Change, before, after unsafe.Pointer) {
	a, na := p.elements(before)
	b, nb := p.elements(after)
	if p.holdsBytes() {
		diffText(c, bytesAt(a, na), bytesAt(b, nb))
		return
	}
	if p.kind != kindArray {
		c.count(na > 0, nb > 0, na != nb)
	}
	elem := p.elem
	if elem.width > 0 {
		size := int(elem.mem)
		diffPacked(c, bytesAt(a, na*size), bytesAt(b, nb*size), wordSize/elem.width*size)
		return
	}
	for i := 0; i < max(na, nb) && elem.mem > 0; i++ {
		var x, y unsafe.Pointer
		if i < na {
			x = elem.index(a, i)
		}
		if i < nb {
			y = elem.index(b, i)
		}
		elem.Diff(c, x, y)
	}
}

func diffText(c *Change, a, b []byte) {
	c.count(len(a) > 0, len(b) > 0, len(a) != len(b) || len(a) < wordSize && !bytes.Equal(a, b))
	if len(a) < wordSize {
		a = nil
	}
	if len(b) < wordSize {
		b = nil
	}
	diffPacked(c, a, b, wordSize)
}

// diffPacked compares two runs of small elements, step bytes of memory to a word.
func diffPacked(c *Change, a, b []byte, step int) {
	for len(a)+len(b) > 0 {
		na, nb := min(step, len(a)), min(step, len(b))
		c.count(compareBytes(a[:na], b[:nb]))
		a, b = a[na:], b[nb:]
	}
}

// compareBytes compares two runs of bytes as if zeros followed each.
func compareBytes(a, b []byte) (before, after, differ bool) {
	n := min(len(a), len(b))
	return !AllZero(a), !AllZero(b), !bytes.Equal(a[:n], b[:n]) || !AllZero(a[n:]) || !AllZero(b[n:])
}

// AllZero reports whether every byte is zero.
func AllZero(data []byte) bool {
	for _, b := range data {
		if b != 0 {
			return false
		}
	}
	return true
}

func offset(v unsafe.Pointer, by uintptr) unsafe.Pointer {
	if v == nil {
		return nil
	}
	return unsafe.Add(v, by)
}

func (s span) in(v unsafe.Pointer) []byte {
	if v == nil {
		return nil
	}
	return bytesAt(unsafe.Add(v, s.offset), int(s.length))
}

// blank stands in for a missing value of any type that has windows.
var blank [maxWindowed]byte

func lane(word *[wordSize]byte, i int) uint64 { return binary.NativeEndian.Uint64(word[8*i:]) }
