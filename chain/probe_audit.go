package chain

import (
	"reflect"
	"unsafe"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

func init() {
	probe.StorageOf = func(c probe.Chain) probe.Storage { return auditProbe{c.(*Chain)} }
	probe.StreamOf = func(c probe.Chain) probe.Stream { return auditProbe{c.(*Chain)} }
}

// auditProbe gives the audit its access to a chain.
type auditProbe struct{ c *Chain }

func (p auditProbe) WatchWrites(see func(probe.Stored)) { p.c.watchWrite = see }

// showWrite tells the watcher of a write. key is nil for a Var, and value is nil
// for an entry that is deleted.
func (f *frame) showWrite(h *handle, key, value unsafe.Pointer) {
	s := probe.Stored{Program: f.delivery.to, Name: h.key.Key}
	if key != nil {
		s.Key = reflect.NewAt(h.keyPlan.Type, key).Elem()
	}
	if value != nil {
		s.Value = reflect.NewAt(h.plan.Type, value).Elem()
	}
	f.m.watchWrite(s)
}

func (p auditProbe) EachStored(program [20]byte, most int, see func(probe.Stored)) {
	for _, slot := range p.c.account((*Address)(&program)).storage.byName() {
		if slot.store.Len() <= most {
			slot.store.each(slot.handle, func(s Slot) {
				see(probe.Stored{Program: program, Name: s.Name, Key: reflect.ValueOf(s.Key), Value: reflect.ValueOf(s.Value)})
			})
		}
	}
}

func (p auditProbe) LastID() uint64 { return uint64(p.c.lastID) }

func (p auditProbe) SetLastID(id uint64) {
	p.c.lastID = ID(id)
	p.c.takeSaved()
}

func (p auditProbe) WatchDraws(see func(id uint64, first bool, result int)) {
	m := &p.c.machine
	m.steer = func(n int) int {
		first := m.draws == 0
		result := m.uniform(n)
		see(uint64(m.root.id), first, result)
		return result
	}
}
