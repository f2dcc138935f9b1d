package explore

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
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
	s, err := newSearch(ctx, m, 50, opts)
	if err != nil {
		return Report{}, err
	}
	f := &fuzz{search: s}
	drive(f.advance)
	f.shrinkAll()
	return s.report(f.states, "random walks only sample the states"), f.err
}

type fuzz struct {
	*search
	walks  []walk // of the last batch
	taken  int    // the number of the first of those
	states int
	err    error
}

// walk is the job of one run.
type walk struct {
	job
	steps  int
	path   []move // only if it did not finish
	shy    []bool // by tally: this run seldom takes that kind of action
	source rand.PCG
}

// advance takes the results of the last batch, and runs the next.
func (f *fuzz) advance() bool {
	for i := range f.walks {
		w := &f.walks[i]
		if f.stale(&w.job) {
			break
		}
		if w.crash != nil {
			f.err = f.crashError(w.crash, w.path)
			return false
		}
		f.take(w)
	}
	f.trust()
	if f.taken == f.runs {
		return false
	}
	if f.err = f.ctx.Err(); f.err != nil {
		return false
	}
	if f.walks == nil {
		f.walks = make([]walk, min(f.runs, runsPerBatch))
	}
	f.walks = f.walks[:min(f.runs-f.taken, cap(f.walks))]
	for i := range f.walks {
		f.walks[i].reset()
	}
	f.runBatch(len(f.walks), func(i int) *job { return &f.walks[i].job }, f.run)
	return true
}

func (f *fuzz) take(w *walk) {
	f.taken, f.states = f.taken+1, f.states+w.steps+1
	f.tallies.add(w.tallies)
	for _, found := range w.found {
		if !f.outcomes[found.check].finding.settles() {
			again := fmt.Sprintf("explore.Fuzz with explore.WithSeed(%d), explore.WithRuns(%d), explore.WithMaxDepth(%d)", f.seed, f.taken, f.maxDepth)
			f.outcomes[found.check] = outcome{found.finding, found.moves, again}
		}
	}
}

// run is job i of a batch. It depends only on the seed and the run's number.
func (f *fuzz) run(j *judge, i int) bool {
	w, number := &f.walks[i], f.taken+i
	w.source.Seed(f.seed, uint64(number))
	w.source.Seed(w.source.Uint64(), w.source.Uint64()) // neighbouring seeds must not give like walks
	dice := chance{rand.New(&w.source)}
	w.steps, w.shy = 0, w.shy[:0]
	j.pinned = j.pinned[:0]
	j.goTo(f.origin)
	defer func() {
		if !w.done {
			w.path = j.walked()
		}
	}()
	judge := func(checks []int, verdict func(int) finding) {
		for _, check := range checks {
			if f.wants(check, number, &w.job) {
				if result := verdict(check); result != nothing {
					f.note(number, &w.job, found{check, result, j.walked()})
				}
			}
		}
	}
	for judge(f.ofStates, j.state); w.steps < f.maxDepth && f.ctx.Err() == nil; w.steps++ {
		actions := j.offered(f.actions)
		if len(actions) == 0 {
			break
		}
		action, tally := w.pick(actions, dice.Rand, number%2 == 1)
		j.beforeStep()
		accepted := j.take(action, dice)
		tally.count(accepted, j.receipts)
		if judge(f.ofStep, j.step); accepted {
			judge(f.ofStates, j.state)
		}
	}
	w.done = f.ctx.Err() == nil
	return w.done
}

// pick chooses an action. A picky run is shy of some kinds of action, so that
// it gets deep into the game without those that end or reset it.
func (w *walk) pick(actions []Action, random *rand.Rand, picky bool) (*Action, *tally) {
	for {
		action := &actions[random.IntN(len(actions))]
		i := w.tallies.index(kindOf(action))
		if i == len(w.shy) {
			w.shy = append(w.shy, picky && random.IntN(3) == 0)
		}
		if !w.shy[i] || random.IntN(8) == 0 {
			return action, &w.tallies[i]
		}
	}
}

// beforeStep keeps the present state if an EveryStep check will want it.
func (j *judge) beforeStep() {
	if j.search.needsBefore && len(j.moves) > 0 {
		j.pinned = append(j.pinned, j.last())
		j.pin()
	}
}

// walked returns the moves since the start of a walk, to keep.
func (j *judge) walked() []move {
	path := slices.Concat(j.pinned, j.moves)
	for i := range path {
		path[i].draws = slices.Clone(path[i].draws)
	}
	return path
}
