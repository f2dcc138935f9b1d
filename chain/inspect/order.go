package inspect

import (
	"cmp"
	"iter"
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// accountOrder keeps the accounts in the page's order: the named ones, then the
// programs, and then the bare addresses, each by name.
type accountOrder struct {
	accounts []chain.Account
	places   map[chain.Address]int // in accounts
}

// These are the groups of accounts, in order.
const (
	namedGroup = iota
	programGroup
	bareGroup
)

func groupOf(a chain.Account) int {
	switch {
	case a.IsProgram:
		return programGroup
	case isBare(a.Name):
		return bareGroup
	}
	return namedGroup
}

func compareAccounts(a, b chain.Account) int {
	return cmp.Or(cmp.Compare(groupOf(a), groupOf(b)), strings.Compare(a.Name, b.Name))
}

// update takes the present accounts. Most have not moved since the last time, so
// it sorts only the new ones and merges them in.
func (o *accountOrder) update(present []chain.Account) {
	var added []chain.Account
	stays := make([]bool, len(o.accounts))
	for _, a := range present {
		if i, ok := o.places[a.Address]; ok && compareAccounts(a, o.accounts[i]) == 0 {
			o.accounts[i], stays[i] = a, true
		} else {
			added = append(added, a)
		}
	}
	if len(added) == 0 && len(present) == len(o.accounts) {
		return
	}
	slices.SortFunc(added, compareAccounts)
	merged := present[:0]
	for i, a := range o.accounts {
		if !stays[i] {
			continue
		}
		for len(added) > 0 && compareAccounts(added[0], a) < 0 {
			merged, added = append(merged, added[0]), added[1:]
		}
		merged = append(merged, a)
	}
	merged = append(merged, added...)
	o.accounts, o.places = merged, make(map[chain.Address]int, len(merged))
	for i := range merged {
		o.places[merged[i].Address] = i
	}
}

func (o *accountOrder) programs() []chain.Account {
	start := func(group int) int {
		return sort.Search(len(o.accounts), func(i int) bool { return groupOf(o.accounts[i]) >= group })
	}
	return o.accounts[start(programGroup):start(bareGroup)]
}

// runs splits a list wherever two neighbours are not the same.
func runs(list []int, same func(a, b int) bool) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for rest := list; len(rest) > 0; {
			n := 1
			for n < len(rest) && same(rest[0], rest[n]) {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// A keyField is a part of a map's key that is not a struct. It may be the whole key.
type keyField struct {
	path      []int // for reflect.Value.FieldByIndex
	isAddress bool
}

func keyFields(t *plain.Description, path []int) (fields []keyField) {
	if t.Kind() != plain.Struct {
		return []keyField{{path, t.Kind() == plain.Address}}
	}
	for f := range t.Fields() {
		fields = append(fields, keyFields(f.Description, append(slices.Clip(path), f.Index))...)
	}
	return fields
}

func (f keyField) of(s chain.Slot) any {
	if f.path == nil {
		return s.Key
	}
	return reflect.ValueOf(s.Key).FieldByIndex(f.path).Interface()
}

// sortKeys takes the indexes of a map's entries, which the chain has sorted by one
// field of the key after another. It reorders them so that addresses go as the
// accounts do, and those that are no account come last.
func (o *accountOrder) sortKeys(slots []chain.Slot, rows []int, fields []keyField) {
	if len(rows) < 2 || !slices.ContainsFunc(fields, func(f keyField) bool { return f.isAddress }) {
		return
	}
	field := fields[0]
	if field.isAddress {
		// A number with the place above the index sorts quickly, and keeps ties in order.
		keys := make([]uint64, len(rows))
		for i, row := range rows {
			place, ok := o.places[field.of(slots[row]).(chain.Address)]
			if !ok {
				place = len(o.accounts)
			}
			keys[i] = uint64(place)<<32 | uint64(row)
		}
		slices.Sort(keys)
		for i, key := range keys {
			rows[i] = int(uint32(key))
		}
	}
	if len(fields) > 1 {
		for run := range runs(rows, func(a, b int) bool { return field.of(slots[a]) == field.of(slots[b]) }) {
			o.sortKeys(slots, run, fields[1:])
		}
	}
}
