package explore

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/fault"
)

// finding is what a check makes of one state or step.
type finding uint8

const (
	nothing finding = iota
	witness         // a counterexample, or the example for Sometimes
	unsure          // a Recoverable goal was not reached, but a draw was only sampled
	gaveUp          // an attempt at a Recoverable goal hit the limit, and others would be as slow
)

// settles reports whether a check with this finding need not be made again.
func (f finding) settles() bool { return f == witness || f == gaveUp }

// actionsFunction stands for the model's Actions where a check's index would.
const actionsFunction = -1

// judge is a runner that applies the model's checks. Each goroutine has its own.
type judge struct {
	*runner
	search   *search
	aside    *runner // shows the state before a step, and tries recoveries
	odometer odometer
	pinned   []move // the moves of a walk before the runner's base
	running  int    // the check being made, or actionsFunction
}

func newJudge(s *search) *judge {
	return &judge{runner: newRunner(s.start), aside: newRunner(s.start), search: s, running: actionsFunction}
}

// state applies check i to the present state.
func (j *judge) state(i int) (f finding) {
	j.running = i
	switch c := &j.search.checks[i]; {
	case c.kind == recoverable:
		f = j.recover(c)
	case j.holds(c.state) == (c.kind == sometimes):
		f = witness
	}
	j.running = actionsFunction
	return f
}

// step applies check i to the last move. If the model has an EveryStep check,
// that move must be the only one since the runner's base.
func (j *judge) step(i int) finding {
	c := &j.search.checks[i]
	if c.kind == builtIn {
		if fault.Count(j.receipts, !j.latest.action.sends) > 0 {
			return witness
		}
		return nothing
	}
	j.running = i
	j.aside.goTo(j.base)
	holds := c.step(j.aside.chain, j.chain, slices.Clone(j.receipts))
	j.aside.repair()
	j.repair()
	j.running = actionsFunction
	if holds {
		return nothing
	}
	return witness
}

// recover searches breadth first from the present state for a Recoverable's goal.
func (j *judge) recover(c *Check) finding {
	if j.holds(c.state) {
		return nothing
	}
	r, s, result := j.aside, j.search, witness
	seen := map[[3]uint64]bool{j.states.Fingerprint().Exact: true}
	var dice odometer
	level := []chain.Snapshot{j.chain.Snapshot()}
	for depth := 1; depth <= c.within && len(level) > 0; depth++ {
		var next []chain.Snapshot
		for _, from := range level {
			r.goTo(from)
			for _, action := range r.offered(c.using) {
				dice.start(s.seed)
				for more := true; more; more = dice.next() {
					if s.ctx.Err() != nil || len(seen) > s.maxStates {
						return gaveUp
					}
					r.goTo(from)
					if !r.take(&action, &dice) {
						continue
					}
					if key := r.states.Fingerprint().Exact; !seen[key] {
						if seen[key] = true; r.holds(c.state) {
							return nothing
						}
						if depth < c.within {
							next = append(next, r.pin())
						}
					}
				}
				if dice.sampled {
					result = unsure
				}
			}
		}
		level = next
	}
	return result
}
