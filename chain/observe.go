package chain

import (
	"slices"
	"strconv"
)

// OpKind says which method changed a chain.
type OpKind uint8

// The kinds of Op, with the fields that each sets.
const (
	OpAccount OpKind = iota + 1 // NewAccount: Name, Address, Amount
	OpMint                      // Mint: Address, Amount
	OpDeploy                    // Deploy or DeployTx: Program, Tx, one receipt
	OpSend                      // Send or Call: Tx, one receipt
	OpAdvance                   // Advance or AdvanceTime: Blocks, a receipt for each timer
	OpRevert                    // Revert: Snapshot
)

// String returns "account", "mint", "deploy", "send", "advance" or "revert".
func (k OpKind) String() string {
	if k < OpAccount || k > OpRevert {
		return "OpKind(" + strconv.Itoa(int(k)) + ")"
	}
	return [...]string{"account", "mint", "deploy", "send", "advance", "revert"}[k-OpAccount]
}

// Op tells an observer of one change, after it is made. It holds enough to
// make the same change again. Observers may keep it, and share one copy.
type Op struct {
	Kind     OpKind
	Name     string
	Address  Address
	Amount   Amount
	Program  Program
	Tx       Tx // as it was given; a deployment's To is the program's address
	Blocks   uint64
	Snapshot Snapshot // the one restored
	Receipts []Receipt
	Payers   []Address // who paid the fee of each of the Receipts

	// Scheduled are the delayed messages that this change sent and that are
	// still pending, and Cancelled those that it cancelled or replaced.
	Scheduled, Cancelled []Scheduled

	// Saved is the snapshot that was taken of the state just before this
	// change, or the zero value if none was. A later OpRevert may name it.
	Saved Snapshot
}

type observer struct {
	tell    func(Op)
	stopped bool
}

// Observe calls f after each change to the chain, until stop is called.
// Observers run in the order they were added. They may read the chain but not
// change it, and are not told of rejected transactions.
func (c *Chain) Observe(f func(Op)) (stop func()) {
	c.reading()
	if f == nil {
		panic("chain: the observer is nil")
	}
	o := &observer{tell: f}
	c.observers = append(c.observers, o)
	c.changes++
	return func() {
		// The list is copied since tell may be going through it.
		o.stopped = true
		c.observers = slices.DeleteFunc(slices.Clone(c.observers), func(other *observer) bool { return other == o })
	}
}

func (c *Chain) observed() bool { return len(c.observers) != 0 }

// keep commits a transaction or timer, and notes for the observers which
// delayed messages it sent and cancelled.
func (c *Chain) keep() {
	if c.observed() {
		for _, r := range c.journal {
			switch r := r.(type) {
			case timerAdded:
				c.scheduled = append(c.scheduled, scheduled(r.timerEntry))
			case timerRemoved:
				if r.Key.id != c.root.id {
					c.cancelled = append(c.cancelled, scheduled(r.timerEntry))
				}
			}
		}
	}
	c.commit()
}

func (c *Chain) tell(op Op) {
	for _, s := range c.scheduled {
		if c.timers.Get(turn{s.Due, s.ID}.inTree()) != nil {
			op.Scheduled = append(op.Scheduled, s)
		}
	}
	op.Cancelled, c.scheduled, c.cancelled = c.cancelled, nil, nil
	c.telling = true
	defer func() { c.telling = false }()
	for _, o := range c.observers {
		if !o.stopped {
			o.tell(op)
		}
	}
}

// tellTx tells of a transaction, which deployed p unless that is nil.
func (c *Chain) tellTx(p Program, tx *Tx, r *Receipt) {
	saved := c.takeSaved()
	if !c.observed() {
		return
	}
	one := &struct { // in one allocation
		receipt [1]Receipt
		payer   [1]Address
	}{[1]Receipt{*r}, [1]Address{tx.From}}
	one.receipt[0].detach(c.root.plan)
	op := Op{Kind: OpSend, Saved: saved, Program: p, Tx: *tx, Receipts: one.receipt[:], Payers: one.payer[:]}
	op.Tx.Msg = op.Receipts[0].Msg
	if p != nil {
		op.Kind = OpDeploy
	}
	c.tell(op)
}
