package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/gamechain-go/gamechain/examples/evm/internal/contracts"
	"github.com/gamechain-go/gamechain/examples/evm/internal/geth"
	"github.com/gamechain-go/gamechain/internal/morrabench"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// turnTime is how long a runner plays before the next takes over. Short turns
// spread a machine's changing load over all of them.
const turnTime = 25 * time.Millisecond

// runner is one way to play a round of Morra.
type runner struct {
	name, title string
	round       func() error
	turns       []float64 // nanoseconds a round, for each turn so far
}

// race times the runners by turns.
type race struct {
	floor, engine, evm, prepared, backend runner
	node                                  *geth.Backend
}

func newRace(ctx context.Context) (*race, error) {
	engine, err := morrabench.NewEngine()
	if err != nil {
		return nil, err
	}
	r := &race{
		floor:    runner{name: "floor", title: "a plain Go struct", round: new(morrabench.Floor).Round},
		engine:   runner{name: "engine", title: "this engine", round: engine.Round},
		evm:      runner{name: "evm", title: "geth's bare EVM"},
		prepared: runner{name: "evm-prepared", title: "the same, with a new access list for each call"},
		backend:  runner{name: "backend", title: "geth's simulated backend"},
	}
	if r.evm.round, err = evmRound(false); err != nil {
		return nil, err
	}
	if r.prepared.round, err = evmRound(true); err != nil {
		return nil, err
	}
	contract, err := contracts.Load("Morra")
	if err != nil {
		return nil, err
	}
	if r.node, err = geth.NewBackend(len(players), fortune.Uint256()); err != nil {
		return nil, err
	}
	if r.backend.round, err = backendRound(ctx, r.node, contract); err != nil {
		return nil, errors.Join(err, r.close())
	}
	return r, nil
}

func (r *race) close() error { return r.node.Close() }

func (r *race) runners() []*runner {
	return []*runner{&r.floor, &r.engine, &r.evm, &r.prepared, &r.backend}
}

// lap gives each runner a turn.
func (r *race) lap() error {
	for _, runner := range r.runners() {
		if err := runner.turn(); err != nil {
			return fmt.Errorf("%s: %w", runner.title, err)
		}
	}
	return nil
}

func (r *runner) turn() error {
	runtime.GC() // so that no runner collects another's garbage
	rounds, start := 0, time.Now()
	// The clock is read after ever larger batches, as it costs as much as a quick round.
	for time.Since(start) < turnTime {
		for range rounds/4 + 1 {
			if err := r.round(); err != nil {
				return err
			}
			rounds++
		}
	}
	r.turns = append(r.turns, float64(time.Since(start))/float64(rounds))
	return nil
}

// nanoseconds is the time for a round in the median turn.
func (r *runner) nanoseconds() float64 { return slices.Sorted(slices.Values(r.turns))[len(r.turns)/2] }

// over is how many times as long as the other this runner takes.
func (r *runner) over(other *runner) float64 { return r.nanoseconds() / other.nanoseconds() }

// speedTable races for about so long, and for at least one lap.
func speedTable(ctx context.Context, duration time.Duration) (_ table, err error) {
	r, err := newRace(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	for end, more := time.Now().Add(duration), true; more; more = time.Now().Before(end) {
		if err := r.lap(); err != nil {
			return nil, err
		}
	}
	t := table{{"played on", "ns a round", "× the struct", "× the engine"}}
	for _, runner := range r.runners() {
		t = append(t, []string{runner.title, figure(runner.nanoseconds()), figure(runner.over(&r.floor)), figure(runner.over(&r.engine))})
	}
	return t, nil
}

// figure writes a number to three digits, or whole if it has more.
func figure(x float64) string {
	if x < 100 {
		return fmt.Sprintf("%.3g", x)
	}
	return pretty.Count(uint64(math.Round(x)))
}
