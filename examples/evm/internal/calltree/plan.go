// Package calltree runs the same random trees of calls on go-ethereum and on
// the engine, so that a test can compare all that comes of them.
package calltree

import (
	"fmt"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
)

// The operations of a step, in the order of Actor.sol. A handler keeps a sum of
// all that it has read, stores and emits that sum, and replies with it. So a
// difference anywhere shows in the results.
const (
	opStore         uint8 = iota // store the sum in cell Key, or zero if Value is 0
	opLoad                       // read cell Key
	opEmit                       // emit the sum, the sender, the origin, the value and the balance
	opLook                       // read the target's balance, whether it is a program, and whether block Key has a hash
	opHash                       // take the sum's Keccak-256
	opRefuse                     // return an error
	opPanic                      // panic; in Solidity, fail an assertion
	opInvoke                     // have the target run the steps below this one
	opInvokeUnpaid               // the same, by a route that is not payable
	opInvokeUnknown              // send a message that has no route of its own
	opPay                        // send value alone
	opRead                       // have the target run the steps below this one as a query
	opDeploy                     // deploy the actor with the ID Key, whose init runs the steps below this one
)

var opNames = []string{"store", "load", "emit", "look", "hash", "refuse", "panic",
	"invoke", "invoke unpaid", "invoke unknown", "pay", "read", "deploy"}

// The targets of a step. A query knows no sender or origin.
const (
	targetFixed uint8 = iota // the step's To
	targetSelf
	targetSender
	targetOrigin
	targetChild // the last program that this one deployed, or the zero address
)

var targetNames = []string{"", "self", "sender", "origin", "child"}

// Step is one thing that an actor does.
type Step struct {
	Op, Target uint8
	To         chain.Address // as the engine knows it
	Key        uint64
	Value      uint64 // in wei
	End        uint64 // the steps after this one and before End are below it
	Tolerant   bool   // carry on if this step's call fails
}

// Plan is a tree of steps, each listed before those below it.
type Plan []Step

// String indents each step under the call that runs it.
func (p Plan) String() string {
	var text strings.Builder
	for i, s := range p {
		for _, above := range p[:i] {
			if above.End > uint64(i) {
				text.WriteString("  ")
			}
		}
		target := targetNames[s.Target]
		if s.Target == targetFixed {
			target = s.To.String()
		}
		fmt.Fprintf(&text, "%d: %s (target %s, key %d, %d wei, tolerant %t)\n", i, opNames[s.Op], target, s.Key, s.Value, s.Tolerant)
	}
	return text.String()
}
