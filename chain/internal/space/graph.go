package space

import (
	"math"
	"slices"
)

// Graph is a breadth-first search: the states that it has seen, numbered in the
// order found, and the queue of those that it has yet to expand.
//
// The search goes in rounds. Walkers visit and expand states at the front of the
// queue, in parallel if the caller likes, and only read the graph. Then the
// caller adds their expansions in the order of the queue.
type Graph struct {
	maxDepth, maxStates int
	seed                uint64

	seen  Set
	pages [][]node // Doubling a single slice would double the peak memory.
	moves moveTable

	queue    []queued
	room     []queued // the array that the queue moves through
	expanded int      // the number of the state at the front of the queue
	round    int      // counts calls of Start and Add, so that walkers notice them
	search   int      // the round of the last Start

	levels  []level
	limit   Limit
	sampled bool
}

// Limit says why a search stopped adding states.
type Limit uint8

// The limits.
const (
	NoLimit Limit = iota
	DepthLimit
	StateLimit
)

// node is a state, stored as the move that first reached it.
type node struct {
	parent, move int32  // the start has neither
	timeless     uint32 // a hash of the state without its height
}

const nodesPerPage = 4096

// queued is a state that has yet to be expanded.
type queued struct {
	fingerprint Fingerprint
	from        *checkpoint
	depth       int
}

// checkpoint is a state that was saved, so that its descendants can be rebuilt.
type checkpoint struct {
	state     State
	id, depth int
}

// level describes the states at one depth.
type level struct {
	first  int    // the number of the first of them
	height uint64 // the highest of them and of all before
}

// Start empties the graph, and begins a search at the runner's present state.
// The seed decides how a draw is sampled if it is too wide to enumerate.
func (g *Graph) Start(r *Runner, maxDepth, maxStates int, seed uint64) {
	g.maxDepth, g.maxStates, g.seed = maxDepth, min(maxStates, math.MaxInt32), seed
	g.seen.Clear()
	g.moves.reset()
	if len(g.pages) == 0 {
		g.pages = [][]node{nil}
	}
	g.pages = append(g.pages[:0], g.pages[0][:0])
	clear(g.queue)
	g.queue, g.levels, g.expanded, g.limit, g.sampled = g.room[:0], g.levels[:0], 0, NoLimit, false
	g.round++
	g.search = g.round
	start := successor{sum: r.tracker.Fingerprint(), height: r.Chain.Height()}
	g.seen.Add(identity(start.sum))
	g.push(&start, node{}, &checkpoint{state: r.Save()}, 0)
}

// Len returns the number of states.
func (g *Graph) Len() int { return g.expanded + len(g.queue) }

// Waiting returns the number of states in the queue.
func (g *Graph) Waiting() int { return len(g.queue) }

// Front returns the number of the state at the front of the queue.
func (g *Graph) Front() int { return g.expanded }

// Depth returns the distance from the start of the state at a place in the queue.
func (g *Graph) Depth(place int) int { return g.queue[place].depth }

// Deepest returns the distance from the start of the furthest state.
func (g *Graph) Deepest() int { return len(g.levels) - 1 }

// Limit returns the limit that has kept a state out, if one has. From then on
// the graph takes no more states, and walkers expand none.
func (g *Graph) Limit() Limit { return g.limit }

// Sampled reports whether some draw was too wide to enumerate.
func (g *Graph) Sampled() bool { return g.sampled }

// Add takes the front state off the queue, and adds what its expansion found.
func (g *Graph) Add(x *Expansion) {
	front, parent := g.queue[0], g.expanded
	if x.saved != (State{}) {
		front.from = &checkpoint{x.saved, parent, front.depth}
	}
	for i := 0; i < len(x.successors) && g.limit == NoLimit; i++ {
		switch next := &x.successors[i]; {
		case !g.seen.Add(identity(next.sum)):
		case front.depth >= g.maxDepth:
			g.limit = DepthLimit
		case g.Len() == g.maxStates:
			g.limit = StateLimit
		default:
			g.push(next, node{parent: int32(parent), move: g.moves.add(&next.move)}, front.from, front.depth+1)
		}
	}
	g.sampled = g.sampled || x.sampled
	g.queue[0] = queued{}
	g.queue, g.expanded, g.round = g.queue[1:], g.expanded+1, g.round+1
	x.reset()
}

func (g *Graph) push(s *successor, n node, from *checkpoint, depth int) {
	id := g.Len()
	if depth == len(g.levels) {
		g.levels = append(g.levels, level{first: id})
	}
	g.levels[depth].height = max(g.levels[max(depth-1, 0)].height, g.levels[depth].height, s.height)
	page := id / nodesPerPage
	if page == len(g.pages) {
		g.pages = append(g.pages, make([]node, 0, nodesPerPage))
	}
	n.timeless = s.sum.Timeless
	g.pages[page] = append(g.pages[page], n)
	if len(g.queue) == cap(g.queue) {
		g.makeRoom()
	}
	g.queue = append(g.queue, queued{identity(s.sum), from, depth})
}

// makeRoom moves the queue to the front of its array, or of a larger one if that
// would leave less than a quarter free.
func (g *Graph) makeRoom() {
	n := len(g.queue)
	if 4*n >= 3*len(g.room) {
		g.room = make([]queued, n+n/2+8)
	}
	copy(g.room, g.queue)
	clear(g.room[n:])
	g.queue = g.room[:n]
}

func (g *Graph) node(id int) *node { return &g.pages[id/nodesPerPage][id%nodesPerPage] }

// Path returns the moves from the start to a state. No path to it is shorter.
func (g *Graph) Path(id int) (moves []Move) {
	for ; id > 0; id = int(g.node(id).parent) {
		moves = append(moves, g.moves.list[g.node(id).move])
	}
	slices.Reverse(moves)
	return moves
}

// Clock says what part time had in a search that did not end. It compares the
// deepest two levels, of which the last may be cut short, with those before.
// rising says that they reach a new height, and alone that a sample of their
// states differ from earlier ones in nothing else.
func (g *Graph) Clock() (height uint64, rising, alone bool) {
	recent := max(len(g.levels)-2, 1)
	height = g.levels[len(g.levels)-1].height
	if height == g.levels[recent-1].height {
		return height, false, false
	}
	const samples = 1024
	first, unmatched := g.levels[recent].first, map[uint32]bool{}
	for id := first; id < g.Len(); id += (g.Len()-first)/samples + 1 {
		unmatched[g.node(id).timeless] = true
	}
	for id := first - 1; id >= 0 && len(unmatched) > 0; id-- {
		delete(unmatched, g.node(id).timeless)
	}
	return height, true, len(unmatched) == 0
}
