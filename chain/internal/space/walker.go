package space

import (
	"errors"
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// Walker moves a runner from one state of a graph to another, and expands them.
// Neighbours in the queue share most of their paths, so it rewinds to the last
// state that two have in common, and replays the rest.
type Walker struct {
	runner *Runner
	graph  *Graph

	search int   // the graph's search that ids belongs to
	ids    []int // the states along the runner's path
	base   int   // the depth of the first of them
	todo   []int

	place int // in the queue, of the state being visited
	cost  int // the messages that were replayed to get there

	round int
	found Set // the new states that this walker has found in that round
	dice  Odometer
}

// Expansion holds the new states that one state leads to, until [Graph.Add]
// takes them and empties it. The zero value is empty.
type Expansion struct {
	successors []successor
	saved      State // the state itself, if it is to be a checkpoint
	sampled    bool
}

type successor struct {
	sum    probe.Fingerprint
	move   Move
	height uint64
}

// Len returns the number of new states.
func (x *Expansion) Len() int { return len(x.successors) }

func (x *Expansion) reset() {
	if cap(x.successors) > 64 {
		x.successors = nil // A batch must not keep all the room that each of its jobs once needed.
	}
	*x = Expansion{successors: x.successors[:0]}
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
	w.place, w.cost, w.todo = place, 0, w.todo[:0]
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
		o := r.Replay(&g.moves.list[g.node(id).move])
		if !o.Accepted || o.Misfit {
			panic(errUnrepeatable)
		}
		w.ids, w.cost = append(w.ids, id), w.cost+max(len(o.Receipts), 1)
	}
	r.tracker.Assume(probe.Fingerprint{Low: target.fingerprint[0], High: target.fingerprint[1], Timeless: g.node(g.expanded + place).timeless})
}

// Expand tries every result of every action in the state being visited, and
// fills in x. It calls observe after each try, while the runner is in the state
// that the try led to. isNew says that neither the graph nor this walker has seen
// that state. If observe returns false, Expand stops there and returns false.
func (w *Walker) Expand(x *Expansion, actions Actions, observe func(o *Outcome, isNew bool) bool) bool {
	g, r := w.graph, w.runner
	if x.reset(); g.limit != NoLimit {
		return true
	}
	if w.round != g.round {
		w.round = g.round
		w.found.Clear()
	}
	id, depth, list := g.expanded+w.place, r.Depth(), r.Offered(actions)
	for i := range list {
		w.dice.Start(g.seed ^ uint64(id)<<20 ^ uint64(i))
		for more := true; more; more = w.dice.Next() {
			o := r.Apply(&list[i], &w.dice)
			if r.ctx.Err() != nil || !observe(o, o.Accepted && w.reach(x, o)) {
				return false
			}
			r.Rewind(depth)
		}
		x.sampled = x.sampled || w.dice.Sampled()
	}
	if len(x.successors) > 0 && w.wantsCheckpoint() {
		x.saved = r.Save()
	}
	return true
}

// reach adds the present state to an expansion if it is new, and says whether it is.
func (w *Walker) reach(x *Expansion, o *Outcome) bool {
	g, r := w.graph, w.runner
	sum := r.tracker.Fingerprint()
	f := identity(sum)
	// One state more than the graph has room for is enough to show the limit.
	if len(x.successors) > g.maxStates-g.Len() || g.seen.Has(f) || !w.found.Add(f) {
		return false
	}
	x.successors = append(x.successors, successor{sum, o.Clone(), r.Chain.Height()})
	return true
}

// A checkpoint takes far more memory than a node, so a state gets one only while
// the queue is short, or if it took long to get there, or would for another walker.
const (
	shortQueue  = 1024
	maxCost     = 12
	maxDistance = 32
)

func (w *Walker) wantsCheckpoint() bool {
	here := &w.graph.queue[w.place]
	return len(w.graph.queue) <= shortQueue || w.cost > maxCost || here.depth-here.from.depth >= maxDistance
}
