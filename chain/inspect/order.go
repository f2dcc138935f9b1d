package inspect

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// runs splits a list wherever two neighbours are not the same.
func runs[T any](list []T, same func(a, b T) bool) (parts [][]T) {
	for len(list) > 0 {
		n := 1
		for n < len(list) && same(list[0], list[n]) {
			n++
		}
		parts, list = append(parts, list[:n]), list[n:]
	}
	return parts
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

// sortByName takes entries that are sorted by key, one field after another, and
// reorders them so that addresses go by name. Bare addresses come last.
func sortByName(c *chain.Chain, entries []chain.Slot, fields []keyField) {
	if len(entries) < 2 || !slices.ContainsFunc(fields, func(f keyField) bool { return f.isAddress }) {
		return
	}
	field := fields[0]
	type group struct {
		name    string
		entries []chain.Slot
	}
	var named, bare []group
	for _, run := range runs(slices.Clone(entries), func(a, b chain.Slot) bool { return field.of(a) == field.of(b) }) {
		sortByName(c, run, fields[1:])
		g := group{entries: run}
		if field.isAddress {
			g.name = c.Name(field.of(run[0]).(chain.Address))
		}
		if field.isAddress && !isBare(g.name) {
			named = append(named, g)
		} else {
			bare = append(bare, g)
		}
	}
	slices.SortFunc(named, func(a, b group) int { return strings.Compare(a.name, b.name) })
	for _, g := range append(named, bare...) {
		entries = entries[copy(entries, g.entries):]
	}
}
