package explore

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// nameTypes holds the type with which each storage name has been used, anywhere
// in a search. A handler's first use of a name claims it, and a later use with
// another type panics. As long as no name has two types, the claims cannot matter.
type nameTypes map[probe.StorageName]int

// nameUse is a use of a storage name in a job.
type nameUse struct {
	probe.NameUse
	check int // the one that was being made, or modelActions
}

// note adds a use to a job's list, unless it is known.
func (n nameTypes) note(list []nameUse, use nameUse) []nameUse {
	if known, ok := n[use.StorageName]; ok && known == use.Type || slices.Contains(list, use) {
		return list
	}
	return append(list, use)
}

// add records a use, and reports whether its name has had another type.
func (n nameTypes) add(use probe.NameUse) (clash bool) {
	known, ok := n[use.StorageName]
	n[use.StorageName] = use.Type
	return ok && known != use.Type
}
