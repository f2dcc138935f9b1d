package explore_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/explore"
)

// The tests here are about which states Exhaust tells apart, and about its limits.

// offering returns a model in which alice may always send each message.
func (g table) offering(messages []any, checks ...explore.Check) explore.Model {
	var actions []explore.Action
	for _, msg := range messages {
		actions = append(actions, g.send(alice, msg))
	}
	return explore.Model{Start: g.start, Checks: checks, Actions: func(*chain.Chain) []explore.Action { return actions }}
}

func handle[M any](f func(ctx *chain.Context) error) chain.Route {
	return chain.OnMessage(func(ctx *chain.Context, _ M) error { return f(ctx) })
}

func reading[M, T any](v chain.Var[T]) chain.Route {
	return handle[M](func(ctx *chain.Context) error { v.Get(ctx); return nil })
}

func later(ctx *chain.Context, msg any, delay uint64) error {
	return ctx.Send(chain.Message{To: ctx.Self(), Msg: msg, Delay: delay, GasLimit: 200_000, ProgramPays: true})
}

func TestAClaimToANameCountsOnlyIfTheNameHasTwoTypes(t *testing.T) {
	count, money := chain.NewVar[int]("pot"), chain.NewVar[chain.Amount]("pot")
	fill := handle[Close](func(ctx *chain.Context) error { money.Set(ctx, chain.Amount{}); return nil })
	r := exhaust(t, deploy(reading[Open](count), fill).offering([]any{Open{}, Close{}}))
	equal(t, 2, len(r.Results[0].Path))
	contains(t, r.Err().Error(), `uses the name "pot" for both`)

	r = exhaust(t, deploy(reading[Open](chain.NewVar[int]("count")), fill).offering([]any{Open{}, Close{}}))
	equal(t, nil, r.Proved())
	equal(t, 1, r.States)

	// The second type may be known only to a query, or to a way to a goal.
	type GetPot struct{}
	g := deploy(reading[Open](count), chain.OnQuery(func(v *chain.View, _ GetPot) (chain.Amount, error) { return money.Get(v), nil }))
	equal(t, explore.Broken, exhaust(t, g.offering([]any{Open{}}, explore.Always("the pot can be read", func(c *chain.Chain) bool {
		_, err := c.Query(g.address, GetPot{})
		return err == nil
	}))).Results[0].Verdict)
	g = deploy(reading[Open](count), on[Close](func(ctx *chain.Context, s *State) error { money.Get(ctx); s.Count = 1; return nil }))
	closing := explore.Recoverable("it can be closed", g.at(1), g.offering([]any{Close{}}).Actions, 1)
	equal(t, explore.Broken, exhaust(t, g.offering([]any{Open{}}, closing)).Results[0].Verdict)
}

func TestTimersWhoseTypesPrintAlikeAreToldApart(t *testing.T) {
	var harmless any
	var ignore chain.Route
	{
		type Payday struct{}
		harmless, ignore = Payday{}, handle[Payday](func(*chain.Context) error { return nil })
	}
	type Payday struct{}
	g := deploy(ignore, handle[Payday](func(ctx *chain.Context) error { return ctx.Transfer(bob, ctx.Balance()) }),
		on[Spin](func(ctx *chain.Context, s *State) error {
			if s.Open {
				return errRefused
			}
			s.Open = true
			return later(ctx, []any{harmless, Payday{}}[ctx.Random(2)], 1)
		}))
	g.start.Mint(g.address, one)
	equal(t, explore.Broken, exhaust(t, g.model(1, []any{Spin{}}, nobodyGains)).Results[0].Verdict)
}

func TestStoredTypesThatPrintAlikeAreToldApart(t *testing.T) {
	setters := func() (first, second func(*chain.Context)) {
		{
			type Pot struct{ N int }
			v := chain.NewVar[Pot]("pot")
			first = func(ctx *chain.Context) { v.Set(ctx, Pot{1}) }
		}
		type Pot struct{ N int }
		v := chain.NewVar[Pot]("pot")
		return first, func(ctx *chain.Context) { v.Set(ctx, Pot{1}) }
	}
	first, second := setters()
	g := deploy(handle[Open](func(ctx *chain.Context) error { first(ctx); return nil }), handle[Close](func(ctx *chain.Context) error { second(ctx); return nil }))
	equal(t, 3, exhaust(t, g.offering([]any{Open{}, Close{}})).States)
}

