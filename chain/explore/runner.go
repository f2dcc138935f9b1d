package explore

import (
	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// move is an action with the draws that it made.
type move struct {
	action Action
	draws  []int
}

// runner takes actions on a chain of its own, and lends that chain to the
// model. It always knows how to rebuild its state, so that whatever the model
// does to the chain can be undone, at no cost when the model only looks.
type runner struct {
	chain   *chain.Chain
	draw    probe.Dice
	states  probe.States
	guard   probe.Guard
	base    chain.Snapshot
	moves   []move // since base
	draws   []int  // backs the moves' draws
	changes uint64 // the probe's count when the runner last changed the chain

	// Of the last action, and good until the next.
	latest   move
	receipts []chain.Receipt
	tried    probe.Fingerprint // where it led, if it was only tried and was accepted

	one    [1]chain.Receipt
	dice   dice
	script script
	steer  func(n int) int
	peek   func()
}

// withFreeGas forks a chain for a search or a replay.
func withFreeGas(start *chain.Chain) *chain.Chain {
	c := start.Fork(chain.WithGasPrice(chain.Amount{}))
	probe.TimersOf(c).WaiveGas()
	return c
}

func newRunner(start *chain.Chain) *runner {
	r := &runner{chain: start.Fork()}
	r.draw, r.states, r.guard = probe.DiceOf(r.chain), probe.StatesOf(r.chain), probe.GuardOf(r.chain)
	r.steer = func(n int) int {
		r.draws = append(r.draws, r.dice.roll(n))
		return r.draws[len(r.draws)-1]
	}
	r.peek = func() { r.tried = r.states.Fingerprint() }
	r.pin()
	return r
}

// pin makes the present state the base, and returns it.
func (r *runner) pin() chain.Snapshot {
	r.base, r.moves, r.draws = r.chain.Snapshot(), r.moves[:0], r.draws[:0]
	return r.base
}

// freeze is pin that also lets go of the copies that tries have made, which a
// snapshot taken before them does not hold.
func (r *runner) freeze() {
	r.chain.Revert(r.pin())
	r.changes = r.guard.Changes()
}

// goTo makes a snapshot the present state and the base.
func (r *runner) goTo(s chain.Snapshot) {
	if s != r.base || len(r.moves) > 0 {
		r.chain.Revert(s)
		r.base, r.moves, r.draws, r.changes = s, r.moves[:0], r.draws[:0], r.guard.Changes()
	}
}

// take takes an action, and reports whether it was accepted. A refused one
// leaves the state as it was, since gas is free.
func (r *runner) take(a *Action, d dice) (accepted bool) {
	drawn := len(r.draws)
	r.dice = d
	r.draw.Steer(r.steer)
	if a.sends {
		r.one[0], _ = r.chain.Send(a.tx)
		r.receipts = r.one[:]
	} else {
		r.receipts = r.chain.Advance(a.blocks)
	}
	r.draw.Steer(nil)
	r.latest.action, r.latest.draws = *a, r.draws[drawn:]
	r.moves, r.changes = append(r.moves, r.latest), r.guard.Changes()
	return !a.sends || r.one[0].Err == nil
}

// try is take for a transaction that is then undone. That happens in place, so
// it is much cheaper than going back to a snapshot.
func (r *runner) try(a *Action, d dice) (accepted bool) {
	drawn := len(r.draws)
	r.dice = d
	r.draw.Steer(r.steer)
	r.states.OnSimulate(r.peek)
	r.one[0], _ = r.chain.Simulate(a.tx)
	r.states.OnSimulate(nil)
	r.draw.Steer(nil)
	r.latest.action, r.latest.draws = *a, r.draws[drawn:]
	r.receipts, r.draws = r.one[:], r.draws[:drawn]
	return r.one[0].Err == nil
}

// retake takes a recorded move again.
func (r *runner) retake(m *move) (accepted bool) {
	r.script = script{draws: m.draws}
	return r.take(&m.action, &r.script)
}

// last returns the last move, to keep.
func (r *runner) last() move {
	m := r.latest
	m.draws = append([]int(nil), m.draws...)
	return m
}

func (r *runner) holds(p Predicate) bool {
	result := p(r.chain)
	r.repair()
	return result
}

func (r *runner) offered(actions Actions) []Action {
	list := actions(r.chain)
	r.repair()
	return list
}

// repair undoes what the model did to the chain.
func (r *runner) repair() {
	if r.guard.Changes() == r.changes {
		return
	}
	moves := r.moves
	r.moves, r.draws = nil, nil
	r.guard.DropObservers()
	r.chain.Revert(r.base)
	r.changes = r.guard.Changes()
	for i := range moves {
		r.retake(&moves[i])
	}
}
