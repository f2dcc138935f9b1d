package explore

import (
	"context"
	"fmt"

	"github.com/gamechain-go/gamechain/chain/internal/space"
)

const runsPerBatch = 256

// Fuzz takes random walks through the model. It shrinks each path that it finds
// until no single step can be dropped, using only actions that the model offers
// where they are taken. It can break a check, or find the example for
// Sometimes, but proves nothing else: other checks stay Unknown.
//
// If the context ends, Fuzz returns what it has with the context's error. A
// model that panics or ends its goroutine is an error too.
func Fuzz(ctx context.Context, m Model, opts ...Option) (Report, error) {
	return run(ctx, m, opts, func(s *search) (Report, error) {
		f := &fuzz{search: s, origin: space.NewRunner(ctx, s.start).Save(), walks: make([]walk, min(s.runs, runsPerBatch))}
		space.NewPool(ctx, s.workers, func() *checker { return newChecker(s) }).Loop(len(f.walks), f.walk, f.mergeBatch)
		f.shrinkAll()
		return s.report(f.states, "random walks only sample the states"), f.err
	})
}

type fuzz struct {
	*search
	origin space.State
	walks  []walk // of the batch
	merged int    // the number of the first of those
	states int
	err    error
}

// walk is the job of one run.
type walk struct {
	job
	steps  int
	runner *space.Runner // holds the path if the walk crashed
}

// mergeBatch merges the walks that finished, and returns the size of the next batch.
func (f *fuzz) mergeBatch(finished int, crash *space.Crash) int {
	for i := range finished {
		f.merge(&f.walks[i])
	}
	f.endBatch()
	if crash != nil && !f.excused(&f.walks[finished].job) {
		f.err = f.crashError(&f.walks[finished].job, crash, f.walks[finished].runner.Path())
	} else if f.merged < f.runs {
		f.err = f.ctx.Err()
	}
	if f.err != nil {
		return 0
	}
	return min(f.runs-f.merged, len(f.walks))
}

func (f *fuzz) merge(w *walk) {
	f.merged, f.states = f.merged+1, f.states+w.steps+1
	f.counts.Add(&w.counts)
	for _, found := range w.findings {
		if f.isNews(&found) {
			found.again = fmt.Sprintf("explore.Fuzz with explore.WithSeed(%d), explore.WithRuns(%d), explore.WithMaxDepth(%d)", f.seed, f.merged, f.depthOr(50))
			f.keep(found)
		}
	}
}

// walk is job i of a batch. It depends only on the seed and the run's number.
func (f *fuzz) walk(c *checker, i int) bool {
	w := &f.walks[i]
	w.reset(f.merged + i)
	w.steps, w.runner, c.job = 0, c.Runner, &w.job
	random, disabled := space.NewChance(f.seed, w.number), map[space.Kind]bool{}
	note := func(found finding) {
		found.path = c.Path()
		f.note(&w.job, found)
	}
	c.Restore(f.origin)
	for c.checkState(note); w.steps < f.depthOr(50) && f.ctx.Err() == nil; w.steps++ {
		actions := c.Offered(f.actions)
		if len(actions) == 0 {
			break
		}
		c.beforeStep()
		o := c.Apply(pick(actions, random, disabled, w.number%2 == 1), random)
		if c.checkStep(o, note); o.Accepted {
			c.checkState(note)
		}
	}
	return true
}

// pick chooses an action. A swarm walk all but disables some kinds of action, so
// that it gets deep into the game without those that end or reset it.
func pick(actions []space.Action, random space.Chance, disabled map[space.Kind]bool, swarm bool) *space.Action {
	for {
		action := &actions[random.IntN(len(actions))]
		if _, known := disabled[action.Kind()]; !known {
			disabled[action.Kind()] = swarm && random.IntN(3) == 0
		}
		if !disabled[action.Kind()] || random.IntN(8) == 0 {
			return action
		}
	}
}
