package explore

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/fault"
	"github.com/gamechain-go/gamechain/chain/internal/space"
)

// shrinkAll shrinks the path of each witness, unless the search was stopped.
func (f *fuzz) shrinkAll() {
	for _, findings := range [][]finding{f.results, f.faults} {
		for i := range findings {
			if findings[i].evidence == witness && f.err == nil {
				f.err = f.shrink(&findings[i])
			}
		}
	}
}

func (f *fuzz) shrink(found *finding) error {
	c := newChecker(f.search)
	c.job = &job{running: modelActions}
	crash := space.Guard(func() {
		found.path, _ = space.Shrink(f.ctx, found.path, func(candidate []space.Move, _ int) ([]space.Move, bool) {
			if !f.shows(c, found, candidate) {
				return nil, false
			}
			return c.Path(), true
		})
	})
	if crash != nil && f.ctx.Err() == nil {
		return f.crashError(c.job, crash, c.Path())
	}
	return f.ctx.Err()
}

// shows takes moves from the start for as long as the model offers them. It
// stops and returns true if one of them repeats a finding.
func (f *fuzz) shows(c *checker, found *finding, moves []space.Move) bool {
	c.Restore(f.origin)
	for i := range moves {
		if f.ctx.Err() != nil || !slices.ContainsFunc(c.Offered(f.actions), moves[i].Equal) {
			return false
		}
		c.beforeStep()
		if c.repeats(found, c.Replay(&moves[i])) {
			return true
		}
	}
	return false
}

// repeats reports whether the last action, or the state that it led to, shows
// what a finding did.
func (c *checker) repeats(found *finding, o *space.Outcome) bool {
	if found.check == builtIn {
		return slices.ContainsFunc(o.Faults(), func(f fault.Fault) bool { return f.Place == found.place })
	}
	return (o.Accepted || c.search.checks[found.check].Kind == space.EveryStep) && c.apply(found.check) == witness
}
