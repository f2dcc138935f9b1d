package chain

import (
	"iter"
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// ID numbers messages: 1, 2, 3 and so on, in the order the chain accepted them.
type ID uint64

// Receipt tells what came of a message.
type Receipt struct {
	ID          ID // 0 if the transaction was rejected
	Height      uint64
	From, To    Address
	Msg         any
	Value       Amount
	GasLimit    Gas // 0 for a child, which runs on its transaction's gas
	Reply       any
	Err         error
	GasUsed     Gas    // by this message and its Children, after refunds
	GasReserved Gas    // set aside for the delayed messages that they sent, unless ProgramPays
	Fee         Amount // GasUsed × the gas price
	Events      []any
	Children    []Receipt // the undelayed messages that this one sent, then any Reply to it
}

// All yields the receipt and its descendants, each before its children.
func (r Receipt) All() iter.Seq[Receipt] {
	return func(yield func(Receipt) bool) { r.walk(yield) }
}

func (r *Receipt) walk(yield func(Receipt) bool) bool {
	if !yield(*r) {
		return false
	}
	for i := range r.Children {
		if !r.Children[i].walk(yield) {
			return false
		}
	}
	return true
}

// Events returns the events of type E in the receipts and their descendants,
// in the order of [Receipt.All]. E and *E are different types.
func Events[E any](receipts ...Receipt) []E {
	var found []E
	for _, top := range receipts {
		for r := range top.All() {
			for _, event := range r.Events {
				if e, ok := event.(E); ok {
					found = append(found, e)
				}
			}
		}
	}
	return found
}

// writeReceipt fills in an empty receipt for the transaction or timer just run.
func (m *machine) writeReceipt(r *Receipt) {
	var family []Receipt
	if len(m.queue) == 0 {
		m.root.gas.used = m.gas.used()
	} else {
		m.shareRefund()
		family = make([]Receipt, len(m.queue))
		for i, f := range slices.Backward(m.queue) { // children come after their parents
			m.describe(&family[i], f, family)
		}
	}
	m.describe(r, &m.root, family)
	r.GasLimit = m.gas.limit
	m.events = m.events[len(m.events):] // the receipts keep that part of the buffer
}

func (m *machine) describe(r *Receipt, f *frame, family []Receipt) {
	r.ID, r.Height, r.From, r.To, r.Value = f.id, m.height, f.from, f.to, f.value
	r.Msg, r.Reply, r.Err = clone(f.plan, f.msg), f.reply, f.err
	r.GasUsed, r.GasReserved = f.gas.used, f.gas.reserved
	if s := f.events; s.end > s.start {
		r.Events = m.events[s.start:s.end:s.end]
	}
	if s := f.children; s.end > s.start {
		r.Children = family[s.start:s.end:s.end]
	}
	for i := range r.Children {
		r.GasUsed += r.Children[i].GasUsed
		r.GasReserved += r.Children[i].GasReserved
	}
	r.Fee, _ = m.gas.price.times(r.GasUsed)
}

// shareRefund takes the refund off the messages that earned it, as far as
// their own gas goes, and the rest off any.
func (m *machine) shareRefund() {
	left := m.gas.refunded()
	if left == 0 {
		return
	}
	frames := append([]*frame{&m.root}, m.queue...)
	for _, f := range frames {
		share := min(left, f.gas.used, f.gas.refund)
		left, f.gas.used = left-share, f.gas.used-share
	}
	for _, f := range frames {
		share := min(left, f.gas.used)
		left, f.gas.used = left-share, f.gas.used-share
	}
}

// cloneReceipts returns receipts that share nothing changeable with these.
func cloneReceipts(receipts []Receipt) []Receipt {
	receipts = slices.Clone(receipts)
	for i := range receipts {
		receipts[i].detach(nil)
	}
	return receipts
}

// detach finishes a copy of a receipt. msgPlan saves a lookup, and may be nil.
func (r *Receipt) detach(msgPlan *plain.Plan) {
	r.Msg, r.Reply = clone(msgPlan, r.Msg), deepClone(nil, r.Reply)
	r.Events, r.Children = slices.Clone(r.Events), cloneReceipts(r.Children)
	for i, event := range r.Events {
		r.Events[i] = deepClone(nil, event)
	}
}