// Pick sets the count, once.
type Pick struct{ N int }

func TestADepthLimitThatCutsNothingOffLeavesTheSearchComplete(t *testing.T) {
	// Every state lies within two steps. The first pick leads on to a state that is
	// open, and both that and the last pick lead to one that is closed.
	closed := State{Deadline: 1}
	g := deploy(chain.OnMessage(func(ctx *chain.Context, m Pick) error {
		stored.Set(ctx, State{Count: m.N})
		return nil
	}), on[Open](func(_ *chain.Context, s *State) error {
		*s = State{Open: true}
		return nil
	}), on[Close](func(_ *chain.Context, s *State) error {
		*s = closed
		return nil
	}))
	for _, firstMoves := range []int{3, 512, 513, 1030} {
		var picks []any
		for n := range firstMoves {
			picks = append(picks, Pick{n + 1})
		}
		m := explore.Model{Start: g.start, Actions: func(c *chain.Chain) []explore.Action {
			switch s := g.state(c); {
			case s == State{}:
				return g.offering(picks).Actions(c)
			case s.Count == 1:
				return []explore.Action{g.send(alice, Open{})}
			case s.Count == firstMoves || s.Open:
				return []explore.Action{g.send(alice, Close{})}
			}
			return nil
		}}
		for _, workers := range []int{1, 2, 5} {
			want := exhaust(t, m, explore.WithWorkers(workers))
			equal(t, want, exhaust(t, m, explore.WithMaxDepth(2), explore.WithWorkers(workers)))
			equal(t, false, exhaust(t, m, explore.WithMaxDepth(1), explore.WithWorkers(workers)).Complete)
		}
	}
}

// peakHeap returns a predicate that is always true, and that notes the largest live
// heap that it has seen, in bytes. It looks once in so many calls.
func peakHeap(every int64) (explore.Predicate, *atomic.Uint64) {
	var calls atomic.Int64
	var peak atomic.Uint64
	return func(*chain.Chain) bool {
		if calls.Add(1)%every == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			peak.Store(max(peak.Load(), stats.HeapAlloc))
		}
		return true
	}, &peak
}

func TestMemoryFollowsStatesAndNotOutcomes(t *testing.T) {
	look, peak := peakHeap(2 * 65536)
	g := deploy(handle[Pick](func(ctx *chain.Context) error {
		stored.Set(ctx, State{Open: look(nil), Count: ctx.Random(65536) % 2})
		return nil
	}))
	m := g.offering([]any{Pick{1}, Pick{2}})
	bets := m.Actions
	m.Actions = func(c *chain.Chain) []explore.Action {
		if g.state(c).Open {
			return nil
		}
		return bets(c)
	}
	equal(t, 3, exhaust(t, m, explore.WithWorkers(1)).States)
	if peak.Load() == 0 || peak.Load() > 8<<20 { // A successor for each outcome would take 20 MiB.
		t.Errorf("the heap grew to %d bytes", peak.Load())
	}
}

// ticking has a timer that renews itself in each block, and calls tick.
func ticking(t *testing.T, tick func(height uint64) error) table {
	g := deploy(handle[Spin](func(ctx *chain.Context) error { return errors.Join(tick(ctx.Height()), later(ctx, Spin{}, 1)) }))
	if _, err := g.start.Send(chain.Tx{From: alice, To: g.address, Msg: Spin{}}); err != nil {
		t.Fatal(err)
	}
	return g
}

func (g table) waiting(blocks uint64, checks ...explore.Check) explore.Model {
	return explore.Model{Start: g.start, Checks: checks, Actions: func(c *chain.Chain) []explore.Action {
		if c.Height() > 0 {
			return nil
		}
		return []explore.Action{explore.Wait(blocks)}
	}}
}

