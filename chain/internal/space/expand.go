package space

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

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

// Expand tries every result of every action in the state being visited, and
// fills in x. It calls observe after each try, while the runner is in the state
// that the try led to. isNew says that neither the graph nor this walker has seen
// that state. If observe returns false, Expand stops there and returns false.
func (w *Walker) Expand(x *Expansion, actions Actions, observe func(o *Outcome, isNew bool) bool) bool {
	g, r := w.graph, w.runner
	if x.reset(); g.limit != NoLimit {
		return true
	}
	if w.pending = w.pending[:0]; w.round != g.round {
		w.round = g.round
		w.found.Clear()
		w.repeats.reset()
	}
	id, depth, list := g.expanded+w.place, r.Depth(), r.Offered(actions)
	for i := range list {
		a := &list[i]
		w.dice.Start(g.seed ^ uint64(id)<<20 ^ uint64(i))
		for more := true; more; more = w.dice.Next() {
			if r.Stopped() {
				return false
			}
			o := w.try(x, a)
			if o == nil {
				continue
			}
			w.lookUp(x)
			if r.Stopped() || !observe(o, o.Accepted && w.reach(x, r.tracker.Fingerprint(), a, o.Draws)) {
				return false
			}
			r.Rewind(depth)
		}
		x.sampled = x.sampled || w.dice.Sampled()
	}
	if w.lookUp(x); len(x.successors) > 0 && w.wantsCheckpoint() {
		x.saved = r.Save()
	}
	return true
}

// try takes an action with the next result of its draws, and returns the outcome.
// For a simple transaction it does all that is needed, undoes it, and returns nil.
func (w *Walker) try(x *Expansion, a *Action) *Outcome {
	r, t := w.runner, &w.trial
	if w.Simple == nil || !a.Sends || slices.Contains(w.complex, plain.IDOf(a.Tx.Msg)) {
		return r.Apply(a, &w.dice)
	}
	draws := r.try(&a.Tx, &w.dice, t)
	if !t.Simple {
		w.complex = append(w.complex, plain.IDOf(a.Tx.Msg))
		return r.Replay(&Move{*a, draws})
	}
	w.repeats.record(w.Simple, &a.Tx, t.Code, t.Err)
	switch {
	case t.Err != nil || identity(t.Fingerprint) == w.graph.queue[w.place].fingerprint:
	case len(draws) > 0:
		w.lookUp(x)
		w.reach(x, t.Fingerprint, a, draws)
	case !w.found.Has(identity(t.Fingerprint)):
		w.pending = append(w.pending, candidate{t.Fingerprint, a})
	}
	return nil
}

// candidate is the state that a simple transaction with no draws leads to.
type candidate struct {
	sum    probe.Fingerprint
	action *Action
}

// lookUp adds the pending states to an expansion if they are new. Looking them up
// together lets their cache misses overlap.
func (w *Walker) lookUp(x *Expansion) {
	if len(w.pending) == 0 {
		return
	}
	for i := range w.pending {
		w.touched += w.graph.seen.touch(identity(w.pending[i].sum))
	}
	for i := range w.pending {
		w.reach(x, w.pending[i].sum, w.pending[i].action, nil)
	}
	w.pending = w.pending[:0]
}

// reach adds a state to an expansion if it is new, and says whether it is.
func (w *Walker) reach(x *Expansion, sum probe.Fingerprint, a *Action, draws []int) bool {
	g, f := w.graph, identity(sum)
	// One state more than the graph has room for is enough to show the limit.
	if len(x.successors) > g.maxStates-g.Len() || g.seen.Has(f) || !w.found.Add(f) {
		return false
	}
	x.successors = append(x.successors, successor{sum, Move{*a, draws}.Clone(), w.height + a.Blocks})
	return true
}
