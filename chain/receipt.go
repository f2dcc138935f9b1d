package chain

import (
	"iter"
	"strconv"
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
	// Children are the calls and deployments that this message made and the
	// undelayed messages that it sent, in that handler's order, and then any Reply
	// to it. A message that failed keeps only what leads to a call or a deployment.
	Children []Receipt
	Kind     ChildKind
	// Undone says that this child succeeded, and was undone when a message above
	// it failed. It has no Events.
	Undone bool
}

// ChildKind says how a handler made the message of a receipt.
type ChildKind uint8

// The kinds of child.
const (
	ChildSent     ChildKind = iota // by Send; also every transaction, timer and Reply
	ChildInvoked                   // by Invoke
	ChildDeployed                  // by Context.Deploy; To is the new program, and Msg its init message
	ChildRead                      // by Read, which shows only if it or a read below it panicked
)

// String returns "sent", "invoked", "deployed" or "read".
func (k ChildKind) String() string {
	if k > ChildRead {
		return "ChildKind(" + strconv.Itoa(int(k)) + ")"
	}
	return [...]string{"sent", "invoked", "deployed", "read"}[k]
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
