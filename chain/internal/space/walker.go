package space

import (
	"errors"
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// Walker moves a runner from one state of a graph to another, and expands them.
// Neighbours in the queue share most of their paths, so it rewinds to the last
// state that two have in common, and replays the rest.
type Walker struct {
	// If Simple is set, Expand counts there the transactions that have nothing to show
	// but where they lead, and does not have them observed. That is much quicker. Those
	// have no children, touch no timer, and neither panic nor run out of gas.
	Simple *Counts

	runner *Runner
	graph  *Graph

	search int   // the graph's search that ids belongs to
	ids    []int // the states along the runner's path
	base   int   // the depth of the first of them
	todo   []int // the states that the last Visit replayed

	place  int    // in the queue, of the state being visited
	height uint64 // of that state

	round int
	found Set // the new states that this walker has found in that round
	dice  Odometer

	trial   probe.Trial
	repeats repeats
	pending []candidate    // states that have yet to be looked up
	touched uint64         // means nothing, but keeps the reads of Set.touch from being left out
	complex []plain.TypeID // messages that have not always been simple
}

// NewWalker returns a walker that has the runner to itself.
func NewWalker(g *Graph, r *Runner) *Walker { return &Walker{runner: r, graph: g} }

var errUnrepeatable = errors.New("an action went another way when it was taken again; a handler must depend on the chain alone")

// Visit puts the runner in the state at a place in the queue. Within one round
// a walker must visit places in rising order.
func (w *Walker) Visit(place int) {
	g, r := w.graph, w.runner
	if w.search != g.search {
		w.search, w.ids = g.search, w.ids[:0]
	}
	target := &g.queue[place]
	w.place, w.todo = place, w.todo[:0]
	for id, depth := g.expanded+place, target.depth; ; id, depth = int(g.node(id).parent), depth-1 {
		if id == target.from.id {
			r.Restore(target.from.state)
			w.ids, w.base = append(w.ids[:0], id), depth
			break
		}
		if n := depth - w.base; n >= 0 && n < len(w.ids) && w.ids[n] == id {
			r.Rewind(n)
			w.ids = w.ids[:n+1]
			break
		}
		w.todo = append(w.todo, id)
	}
	r.tracker.Forget() // The queue has the fingerprint, so the way there needs no hashing.
	for _, id := range slices.Backward(w.todo) {
		if !r.retrace(&g.moves.list[g.node(id).move]) {
			panic(errUnrepeatable)
		}
		w.ids = append(w.ids, id)
	}
	w.height = r.Chain.Height()
	r.tracker.Assume(probe.Fingerprint{Low: target.fingerprint[0], High: target.fingerprint[1], Timeless: g.node(g.expanded + place).timeless})
}

// A checkpoint takes far more memory than a node. While the queue is short, every
// other level gets them, which is quickest. Otherwise a state gets one only if it took
// many moves to get there, or would for another walker.
const (
	shortQueue  = 2048
	maxReplayed = 12
	maxDistance = 32
)

func (w *Walker) wantsCheckpoint() bool {
	here := &w.graph.queue[w.place]
	distance := here.depth - here.from.depth
	return distance >= 2 && len(w.graph.queue) <= shortQueue || len(w.todo) > maxReplayed || distance >= maxDistance
}
