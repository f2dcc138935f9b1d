package explore

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/probe"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

const (
	statesPerBatch = 512
	// mostFound ends a batch whose states have very many successors.
	mostFound = 1 << 15
)

// Exhaust visits every state that the model can reach, breadth first, so each
// path in its report is as short as any. It branches on every result of every
// draw, up to 65,536 results for one action. It samples a wider draw, and then
// the search is not Complete.
//
// If the context ends, Exhaust returns what it has with the context's error. A
// model that panics or ends its goroutine is an error too.
func Exhaust(ctx context.Context, m Model, opts ...Option) (Report, error) {
	s, err := newSearch(ctx, m, math.MaxInt, opts)
	if err != nil {
		return Report{}, err
	}
	e := &exhaust{search: s, graph: newGraph()}
	e.graph.add(new(probe.StatesOf(s.start).Fingerprint()), &node{parent: -1, height: s.start.Height()})
	e.waiting = []chain.Snapshot{s.origin}
	drive(e.advance)

	limit := e.limit
	switch {
	case e.err != nil:
		limit = "it was stopped" + e.graph.timeHint()
	case limit != "":
		limit += e.graph.timeHint()
	case e.sampled:
		limit = "a draw was too wide to enumerate, and was sampled"
	}
	return s.report(e.graph.len(), limit), e.err
}

type exhaust struct {
	*search
	graph *graph
	// waiting holds the parent of each state that has yet to be expanded; the
	// first of those has the number expanded. A state is rebuilt from its parent
	// in its turn, so the widest level of the search needs no snapshots.
	waiting    []chain.Snapshot
	expanded   int
	expansions []expansion // of the last batch
	found      atomic.Int64

	limit   string // the limit that was hit; after it states are checked but not expanded
	sampled bool
	err     error
}

// expansion is the job of checking a state, and trying every action in it.
type expansion struct {
	job
	successors []successor    // those not known before the batch
	state      chain.Snapshot // if there are any
	sampled    bool
}

type successor struct {
	fingerprint probe.Fingerprint
	node        node
}

// advance takes the results of the last batch, and runs the next.
func (e *exhaust) advance() bool {
	for i := range e.expansions {
		x, wasLimited := &e.expansions[i], e.limit != ""
		if e.stale(&x.job) {
			break
		}
		if x.crash != nil {
			e.err = e.crashError(x.crash, e.graph.path(e.expanded))
			return false
		}
		if e.take(x); e.limit != "" && !wasLimited {
			break
		}
	}
	e.trust()
	if len(e.waiting) == 0 {
		return false
	}
	if e.err = e.ctx.Err(); e.err != nil {
		return false
	}

	n := min(len(e.waiting), statesPerBatch)
	e.expansions = e.expansions[:cap(e.expansions)]
	e.expansions = append(e.expansions, make([]expansion, max(n-len(e.expansions), 0))...)[:n]
	for i := range e.expansions {
		e.expansions[i].reset()
	}
	e.found.Store(0)
	e.runBatch(n, func(i int) *job { return &e.expansions[i].job }, e.expand)
	return true
}

// take adds the expansion of the first waiting state to the search.
func (e *exhaust) take(x *expansion) {
	id := e.expanded
	deepest := e.graph.at(id).depth >= e.maxDepth
	tooDeep := deepest && len(x.successors) > 0
	for _, f := range x.found {
		switch {
		case e.outcomes[f.check].finding.settles():
		case deepest && len(f.moves) > 0:
			tooDeep = true
		default:
			e.outcomes[f.check] = outcome{f.finding, append(e.graph.path(id), f.moves...), e.again()}
		}
	}
	if tooDeep {
		e.limit = fmt.Sprintf("it reached the depth limit of %d (WithMaxDepth)", e.maxDepth)
	}
	for i := 0; i < len(x.successors) && e.limit == ""; i++ {
		switch next := &x.successors[i]; {
		case e.graph.has(&next.fingerprint):
		case e.graph.len() == e.maxStates:
			e.limit = "it reached the limit of " + pretty.Plural(uint64(e.maxStates), "state") + " (WithMaxStates)"
		default:
			e.graph.add(&next.fingerprint, &next.node)
			e.waiting = append(e.waiting, x.state)
		}
	}
	if cap(x.successors) > mostFound/statesPerBatch {
		x.successors = nil // each job of a batch must not keep the room that one once needed
	}
	e.tallies.add(x.tallies)
	e.sampled = e.sampled || x.sampled
	e.waiting[0], x.state = chain.Snapshot{}, chain.Snapshot{}
	e.waiting, e.expanded = e.waiting[1:], id+1
}

