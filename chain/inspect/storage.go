package inspect

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// storage is all that one program stores. The page shows its Vars, and then its maps.
type storage struct {
	slots []chain.Slot // in the chain's order
	vars  *table[int]  // these tables hold indexes into slots
	maps  []storedMap  // by name
}

type storedMap struct {
	name    string // as it is shown
	entries *table[int]
}

func (in *Inspector) storage(program chain.Address) *storage {
	known := in.cached().storage
	if known[program] == nil {
		slots, _ := in.chain.Storage(program) // an address with no program stores nothing
		known[program] = in.newStorage(program, slots)
	}
	return known[program]
}

// A slotKey names a stored value within its program.
type slotKey struct {
	name string
	key  any
}

// newStorage takes slots that are sorted by name and then by key.
func (in *Inspector) newStorage(program chain.Address, slots []chain.Slot) *storage {
	known := cmp.Or(in.reused.storage[program], new(memo[slotKey, any]))
	in.reused.storage[program] = known
	known.fit(len(slots))
	termsOf := func(i int) *terms {
		slot := &slots[i]
		return known.terms(in, slotKey{slot.Name, slot.Key}, slot.Value, reflect.DeepEqual, func(w *termWriter) {
			name := pretty.Escape(slot.Name)
			if slot.Key != nil {
				name += "[" + show.Whole(w, slot.Key) + "]"
			}
			w.line(name)
			w.value(slot.Value)
		})
	}

	s := &storage{slots: slots, vars: &table[int]{termsOf: termsOf}}
	all := make([]int, len(slots))
	for i := range all {
		all[i] = i
	}
	for rows := range runs(all, func(a, b int) bool { return slots[a].Name == slots[b].Name }) {
		first := slots[rows[0]]
		if first.Key == nil {
			s.vars.rows = append(s.vars.rows, rows...)
			continue
		}
		in.order().sortKeys(slots, rows, keyFields(plain.Describe(reflect.TypeOf(first.Key)), nil))
		s.maps = append(s.maps, storedMap{pretty.Escape(first.Name), &table[int]{rows: rows, termsOf: termsOf}})
	}
	return s
}

// find returns the indexes of all the slots that match.
func (s *storage) find(f filter) []int {
	found := slices.Clone(s.vars.find(f))
	for _, m := range s.maps {
		found = append(found, m.entries.find(f)...)
	}
	return found
}

type slot struct {
	Name    string    `json:"name"`
	Key     string    `json:"key,omitempty"`
	Account bool      `json:"account,omitempty"` // whether the key is an address
	Value   string    `json:"value"`
	Whole   wholeRefs `json:"whole,omitempty"`
}

func (in *Inspector) slotOf(program chain.Address, i int) slot {
	s := in.storage(program).slots[i]
	value := show.Whole(in.chain, s.Value)
	text := slot{Name: pretty.Escape(s.Name), Key: line(in.chain, s.Key), Value: cut(value, maxStored)}
	_, text.Account = s.Key.(chain.Address)
	if isCut(text.Key) || isCut(text.Value) {
		ref := slotRef(in.chain, program, i, s)
		text.Whole.offer(ref, "key", text.Key)
		text.Whole.offer(ref, "value", text.Value)
	}
	return text
}

// A mapHeading counts a map's entries, and those of them that match.
type mapHeading struct {
	Name    string `json:"name"`
	Total   int    `json:"total"`
	Matches int    `json:"matches"`
}

// storageFilter adapts a filter to a program's storage, all of which concerns
// that program.
func storageFilter(f filter, program chain.Address) filter {
	if f.account != nil && *f.account == program {
		f.account = nil
	}
	return f
}

// listStorage lists a program's Vars, its maps, the entries of one map, or all
// of its values.
func (in *Inspector) listStorage(r *request, of string, offset uint64) (any, error) {
	program, _ := in.program(r, "program")
	f, name := storageFilter(readFilter(r, false), program), optional[string](r, "map")
	if r.has("map") && of != "storage" {
		r.refuse("map", errors.New("goes only with of=storage"))
	}
	if r.err != nil {
		return nil, r.err
	}
	s := in.storage(program)
	var found []int
	switch {
	case of == "maps":
		var maps []mapHeading
		for _, m := range s.maps {
			if matches := len(m.entries.find(f)); matches > 0 {
				maps = append(maps, mapHeading{m.name, len(m.entries.rows), matches})
			}
		}
		return pageOf(maps, offset, itself), nil
	case of == "vars":
		found = s.vars.find(f)
	case !r.has("map"):
		found = s.find(f)
	default: // an empty map is not stored, so an unknown name is no error
		if i := slices.IndexFunc(s.maps, func(m storedMap) bool { return m.name == name }); i >= 0 {
			found = s.maps[i].entries.find(f)
		}
	}
	return pageOf(found, offset, func(i int) slot { return in.slotOf(program, i) }), nil
}

// A holder is a program, with the number of its stored values that match.
type holder struct {
	account
	Matches int `json:"matches"`
}

// holders lists the programs that store something that matches.
func (in *Inspector) holders(f filter) (programs []holder) {
	for _, p := range in.programs() {
		if matches := len(in.storage(p.Address).find(storageFilter(f, p.Address))); matches > 0 {
			programs = append(programs, holder{accountOf(p), matches})
		}
	}
	return programs
}