func TestALongWaitCanBeCancelled(t *testing.T) {
	const last = 10_000
	var cancel context.CancelFunc
	var ticks atomic.Int64
	g := ticking(t, func(height uint64) error {
		if ticks.Add(1); height == last {
			cancel()
		}
		return nil
	})
	forever := g.waiting(1e9)
	idle := func(checks ...explore.Check) explore.Model {
		return explore.Model{Start: g.start, Checks: checks, Actions: g.offering(nil).Actions}
	}
	for _, s := range searches {
		for _, m := range []explore.Model{
			forever,
			idle(explore.Recoverable("", g.at(1), forever.Actions, 1)),
			idle(explore.Always("", func(c *chain.Chain) bool { return len(c.Advance(1e9)) > last })),
		} {
			var ctx context.Context
			ctx, cancel = context.WithCancel(t.Context())
			ticks.Store(0)
			r, err := s(ctx, m, explore.WithWorkers(1))
			if cancel(); !errors.Is(err, context.Canceled) || r.Complete || r.Err() != nil || ticks.Load() != last {
				t.Errorf("got %v after %d ticks, and %v", err, ticks.Load(), r)
			}
		}
	}
}

func TestALongWaitKeepsItsFailureAndLittleElse(t *testing.T) {
	const last = 60_000
	look, peak := peakHeap(last - 1)
	g := ticking(t, func(height uint64) error {
		if look(nil); height == last {
			return errRefused
		}
		return nil
	})
	r := exhaust(t, g.waiting(1e6), explore.WithWorkers(1))
	contains(t, r.Err().Error(), "at block 60,000, game → game: Spin{}\n          fails: refused")
	if peak.Load() == 0 || peak.Load() > 10<<20 { // The receipts alone would take 16 MiB.
		t.Errorf("the heap grew to %d bytes", peak.Load())
	}
}

func TestAHandlerThatKeepsStateOfItsOwnIsAnError(t *testing.T) {
	var calls atomic.Int64
	g := deploy(on[Spin](func(_ *chain.Context, s *State) error {
		if s.Count++; calls.Add(1) > 1 {
			return errRefused
		}
		return nil
	}))
	r, err := explore.Exhaust(t.Context(), g.spins())
	contains(t, errors.Join(err, r.Proved()).Error(), "a handler must depend on the chain alone")
}

// Exhaust counts most transactions by a short cut, which an EveryStep check turns off.
func TestCountsAreTheSameWithAnEveryStepCheck(t *testing.T) {
	g := deploy(on[Pick](func(ctx *chain.Context, s *State) error {
		if s.Count += 1 + ctx.Random(2); s.Count > 300 || ctx.Sender() == bob && s.Count%3 == 0 {
			return fmt.Errorf("not at %d", s.Count)
		}
		s.Open = ctx.Sender() == bob
		return nil
	}), on[Spin](func(_ *chain.Context, s *State) error { return fmt.Errorf("never, and not at %d", s.Count) }))
	actions := []explore.Action{
		g.send(alice, Pick{1}), g.send(bob, Pick{1}), g.send(bob, Pick{2}), g.send(alice, Spin{}), g.send(bob, Expire{}),
		explore.Send(chain.Tx{From: alice, To: bob, Msg: Spin{}}),
		explore.Send(chain.Tx{From: alice, To: g.address, Msg: Pick{1}, Value: chain.Ether(1000)}),
	}
	m := explore.Model{Start: g.start, Actions: func(*chain.Chain) []explore.Action { return actions }}
	slow := m
	slow.Checks = []explore.Check{explore.EveryStep("true", func(_, _ *chain.Chain, _ []chain.Receipt) bool { return true })}
	for _, limit := range []int{100, 1 << 20} {
		want := exhaust(t, slow, explore.WithMaxStates(limit))
		for _, workers := range []int{1, 3} {
			got := exhaust(t, m, explore.WithMaxStates(limit), explore.WithWorkers(workers))
			equal(t, want.Counts, got.Counts)
			equal(t, want.Uncovered, got.Uncovered)
		}
	}
	wide := twoPhase(4, false)
	equal(t, exhaust(t, wide, explore.WithWorkers(1)).Counts, exhaust(t, wide, explore.WithWorkers(3)).Counts)
}
