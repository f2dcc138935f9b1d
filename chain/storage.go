package chain

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/gamechain-go/gamechain/chain/internal/digest"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/chain/internal/tree"
)

// Slot is one stored value: a [Var], or an entry of a [Map].
type Slot struct {
	Name       string
	Key, Value any // Key is nil for a Var
}

// Storage returns copies of all that a program stores, by name and then by
// key. A Var at its zero value stores nothing.
func (c *Chain) Storage(program Address) ([]Slot, error) {
	c.reading()
	a, err := c.programAt(&program)
	if err != nil {
		return nil, err
	}
	var stores []slot
	a.storage.Each(func(e *slotEntry) { stores = append(stores, e.Value) })
	slices.SortFunc(stores, func(a, b slot) int { return cmp.Compare(a.handle.key.Key, b.handle.key.Key) })
	var list []Slot
	for _, s := range stores {
		list = s.store.appendSlots(list, s.handle)
	}
	return list, nil
}

// handle is what a Var or a Map knows of its storage. It never changes.
type handle struct {
	key        tree.Key[string] // the name
	typeName   string           // such as Map[string, int]
	typeNumber int              // the same for all handles of one type
	keyPlan    *plain.Plan      // nil for a Var
	plan       *plain.Plan
	label      digest.Sum // stands for the name in the state hash
	newStore   func() store
}

// slot is the storage behind one name in one program.
type slot struct {
	handle *handle // the first that was used with the name
	store  store
}

type slotEntry = tree.Entry[string, slot]

// store is a Var's value or a Map's entries. Stored values are replaced and
// never changed, so copies of a store share them.
type store interface {
	clone() store
	digest(h *handle, with *hasher) digest.Sum
	appendSlots(list []Slot, h *handle) []Slot
}

// handleTypes numbers the types of Var and Map that have been declared.
var handleTypes struct {
	sync.Mutex
	numbers map[reflect.Type]int
}

func newHandle[H any](name, typeName string, tag byte) *handle {
	handleTypes.Lock()
	defer handleTypes.Unlock()
	if handleTypes.numbers == nil {
		handleTypes.numbers = map[reflect.Type]int{}
	}
	number, known := handleTypes.numbers[reflect.TypeFor[H]()]
	if !known {
		number = len(handleTypes.numbers)
		handleTypes.numbers[reflect.TypeFor[H]()] = number
	}
	return &handle{key: *nameKey(name), typeName: typeName, typeNumber: number, label: digest.Of(append([]byte{tag}, name...))}
}

// slotOf returns the running program's storage for a handle, for reading.
func (m *machine) slotOf(h *handle) *slotEntry {
	if m.lastSlotIs(h) {
		return m.lastSlot
	}
	if h == nil {
		panic("chain: a Var or Map must come from NewVar or NewMap, and this is the zero value")
	}
	if e := m.self.storage.Peek(h.key.Prefix); e != nil && e.Value.handle == h {
		return e
	}
	return m.findSlot(h)
}

// lastSlotIs reports whether the slot that was last opened is h's, and still open.
func (m *machine) lastSlotIs(h *handle) bool {
	return m.lastSlotOf == m.self && m.lastSlot.Value.handle == h && m.lastSlot.Open(m.owner)
}

func (m *machine) findSlot(h *handle) *slotEntry {
	e := m.self.storage.Get(&h.key)
	switch {
	case e == nil && m.querying:
		return &slotEntry{Value: slot{h, h.newStore()}}
	case e == nil:
		// Even a read claims the name, so that a clash of types shows at once.
		e, _ = m.self.storage.Edit(m.owner, &h.key)
		e.Value = slot{h, h.newStore()}
		m.journal = append(m.journal, slotCreated{account: m.self, handle: h})
	case e.Value.handle.typeNumber != h.typeNumber:
		// As a panic, since it is a bug and no refusal, but one that cannot be recovered from.
		clash := fmt.Sprintf("%s uses the name %q for both a %s and a %s", *m.self.name, h.key.Key, e.Value.handle.typeName, h.typeName)
		m.abort(&PanicError{Value: clash})
	}
	return e
}

// openStore returns the running program's storage for a handle, for changing.
func (m *machine) openStore(h *handle) store {
	if m.lastSlotIs(h) {
		return m.lastSlot.Value.store
	}
	e := m.slotOf(h)
	if !e.Open(m.owner) {
		var origin tree.Origin
		if e, origin = m.self.storage.Edit(m.owner, &h.key); origin == tree.Copied {
			e.Value.store = e.Value.store.clone()
		}
	}
	m.lastSlot, m.lastSlotOf = e, m.self
	return e.Value.store
}

// place identifies a handle's storage to the gas meter.
func (m *machine) place(h *handle) uint64 { return h.key.Prefix ^ m.self.program.salt }

// sizeOf returns the bytes of a value on its way into storage, or fails the
// message if there are too many.
func (m *machine) sizeOf(plan *plain.Plan, v unsafe.Pointer) int64 {
	bytes := plan.Measure(v).Bytes
	if bytes > plain.MaxBytes {
		m.abort(tooLarge(plan.Type.String(), bytes))
	}
	return bytes
}

// stackFor returns the machine's undo stack for a type of handle.
func stackFor[S any, P interface {
	*S
	record
}](m *machine, h *handle) P {
	if h.typeNumber >= len(m.stacks) {
		m.stacks = append(m.stacks, make([]record, h.typeNumber+1-len(m.stacks))...)
	}
	s, ok := m.stacks[h.typeNumber].(P)
	if !ok {
		s = new(S)
		m.stacks[h.typeNumber] = s
	}
	m.journal = append(m.journal, s)
	return s
}

// copyOut returns a copy of a stored value.
func copyOut[T any](plan *plain.Plan, stored *T) T {
	if plan.Shallow {
		return *stored
	}
	out := new(*stored)
	plan.Detach(unsafe.Pointer(out))
	return *out
}
