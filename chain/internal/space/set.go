package space

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// Fingerprint identifies a state. Two states with equal fingerprints behave
// alike. The values may differ from one process to the next, so nothing in a
// report may depend on them other than through equality.
type Fingerprint [2]uint64

func identity(sum probe.Fingerprint) Fingerprint { return Fingerprint{sum.Low, sum.High} }

// Set is a set of fingerprints. The zero value is empty. Any number of
// goroutines may call Has while none adds.
//
// It is a hash table with linear probing. Fingerprints are hashes already, and
// in a search a Go map would cost as much as the transactions do.
type Set struct {
	slots   []Fingerprint // the zero value marks a free slot
	used    int
	hasZero bool
}

const minSlots = 16

// Len returns the number of fingerprints.
func (s *Set) Len() int {
	if s.hasZero {
		return s.used + 1
	}
	return s.used
}

// Has reports whether f is in the set.
func (s *Set) Has(f Fingerprint) bool {
	if f == (Fingerprint{}) {
		return s.hasZero
	}
	return s.used > 0 && *s.slot(f) == f
}

// touch reads the memory where f would be, so that it is in the cache. The set must
// not be empty.
func (s *Set) touch(f Fingerprint) uint64 { return s.slots[f[0]&uint64(len(s.slots)-1)][0] }

// Add puts f in the set, and reports whether it is new.
func (s *Set) Add(f Fingerprint) (added bool) {
	if f == (Fingerprint{}) {
		added, s.hasZero = !s.hasZero, true
		return added
	}
	if 4*s.used >= 3*len(s.slots) {
		s.grow()
	}
	slot := s.slot(f)
	if *slot == f {
		return false
	}
	*slot, s.used = f, s.used+1
	return true
}

// Clone returns a copy.
func (s *Set) Clone() Set { return Set{slices.Clone(s.slots), s.used, s.hasZero} }

// Clear empties the set, in time proportional to what it held.
func (s *Set) Clear() {
	if len(s.slots) > 8*s.used+16*minSlots {
		s.slots = nil
	}
	clear(s.slots)
	s.used, s.hasZero = 0, false
}

// slot returns where f is, or else where it would go.
func (s *Set) slot(f Fingerprint) *Fingerprint {
	mask := uint64(len(s.slots) - 1)
	for i := f[0] & mask; ; i = (i + 1) & mask {
		if slot := &s.slots[i]; *slot == f || *slot == (Fingerprint{}) {
			return slot
		}
	}
}

func (s *Set) grow() {
	old := s.slots
	s.slots = make([]Fingerprint, max(2*len(old), minSlots))
	for _, f := range old {
		if f != (Fingerprint{}) {
			*s.slot(f) = f
		}
	}
}
