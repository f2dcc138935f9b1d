package plain

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"unsafe"
)

// Compare orders two flat values: by value, and field by field.
func (p *Plan) Compare(a, b unsafe.Pointer) int {
	if p.mem == 0 {
		return 0
	}
	order := 0
	switch p.kind {
	case kindUint:
		order = cmp.Compare(p.integer(a), p.integer(b))
	case kindInt:
		order = cmp.Compare(int64(p.integer(a)), int64(p.integer(b)))
	case kindString:
		order = cmp.Compare(*(*string)(a), *(*string)(b))
	case kindAmount:
		for i := 3; i >= 0 && order == 0; i-- {
			order = cmp.Compare((*[4]uint64)(a)[i], (*[4]uint64)(b)[i])
		}
	case kindStruct:
		for i := 0; i < len(p.fields) && order == 0; i++ {
			f := p.fields[i]
			order = f.Compare(unsafe.Add(a, f.offset), unsafe.Add(b, f.offset))
		}
	default:
		if p.elem.isByte() {
			return bytes.Compare(bytesAt(a, p.length), bytesAt(b, p.length))
		}
		for i := 0; i < p.length && order == 0; i++ {
			order = p.elem.Compare(p.elem.index(a, i), p.elem.index(b, i))
		}
	}
	return order
}

// Prefix returns a 64-bit sort key for a flat value. A lower prefix means a lower
// value; values with equal prefixes still need Compare.
func (p *Plan) Prefix(v unsafe.Pointer) uint64 {
	if p.kind == kindArray && p.width >= 8 { // bytes, such as an address
		return binary.BigEndian.Uint64(bytesAt(v, 8))
	}
	if p.mem == 0 {
		return 0
	}
	switch p.kind {
	case kindUint:
		return p.integer(v)
	case kindInt:
		return p.integer(v) + 1<<63
	case kindAmount:
		if n := (*[4]uint64)(v); n[2]|n[3]|n[1]>>32 == 0 {
			return n[1]<<32 | n[0]>>32
		}
		return math.MaxUint64
	case kindStruct:
		return p.fields[0].Prefix(v)
	}
	if p.kind == kindArray && !p.elem.isByte() {
		return p.elem.Prefix(v)
	}
	text := bytesAt(p.elements(v))
	if len(text) >= 8 {
		return binary.BigEndian.Uint64(text)
	}
	var head [8]byte
	copy(head[:], text)
	return binary.BigEndian.Uint64(head[:])
}
