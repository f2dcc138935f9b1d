package space

import "github.com/gamechain-go/gamechain/chain"

// State is a saved state. Any runner can restore it, on any goroutine.
type State struct{ snapshot chain.Snapshot }

// Snapshot returns the state as a chain's snapshot.
func (s State) Snapshot() chain.Snapshot { return s.snapshot }

// waypoint is a state on a runner's path.
type waypoint struct {
	action Action // the one that led here
	drawn  int    // the number of draws made on the way from the start of the path
	saved  State  // the zero value unless Save was called here
}

// Save returns the present state. The path stays as it is.
func (r *Runner) Save() State {
	r.adopt()
	here := &r.path[len(r.path)-1]
	if here.saved == (State{}) {
		here.saved = State{r.Chain.Snapshot()}
	}
	return here.saved
}

// Restore goes to a saved state, and starts a new path there.
func (r *Runner) Restore(s State) {
	if s == r.path[0].saved && r.guard.Changes() == r.changes {
		r.Rewind(0)
		return
	}
	r.Chain.Revert(s.snapshot)
	clear(r.path)
	r.path, r.draws = append(r.path[:0], waypoint{saved: s}), r.draws[:0]
	r.changes = r.guard.Changes()
}

// Depth returns the number of moves on the path.
func (r *Runner) Depth() int {
	r.adopt()
	return len(r.path) - 1
}

// Path returns a copy of the moves since the last Restore.
func (r *Runner) Path() []Move {
	moves := make([]Move, len(r.path)-1)
	for i := range moves {
		moves[i] = r.move(i + 1).Clone()
	}
	return moves
}

// move returns the move that led to path[n].
func (r *Runner) move(n int) Move {
	return Move{r.path[n].action, r.draws[r.path[n-1].drawn:r.path[n].drawn]}
}

// Rewind goes back to the state after the first so many moves of the path. It
// is the quickest way to try several actions in one state.
func (r *Runner) Rewind(depth int) {
	if depth != len(r.path)-1 || r.guard.Changes() != r.changes {
		r.rebuild(depth)
		r.Save()
	}
}

// rebuild goes to a point of the path from the last saved state before it. It
// leaves the runner's outcome alone.
func (r *Runner) rebuild(depth int) {
	from := depth
	for r.path[from].saved == (State{}) {
		from--
	}
	var moves []Move
	for n := from + 1; n <= depth; n++ {
		moves = append(moves, r.move(n))
	}
	r.Chain.Revert(r.path[from].saved.snapshot)
	clear(r.path[from+1:])
	r.path, r.draws = r.path[:from+1], r.draws[:r.path[from].drawn]
	r.changes = r.guard.Changes()
	for i := range moves {
		r.run(&moves[i].Action, &Script{Draws: moves[i].Draws}, new(Outcome), new([1]chain.Receipt))
	}
}

// adopt starts a new path if the caller has changed the chain directly.
func (r *Runner) adopt() {
	if r.guard.Changes() != r.changes {
		r.startPath()
	}
}

func (r *Runner) startPath() {
	clear(r.path)
	r.path, r.draws = append(r.path[:0], waypoint{saved: State{r.Chain.Snapshot()}}), r.draws[:0]
	r.changes = r.guard.Changes()
}
