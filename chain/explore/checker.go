package explore

import (
	"github.com/gamechain-go/gamechain/chain/internal/space"
)

// checker is a runner that applies the model's checks. Each worker has its own.
type checker struct {
	*space.Runner
	search *search
	job    *job

	before *space.Runner // in the state before the last action, if an EveryStep check needs that
	aside  *space.Runner // for work that must not disturb the other two
	finder space.Finder
}

func newChecker(s *search) *checker {
	c := &checker{
		Runner: space.NewRunner(s.ctx, s.start), search: s,
		aside: space.NewRunner(s.ctx, s.start), finder: space.Finder{MaxStates: s.maxStates, Seed: s.seed},
	}
	if len(s.stepChecks) > 0 {
		c.before, c.KeepReceipts = space.NewRunner(s.ctx, s.start), true
	}
	return c
}

// beforeStep keeps the present state if an EveryStep check will want it.
func (c *checker) beforeStep() {
	if c.before != nil {
		c.before.Restore(c.Save())
	}
}

// apply makes one check, of the present state or of the last action.
func (c *checker) apply(index int) (e evidence) {
	c.job.running = index
	switch check := &c.search.checks[index]; check.Kind {
	case space.Always, space.Sometimes:
		if c.Holds(check.State) == (check.Kind == space.Sometimes) {
			e = witness
		}
	case space.EveryStep:
		if !c.HoldsOfStep(c.before, check.Step) {
			e = witness
		}
	case space.Recoverable:
		e = c.recover(check)
	}
	c.job.running = modelActions
	return e
}

// recover looks for a way from the present state to a Recoverable's goal.
func (c *checker) recover(check *space.Check) evidence {
	if c.Holds(check.State) {
		return nothing
	}
	c.aside.Restore(c.Save())
	_, answer := c.finder.Find(c.aside, check.State, check.Using, check.Within)
	return [...]evidence{space.Found: nothing, space.NoWay: witness, space.Sampled: unsure, space.GaveUp: gaveUp}[answer]
}

// checkState makes the checks of the present state, and gives note each finding.
func (c *checker) checkState(note func(finding)) { c.applyAll(c.search.stateChecks, note) }

// checkStep counts the last action, checks it, and gives note each finding.
func (c *checker) checkStep(o *space.Outcome, note func(finding)) {
	c.job.counts.Record(c.Runner)
	for _, f := range o.Faults() {
		if c.search.wantsPlace(c.job, f.Place) {
			note(finding{check: builtIn, evidence: witness, place: f.Place})
		}
	}
	c.applyAll(c.search.stepChecks, note)
}

func (c *checker) applyAll(checks []int, note func(finding)) {
	for _, check := range checks {
		if c.search.wants(c.job, check) {
			if e := c.apply(check); e != nothing {
				note(finding{check: check, evidence: e})
			}
		}
	}
}
