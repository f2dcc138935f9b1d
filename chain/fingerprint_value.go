package chain

import (
	"bytes"
	"math/bits"
	"unsafe"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// valueHasher hashes stored values for a fingerprint. A search tries many actions
// in one state, and they tend to replace the same value, so it remembers the last
// storage that was written and the last value that was replaced there.
type valueHasher struct {
	program Address
	handle  *handle
	size    int    // the handle's denseSize
	part    []byte // begins with what names that storage
	named   int    // the length of that beginning

	replaced     []byte // a Var's value, or empty
	replacedHash probe.Fingerprint

	encoded [2][]byte // room for the values before and after
}

// change returns what replacing a stored value adds to the sum. The key is nil for
// a Var, and a nil value is an entry that does not exist.
func (p *valueHasher) change(program *Address, h *handle, key, before, after unsafe.Pointer) (sum probe.Fingerprint) {
	if p.handle != h || !sameAddress(&p.program, program) {
		p.program, p.handle, p.size, p.replaced = *program, h, denseSize(h.plan), p.replaced[:0]
		p.part = appendHandle(append(append(p.part[:0], partValue), program[:]...), h)
		p.named = len(p.part)
	}
	was, is := p.bytes(before, &p.encoded[0]), p.bytes(after, &p.encoded[1])
	switch {
	case before != nil && after != nil && bytes.Equal(was, is):
	case key != nil:
		p.part = h.keyPlan.Encode(p.part[:p.named], key)
		keyed := len(p.part)
		if after != nil {
			sum = p.hash(keyed, is)
		}
		if before != nil {
			sum = sum.Minus(p.hash(keyed, was))
		}
	default:
		if len(was) == 0 || !bytes.Equal(was, p.replaced) {
			p.replaced, p.replacedHash = append(p.replaced[:0], was...), p.hashVar(was)
		}
		sum = p.hashVar(is).Minus(p.replacedHash)
	}
	return sum
}

// bytes returns bytes that tell a value from all others of its type.
func (p *valueHasher) bytes(value unsafe.Pointer, room *[]byte) []byte {
	switch {
	case value == nil:
		return nil
	case p.size > 0:
		return unsafe.Slice((*byte)(value), p.size)
	}
	*room = p.handle.plan.Encode((*room)[:0], value)
	return *room
}

// hashVar hashes the value of a Var. The zero value counts as nothing.
func (p *valueHasher) hashVar(value []byte) probe.Fingerprint {
	if plain.AllZero(value) {
		return probe.Fingerprint{}
	}
	return p.hash(p.named, value)
}

// hash hashes the first so many bytes of p.part, and a value behind them.
func (p *valueHasher) hash(length int, value []byte) probe.Fingerprint {
	p.part = p.part[:length]
	p.part = append(p.part, value...)
	return hashPart(p.part)
}

// denseSize returns the size of a type whose bytes in memory tell its values apart
// as they are, since it has no padding and no pointers. For any other it returns 0.
func denseSize(plan *plain.Plan) int {
	// A plan counts 8 bytes for an int on every platform.
	if size := int(plan.Type.Size()); bits.UintSize == 64 && plan.Fixed && plan.Flat && plan.Measure(nil).Bytes == int64(size) {
		return size
	}
	return 0
}
