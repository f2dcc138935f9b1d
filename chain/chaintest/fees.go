package chaintest

import (
	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// feeLog follows the fees that a step has paid. A Revert gives fees back, so
// the log goes back with it.
type feeLog struct {
	last *fee
	// at has the last fee at each snapshot. It is dropped when the step ends.
	at map[chain.Snapshot]*fee
	// incomplete is set after a Revert to a snapshot from outside the step,
	// which may have given back fees that the log never saw.
	incomplete bool
}

// fee is an entry of a feeLog. It never changes, so snapshots can share it.
type fee struct {
	paid     Change
	previous *fee
}

func (l *feeLog) observe(op chain.Op) {
	if op.Saved != (chain.Snapshot{}) {
		l.at[op.Saved] = l.last
	}
	if op.Kind == chain.OpRevert {
		var known bool
		l.last, known = l.at[op.Snapshot]
		l.incomplete = l.incomplete || !known
	}
	for i, r := range op.Receipts {
		l.last = &fee{Gain(op.Payers[i], r.Fee), l.last}
	}
}

// addFees gives each payer back the fees in the log.
func (l ledger) addFees(log *feeLog) {
	for f := log.last; f != nil; f = f.previous {
		l.add(f.paid)
	}
}

// addGasHeld adds or subtracts the money that pending messages hold for gas.
// Each bought its gas at a price of its own, which need not be the chain's.
func (l ledger) addGasHeld(c *chain.Chain, sign int) {
	timers := probe.TimersOf(c)
	for _, timer := range c.Pending() {
		price := chain.FromUint256(timers.PricePaid(timer.Due, uint64(timer.ID)))
		l.add(Change{timer.Payer, price.Mul(timer.GasLimit), sign})
	}
}
