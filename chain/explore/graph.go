package explore

import (
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// graph is the states that Exhaust has seen, numbered in the order found.
type graph struct {
	seen  map[[3]uint64]struct{}
	pages [][]node // pages, since doubling one slice would double the peak memory
}

const pageSize = 4096

// node is a state, as the move that first reached it.
type node struct {
	move     move
	parent   int // -1 for the start
	depth    int
	height   uint64
	timeless uint64
}

func newGraph() *graph { return &graph{seen: map[[3]uint64]struct{}{}, pages: [][]node{nil}} }

func (g *graph) len() int { return len(g.seen) }

func (g *graph) at(id int) *node { return &g.pages[id/pageSize][id%pageSize] }

func (g *graph) has(f probe.Fingerprint) bool {
	_, seen := g.seen[f.Exact]
	return seen
}

func (g *graph) add(f probe.Fingerprint, n node) {
	page := g.len() / pageSize
	if page == len(g.pages) {
		g.pages = append(g.pages, make([]node, 0, pageSize))
	}
	n.timeless = f.Timeless
	g.pages[page], g.seen[f.Exact] = append(g.pages[page], n), struct{}{}
}

// path returns the moves from the start to a state.
func (g *graph) path(id int) (moves []move) {
	for n := g.at(id); n.parent >= 0; n = g.at(n.parent) {
		moves = append(moves, n.move)
	}
	slices.Reverse(moves)
	return moves
}

// timeHint says what part time had in a search that hit a limit, if any. It
// compares the deepest two levels, of which the last may be cut short, with
// those before.
func (g *graph) timeHint() string {
	recent := max(g.at(g.len()-1).depth-1, 1)
	earlier := map[uint64]bool{}
	var heightBefore, heightNow uint64
	onlyTime := true
	for id := range g.len() {
		if n := g.at(id); n.depth < recent {
			earlier[n.timeless], heightBefore = true, max(heightBefore, n.height)
		} else {
			onlyTime, heightNow = onlyTime && earlier[n.timeless], max(heightNow, n.height)
		}
	}
	const cure = "offer Wait only up to some height"
	switch {
	case heightNow <= heightBefore:
		return ""
	case onlyTime:
		return "; time alone kept it going, since the last states differ from earlier ones only in their height: " + cure
	}
	return fmt.Sprintf("; the height was still rising, at %d: if nothing bounds it, %s", heightNow, cure)
}
