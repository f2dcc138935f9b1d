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
	if m.root.firstChild == nil {
		m.describe(r, &m.root)
	} else {
		m.shareRefund()
		m.describeTree(r, &m.root, make([]Receipt, m.root.countDescendants()))
	}
	r.GasLimit, r.GasUsed = m.gas.limit, m.gas.used()
	r.Fee, _ = m.gas.price.times(r.GasUsed)
	m.events = m.events[len(m.events):] // the receipts keep that part of the buffer
}

func (m *machine) describe(r *Receipt, d *delivery) {
	r.ID, r.Height, r.From, r.To, r.Value = d.id, m.height, d.from, d.to, d.value
	r.Msg, r.Reply, r.Err, r.Events = clone(d.plan, d.msg), d.reply, d.err, d.events
	r.GasUsed, r.GasReserved = d.gas.used, d.gas.reserved
}

// describeTree describes a delivery and its descendants. It takes their
// receipts from the front of spare, and returns what is left of that.
func (m *machine) describeTree(r *Receipt, d *delivery, spare []Receipt) []Receipt {
	m.describe(r, d)
	n := 0
	for child := d.firstChild; child != nil; child = child.nextSibling {
		n++
	}
	if n > 0 {
		r.Children, spare = spare[:n:n], spare[n:]
	}
	for i, child := 0, d.firstChild; child != nil; i, child = i+1, child.nextSibling {
		spare = m.describeTree(&r.Children[i], child, spare)
		r.GasUsed += r.Children[i].GasUsed
		r.GasReserved += r.Children[i].GasReserved
	}
	r.Fee, _ = m.gas.price.times(r.GasUsed)
	return spare
}

func (d *delivery) countDescendants() (n int) {
	for child := d.firstChild; child != nil; child = child.nextSibling {
		n += 1 + child.countDescendants()
	}
	return n
}

// shareRefund takes the refund off the gas of the messages that earned it. What
// exceeds their own gas comes off the others, in order.
func (m *machine) shareRefund() {
	left := m.gas.refunded()
	if left == 0 {
		return
	}
	all := append([]*delivery{&m.root}, m.descendants.inUse()...)
	for _, d := range all {
		share := min(left, d.gas.used, d.gas.refund)
		left, d.gas.used = left-share, d.gas.used-share
	}
	for _, d := range all {
		share := min(left, d.gas.used)
		left, d.gas.used = left-share, d.gas.used-share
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
