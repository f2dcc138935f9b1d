package space

import "github.com/gamechain-go/gamechain/chain"

// Finder looks for a shortest way to a goal, on one goroutine. It reuses its
// memory from one search to the next.
type Finder struct {
	// MaxStates bounds the states that one search visits.
	MaxStates int
	// Seed decides how a draw is sampled if it is too wide to enumerate.
	Seed uint64

	graph     Graph
	walker    Walker
	expansion Expansion
}

// Answer is how a search for a goal ended.
type Answer uint8

// The answers.
const (
	Found   Answer = iota
	NoWay          // every result of every action was tried
	Sampled        // no way was found, but some draw was only sampled
	GaveUp         // the search passed MaxStates, or the context ended
)

// Find searches breadth first from the runner's present state for one in which
// the goal holds, at most within actions away, for some result of their draws.
// It leaves the runner in any state, on a new path. It lends the chain to the
// goal and the actions; see [Runner.Lend].
func (f *Finder) Find(r *Runner, goal func(*chain.Chain) bool, using Actions, within int) ([]Move, Answer) {
	if r.Holds(goal) {
		return nil, Found
	}
	g, w := &f.graph, &f.walker
	w.graph, w.runner = g, r
	var path []Move
	for g.Start(r, within, f.MaxStates, f.Seed); g.Waiting() > 0 && g.Depth(0) < within; {
		w.Visit(0)
		finished := w.Expand(&f.expansion, using, func(o *Outcome, isNew bool) bool {
			if isNew && r.Holds(goal) {
				path = append(g.Path(g.Front()), o.Clone())
			}
			return path == nil
		})
		if path != nil {
			return path, Found
		}
		if g.Add(&f.expansion); !finished || g.Limit() != NoLimit {
			return nil, GaveUp
		}
	}
	if g.Sampled() {
		return nil, Sampled
	}
	return nil, NoWay
}
