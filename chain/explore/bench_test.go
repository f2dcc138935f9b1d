package explore_test

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/explore"
)

// Turn turns one wheel of a lock by one notch.
type Turn struct{ Wheel uint8 }

// lock has notches^wheels states, and every action in it is accepted and
// changes the state. Its handler does next to nothing, so that what a search
// adds to a Send shows in full.
func lock(wheels, notches uint8) (explore.Model, []chain.Tx) {
	setting := chain.NewVar[[32]uint8]("setting")
	g := deploy(chain.OnMessage(func(ctx *chain.Context, m Turn) error {
		s := setting.Get(ctx)
		s[m.Wheel] = (s[m.Wheel] + 1) % notches
		setting.Set(ctx, s)
		return nil
	}))
	var txs []chain.Tx
	var actions []explore.Action
	for wheel := range wheels {
		txs = append(txs, chain.Tx{From: alice, To: g.address, Msg: Turn{wheel}})
		actions = append(actions, explore.Send(txs[wheel]))
	}
	return explore.Model{
		Start:   g.start,
		Actions: func(*chain.Chain) []explore.Action { return actions },
		Checks:  []explore.Check{explore.Always("no money moves", func(c *chain.Chain) bool { return c.Balance(alice) == two })},
	}, txs
}

func transitions(r explore.Report) (n int) {
	for _, c := range r.Counts {
		n += c.Tried
	}
	return n
}

// BenchmarkTransition reports what one worker takes for a transition, in Sends
// of the same messages.
func BenchmarkTransition(b *testing.B) {
	m, txs := lock(4, 12)
	for _, name := range []string{"Exhaust", "Fuzz"} {
		b.Run(name, func(b *testing.B) {
			var searching, sending time.Duration
			total, c := 0, m.Start.Fork()
			for b.Loop() {
				began := time.Now()
				n := transitions(searches[name].must(b, m, explore.WithWorkers(1)))
				searching, total, began = searching+time.Since(began), total+n, time.Now()
				for i := range n {
					if _, err := c.Send(txs[i%len(txs)]); err != nil {
						b.Fatal(err)
					}
				}
				sending += time.Since(began)
			}
			b.ReportMetric(float64(searching)/float64(total), "ns/op")
			b.ReportMetric(float64(searching)/float64(sending), "x-send")
		})
	}
}

// BenchmarkMillionStates reports the most memory that the process ever took
// from the system, so run it by itself.
func BenchmarkMillionStates(b *testing.B) {
	m, _ := lock(6, 10)
	debug.FreeOSMemory()
	for b.Loop() {
		if r := exhaust(b, m); r.States != 1_000_000 || r.Proved() != nil {
			b.Fatal(r)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.Sys)/(1<<20), "MiB")
}

// BenchmarkWaits searches a counter that may also wait, with a timer that each turn
// sets anew. It reports the time for a transition, of which half are waits.
func BenchmarkWaits(b *testing.B) {
	g := deploy(on[Spin](func(ctx *chain.Context, s *State) error {
		s.Count = (s.Count + 1) % 40
		return ctx.Send(chain.Message{To: ctx.Self(), Msg: Expire{}, Delay: 3, GasLimit: 100_000, Key: "expire"})
	}), on[Expire](func(_ *chain.Context, s *State) error {
		s.Open = !s.Open
		return nil
	}))
	actions := []explore.Action{g.send(alice, Spin{}), explore.Wait(1)}
	perTransition(b, explore.Model{Start: g.start, Actions: func(c *chain.Chain) []explore.Action {
		if c.Height() < 100 {
			return actions
		}
		return actions[:1]
	}})
}

// BenchmarkEveryStep is the lock with a check of each transition.
func BenchmarkEveryStep(b *testing.B) {
	m, _ := lock(4, 12)
	m.Checks = []explore.Check{explore.EveryStep("no money moves", func(before, after *chain.Chain, _ []chain.Receipt) bool {
		return before.Balance(alice) == after.Balance(alice)
	})}
	perTransition(b, m)
}

func perTransition(b *testing.B, m explore.Model) {
	total := 0
	for b.Loop() {
		r := exhaust(b, m, explore.WithWorkers(1))
		if total += transitions(r); r.Proved() != nil {
			b.Fatal(r)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(total), "ns/op")
}
