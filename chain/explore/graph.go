package explore

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// graph is the states that Exhaust has seen, numbered in the order found.
type graph struct {
	pages [][]node // pages, since doubling one slice would double the peak memory
	size  int
	// seen is a hash table with linear probing. Fingerprints are hashes already,
	// and in a search a Go map costs as much as the transactions do.
	seen [][3]uint64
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

func newGraph() *graph { return &graph{seen: make([][3]uint64, 64), pages: [][]node{nil}} }

func (g *graph) len() int { return g.size }

func (g *graph) at(id int) *node { return &g.pages[id/pageSize][id%pageSize] }

// taken marks a place in the table. A fingerprint's last number never has that bit.
const taken = 1 << 63

// place returns where a fingerprint is in the table, or else where it would go.
func (g *graph) place(key *[3]uint64) *[3]uint64 {
	last := uint64(len(g.seen) - 1)
	for i := key[0] * 0x9e3779b97f4a7c15 >> bits.LeadingZeros64(last); ; i = (i + 1) & last {
		if p := &g.seen[i]; p[2] == 0 || p[0] == key[0] && p[1] == key[1] && p[2] == key[2]|taken {
			return p
		}
	}
}

func (g *graph) has(f *probe.Fingerprint) bool { return g.place(&f.Exact)[2] != 0 }

func (g *graph) mark(key *[3]uint64) { *g.place(key) = [3]uint64{key[0], key[1], key[2] | taken} }

func (g *graph) add(f *probe.Fingerprint, n *node) {
	if old := g.seen; 2*g.size >= len(old) {
		g.seen = make([][3]uint64, 2*len(old))
		for i := range old {
			if old[i][2] != 0 {
				g.mark(&old[i])
			}
		}
	}
	g.mark(&f.Exact)
	page := g.size / pageSize
	if page == len(g.pages) {
		g.pages = append(g.pages, make([]node, 0, pageSize))
	}
	n.timeless = f.Timeless
	g.pages[page], g.size = append(g.pages[page], *n), g.size+1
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
