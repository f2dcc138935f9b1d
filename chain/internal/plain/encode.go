package plain

import (
	"encoding/binary"
	"time"
	"unsafe"
)

// Encode appends bytes that distinguish the value at v from all others of its
// type, on every platform alike. Only the zero value gives all zero bytes.
// State hashes are made of them, so they must never change.
func (p *Plan) Encode(out []byte, v unsafe.Pointer) []byte {
	if p.mem == 0 {
		return out
	}
	switch p.kind {
	case kindUint:
		return binary.AppendUvarint(out, p.integer(v))
	case kindInt:
		return binary.AppendVarint(out, int64(p.integer(v)))
	case kindAmount:
		for _, limb := range (*[4]uint64)(v) {
			out = binary.AppendUvarint(out, limb)
		}
		return out
	case kindTime:
		t := (*time.Time)(v)
		out = binary.AppendVarint(out, t.Unix()-time.Time{}.Unix())
		return binary.AppendUvarint(out, uint64(t.Nanosecond()))
	case kindStruct:
		for _, f := range p.fields {
			out = f.Encode(out, unsafe.Add(v, f.offset))
		}
		return out
	}
	first, n := p.elements(v)
	if p.kind != kindArray {
		out = binary.AppendUvarint(out, uint64(n))
	}
	if p.kind == kindString || p.elem.isByte() {
		return append(out, bytesAt(first, n)...)
	}
	for i := range n {
		out = p.elem.Encode(out, p.elem.index(first, i))
	}
	return out
}
