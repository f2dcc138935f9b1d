package space

import (
	"errors"
	"slices"
	"time"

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
	todo   []int

	place  int           // in the queue, of the state being visited
	height uint64        // of that state
	took   time.Duration // to get there

	round int
	found Set // the new states that this walker has found in that round
	dice  Odometer

	trial   probe.Trial
	pending []candidate    // states that have yet to be looked up
	touched uint64         // means nothing, but keeps the reads of Set.touch from being left out
	complex []plain.TypeID // messages that have not always been simple
}

// NewWalker returns a walker that has the runner to itself.
func NewWalker(g *Graph, r *Runner) *Walker { return &Walker{runner: r, graph: g} }

// processStart lets a walker read just the monotonic clock.
var processStart = time.Now()

var errUnrepeatable = errors.New("an action went another way when it was taken again; a handler must depend on the chain alone")

// Visit puts the runner in the state at a place in the queue. Within one round
// a walker must visit places in rising order.
func (w *Walker) Visit(place int) {
	g, r := w.graph, w.runner
	if w.search != g.search {
		w.search, w.ids = g.search, w.ids[:0]
	}
	target := &g.queue[place]
	began := time.Since(processStart)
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
	w.height, w.took = r.Chain.Height(), time.Since(processStart)-began
	r.tracker.Assume(probe.Fingerprint{Low: target.fingerprint[0], High: target.fingerprint[1], Timeless: g.node(g.expanded + place).timeless})
}

// A checkpoint takes far more memory than a node, and more time than replaying a few
// quick moves. So a state gets one only if it took long to get there, or if it is far
// from the last one. No result depends on where the checkpoints are.
const (
	maxTime     = 30 * time.Microsecond
	maxDistance = 32
)

func (w *Walker) wantsCheckpoint() bool {
	here := &w.graph.queue[w.place]
	return w.took > maxTime || here.depth-here.from.depth >= maxDistance
}