func (e *exhaust) again() string {
	if e.seed != 0 {
		return fmt.Sprintf("explore.Exhaust with explore.WithSeed(%d)", e.seed)
	}
	return "explore.Exhaust, which needs no seed"
}

// expand is job i of a batch. It runs beside others, and only reads the graph.
func (e *exhaust) expand(j *judge, i int) bool {
	if i > 0 && e.found.Load() > mostFound || e.ctx.Err() != nil {
		return false
	}
	x, id := &e.expansions[i], e.expanded+i
	x.successors, x.sampled = x.successors[:0], false
	if j.goTo(e.waiting[i]); id > 0 {
		j.retake(&e.graph.at(id).move)
	}
	for _, check := range e.ofStates {
		if e.wants(check, id, &x.job) {
			if f := j.state(check); f != nothing {
				e.note(id, &x.job, found{check: check, finding: f})
			}
		}
	}
	if e.limit == "" {
		e.tryAll(j, x, id)
	}
	x.done = e.ctx.Err() == nil
	return x.done
}

// tryAll tries every outcome of every action in state id.
func (e *exhaust) tryAll(j *judge, x *expansion, id int) {
	actions, leastHashed := j.offered(e.actions), math.MaxInt
	for a := range actions {
		j.odometer.start(e.seed ^ uint64(id)<<20 ^ uint64(a))
		for more := true; more && e.ctx.Err() == nil; more = j.odometer.next() {
			if e.needsBefore || !actions[a].sends {
				here := j.pin()
				if e.judge(j, x, id, j.take(&actions[a], &j.odometer)) {
					e.reach(j, x, id, new(j.states.Fingerprint()))
				}
				j.goTo(here)
			} else if e.judge(j, x, id, j.try(&actions[a], &j.odometer)) {
				e.reach(j, x, id, &j.tried)
				// Each try hashes again what earlier ones touched, until that is frozen.
				if leastHashed = min(leastHashed, j.tried.Hashed); j.tried.Hashed > leastHashed+3 {
					j.freeze()
				}
			}
		}
		x.sampled = x.sampled || j.odometer.sampled
	}
	if len(x.successors) > 0 {
		x.state = j.pin()
	}
	if len(x.successors) > mostFound/statesPerBatch {
		e.found.Add(int64(len(x.successors)))
	}
}

// judge counts and checks the last action, and passes on whether it was accepted.
func (e *exhaust) judge(j *judge, x *expansion, id int, accepted bool) bool {
	x.tallies[x.tallies.index(kindOf(&j.latest.action))].count(accepted, j.receipts)
	for _, check := range e.ofStep {
		if e.wants(check, id, &x.job) && j.step(check) == witness {
			e.note(id, &x.job, found{check, witness, []move{j.last()}})
		}
	}
	return accepted
}

// reach notes the state that the last action led to, if it is new.
func (e *exhaust) reach(j *judge, x *expansion, id int, f *probe.Fingerprint) {
	if e.graph.has(f) {
		return
	}
	x.successors = slices.Grow(x.successors, 1)[:len(x.successors)+1]
	next := &x.successors[len(x.successors)-1] // filled in place, since it is large
	next.fingerprint, next.node.move = *f, j.last()
	next.node.parent, next.node.depth, next.node.height = id, e.graph.at(id).depth+1, j.chain.Height()
}
