package chain

import (
	"fmt"
	"unsafe"

	"github.com/gamechain-go/gamechain/chain/internal/digest"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// Var is a handle on one stored value. It holds no data: each deployment has
// its own value, found by the handle's name. Two handles with one name and
// different types in one program fail the message that brings them together.
type Var[T any] struct{ h *handle }

// NewVar declares a Var. It panics with [ErrNotData] if T is not plain data.
func NewVar[T any](name string) Var[T] {
	plan := mustPlan[T]()
	h := newHandle[Var[T]](name, fmt.Sprintf("Var[%v]", plan.Type), tagVar)
	h.plan, h.newStore = plan, func() store { return new(cell[T]) }
	return Var[T]{h}
}

// Get returns a copy of the value, which is the zero value until it is set.
func (v Var[T]) Get(r Reader) T {
	m := r.running()
	c := m.slotOf(v.h).Value.store.(*cell[T])
	m.chargeRead(m.place(v.h), v.h.plan.Words(unsafe.Pointer(&c.value)))
	if v.h.plan.Shallow {
		return c.value
	}
	return copyOut(v.h.plan, &c.value)
}

// Set stores a copy of the value. One of more than 1 MiB fails the message
// with [ErrLimit].
func (v Var[T]) Set(ctx *Context, value T) {
	m := ctx.running()
	c, plan := m.openStore(v.h).(*cell[T]), v.h.plan
	m.sizeOf(plan, unsafe.Pointer(&value))
	undo := stackFor[cellStack[T]](m, v.h).push(c, plan)
	c.value = value
	if !plan.Flat {
		plan.Detach(unsafe.Pointer(&c.value))
	}
	var change plain.Change
	plan.Diff(&change, unsafe.Pointer(&undo.before), unsafe.Pointer(&c.value))
	m.chargeWrite(m.place(v.h), &change)
}

// cell is the store of a Var.
type cell[T any] struct{ value T }

func (c *cell[T]) clone() store { return new(*c) }

func (c *cell[T]) digest(h *handle, with *hasher) digest.Sum {
	data := h.plan.Encode(with.start(tagValue), unsafe.Pointer(&c.value))
	if plain.AllZero(data[1:]) {
		return digest.Sum{}
	}
	return with.finish(data)
}

func (c *cell[T]) appendSlots(list []Slot, h *handle) []Slot {
	if plain.AllZero(h.plan.Encode(nil, unsafe.Pointer(&c.value))) {
		return list
	}
	return append(list, Slot{Name: h.key.Key, Value: copyOut(h.plan, &c.value)})
}

// cellStack holds the undo records of one type of Var.
type cellStack[T any] struct {
	records  []cellChanged[T]
	pointers bool // an old value could keep much memory alive
}

type cellChanged[T any] struct {
	cell   *cell[T]
	before T
}

func (s *cellStack[T]) push(c *cell[T], plan *plain.Plan) *cellChanged[T] {
	s.pointers = !plan.Fixed
	n := len(s.records)
	if n == cap(s.records) {
		s.records = append(s.records, cellChanged[T]{})
	}
	s.records = s.records[:n+1]
	top := &s.records[n]
	top.cell = c
	top.before = c.value
	return top
}

func (s *cellStack[T]) undo(*machine) {
	top := &s.records[len(s.records)-1]
	top.cell.value = top.before
	s.drop()
}

func (s *cellStack[T]) drop() {
	top := len(s.records) - 1
	if s.pointers {
		s.records[top] = cellChanged[T]{}
	}
	s.records = s.records[:top]
}
