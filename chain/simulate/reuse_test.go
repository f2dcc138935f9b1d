package simulate_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/fault/faulttest"
	"github.com/gamechain-go/gamechain/chain/simulate"
)

type (
	Put   struct{ Key, Value uint8 }
	Note  struct{ Text string }
	Claim struct{ Wide bool }
)

var (
	items  = chain.NewMap[uint8, uint8]("items")
	notes  = chain.NewVar[[]string]("notes")
	narrow = chain.NewVar[uint8]("either")
	wide   = chain.NewVar[uint64]("either")
)

func shelf(declared ...chain.Handle) chain.Program {
	return chain.NewProgram("shelf", chain.Stores(declared...),
		chain.OnMessage(func(ctx *chain.Context, m Put) error {
			if items.Set(ctx, m.Key, m.Value); m.Value == 0 {
				items.Delete(ctx, m.Key)
			}
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Note) error {
			notes.Set(ctx, append(notes.Get(ctx), fmt.Sprint(m.Text, ctx.Random(100))))
			return nil
		}),
		// Whichever comes second in a game panics, so a name claimed in an earlier game would show.
		chain.OnMessage(func(ctx *chain.Context, m Claim) error {
			if m.Wide {
				wide.Get(ctx)
			} else {
				narrow.Get(ctx)
			}
			return nil
		}),
	)
}

// busy plays a few random steps of every kind, and names the final state as its outcome.
func busy(t *testing.T, accounts int) simulate.Simulation {
	c := chain.New()
	alice := c.NewAccount("alice", chain.Ether(10))
	for i := range accounts {
		c.NewAccount(fmt.Sprint("extra ", i), chain.Wei(1))
	}
	deploy := func(p chain.Program, init any) chain.Address {
		address, err := c.Deploy(alice, p, init)
		if err != nil {
			t.Fatal(err)
		}
		return address
	}
	shelves := []chain.Address{deploy(shelf(), nil), deploy(shelf(items, notes), nil), deploy(shelf(items, notes), nil)}
	scripted := deploy(faulttest.Program("scripted"), faulttest.Script("timer(gas)"))
	for _, msg := range []any{Put{1, 1}, Note{"first"}} {
		_, _ = c.Send(chain.Tx{From: alice, To: shelves[2], Msg: msg})
	}
	outside := c.Snapshot()
	scripts := []faulttest.Script{"timer(refuse)", "try(invoke(panic))", "deploy(gas)", "send(panic) gas", "refuse", "timer(timer(gas))"}

	return simulate.Simulation{Start: c, Players: []chain.Address{alice, shelves[0]}, Play: func(g *simulate.Game) (string, error) {
		c, r, saved := g.Chain, g.Rand, outside
		for range r.IntN(6) {
			tx := chain.Tx{From: alice, To: shelves[r.IntN(3)]}
			switch n := r.IntN(30); {
			case n < 9:
				tx.Msg, tx.Value = Put{uint8(r.IntN(3)), uint8(r.IntN(3))}, chain.Wei(r.Uint64N(2))
			case n < 16:
				tx.Msg = Note{"n"}
			case n < 19:
				tx.Msg = Claim{r.IntN(2) == 0}
			case n < 23:
				tx.To, tx.Msg = scripted, scripts[r.IntN(len(scripts))]
			default:
				otherChange(c, r, &saved)
				continue
			}
			_, _ = chain.Call[any](c, tx)
		}
		if r.IntN(2) == 0 { // hashing leaves caches in the state, so half the games do without
			return c.StateHash().String(), nil
		}
		text := fmt.Sprint(c.Accounts(), c.Pending(), c.Height())
		for _, address := range shelves {
			slots, _ := c.Storage(address)
			text += fmt.Sprint(slots)
		}
		return text, nil
	}}
}

func otherChange(c *chain.Chain, r *rand.Rand, saved *chain.Snapshot) {
	switch r.IntN(7) {
	case 0:
		*saved = c.Snapshot()
	case 1:
		c.Revert(*saved)
	case 2:
		c.Mint(chain.Address{byte(r.IntN(3))}, chain.Wei(1))
	case 3:
		c.Fork().Advance(1)
	default:
		c.Advance(1)
	}
}

func TestReuseChangesNoResult(t *testing.T) {
	for _, accounts := range []int{0, 20, 60} {
		s := busy(t, accounts)
		before := s.Start.StateHash()
		want := exact(t, s, simulate.Options{Games: 1500, Workers: 2})
		equal(t, want, exact(t, s, simulate.Options{Games: 1500, Workers: 2, Reuse: true}))
		if len(want.Outcomes) < 500 || want.Faults < 50 || s.Start.StateHash() != before {
			t.Errorf("there are only %d outcomes and %d faults, or the start has changed", len(want.Outcomes), want.Faults)
		}
	}
}

func TestKeptChainStaysUsableFromAnyGoroutine(t *testing.T) {
	s, opts := guessing(), simulate.Options{Games: 300, Workers: 1}
	want := exact(t, s, opts)

	var group sync.WaitGroup
	var previous *chain.Chain
	kept := map[*chain.Chain]chain.Amount{}
	play, bet := s.Play, chain.Tx{From: s.Players[0], To: s.Players[1], Msg: Guess{-1}, Value: chain.Ether(1)}
	s.Play = func(g *simulate.Game) (string, error) {
		outcome, err := play(g)
		kept[g.Chain] = g.Chain.Balance(bet.To)
		if old := previous; old != nil { // its game is over, since this run has one worker
			group.Go(func() { _, _ = old.Send(bet) })
		}
		previous = g.Chain
		return outcome, err
	}
	equal(t, want, exact(t, s, opts))
	group.Wait()
	_, _ = previous.Send(bet)
	equal(t, 300, len(kept))
	for c, before := range kept {
		_, err := c.Send(bet)
		equal(t, []any{nil, before.Add(chain.Ether(2))}, []any{err, c.Balance(bet.To)})
	}
}

func TestChainKeptUnderReuseFailsLoudly(t *testing.T) {
	s := guessing()
	var kept []*chain.Chain
	s.Play = func(g *simulate.Game) (string, error) {
		kept = append(kept, g.Chain)
		return kept[0].Balance(s.Players[0]).String(), nil
	}
	_, err := simulate.Run(t.Context(), s, simulate.Options{Games: 5, Workers: 1, Reuse: true})
	wantError(t, err, "game 1 of seed 0: the strategy panicked: chain: this Chain was kept after its game")

	for _, c := range kept { // the last game's too
		for _, use := range []func(){
			func() { c.Height() }, func() { c.Fork() }, func() { c.Advance(1) }, func() { c.AdvanceTime(1) }, func() { c.StateHash() },
			func() { c.Name(s.Players[0]) }, func() { _, _ = c.Send(chain.Tx{}) }, func() { _, _ = chain.Ask[int](c, s.Players[1], 1) },
		} {
			func() {
				defer func() { wantText(t, fmt.Sprint(recover()), "kept after its game") }()
				use()
			}()
		}
	}
}

func TestForksSnapshotsAndReceiptsOutliveAReusedChain(t *testing.T) {
	s := busy(t, 0)
	play := s.Play
	var checks []func()
	s.Play = func(g *simulate.Game) (string, error) {
		var ops []chain.Op
		var told strings.Builder
		stop := g.Chain.Observe(func(op chain.Op) { ops = append(ops, op); fmt.Fprint(&told, op.Receipts) })
		outcome, err := play(g)
		checks = append(checks, func() {
			stop()
			var now strings.Builder
			for _, op := range ops {
				fmt.Fprint(&now, op.Receipts)
			}
			equal(t, told.String(), now.String())
		})
		if g.Number%3 == 0 {
			fork, snapshot, hash, count := g.Chain.Fork(), g.Chain.Snapshot(), g.Chain.StateHash(), len(ops)
			checks = append(checks, func() {
				other := chain.New()
				other.Revert(snapshot)
				equal(t, []any{hash, hash, count}, []any{fork.StateHash(), other.StateHash(), len(ops)})
			})
		}
		return outcome, err
	}
	exact(t, s, simulate.Options{Games: 200, Workers: 1, Reuse: true})
	for _, check := range checks {
		check()
	}
}

func TestSnapshotsThatAStrategyDropsAreFreed(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	s := guessing()
	play := s.Play
	s.Play = func(g *simulate.Game) (string, error) {
		before := heap()
		for range 10_000 { // if they were kept, these would take over 5 MB
			g.Chain.Mint(s.Players[0], chain.Ether(1))
			tried := g.Chain.Snapshot()
			_, _ = play(g)
			g.Chain.Revert(tried)
		}
		return fmt.Sprint(heap()-before < 500_000), nil
	}
	r := exact(t, s, simulate.Options{Games: 1})
	equal(t, []any{map[string]uint64{"true": 1}, simulate.Total{}}, []any{r.Outcomes, r.Gas})
}

func TestFaultsAreCountedAsInReceipts(t *testing.T) {
	c := chain.New()
	alice := c.NewAccount("alice", chain.Ether(1))
	p, _ := c.Deploy(alice, faulttest.Program("p"), faulttest.Script(""))
	for script, want := range map[faulttest.Script]uint64{
		"refuse": 0, "try(invoke(refuse))": 0, "send(refuse)": 0, "panic": 1, "invoke(invoke(panic))": 1, "try(read) send(panic)": 2, "timer(refuse)": 1,
	} {
		r := exact(t, simulate.Simulation{Start: c, Play: func(g *simulate.Game) (string, error) {
			tx := chain.Tx{From: alice, To: p, Msg: script}
			_, _ = g.Chain.Simulate(tx)
			_, _ = g.Chain.Send(tx)
			_, _ = chain.Call[any](g.Chain, tx)
			g.Chain.Advance(1)
			return "", nil
		}}, simulate.Options{Games: 1})
		if r.Faults != 2*want {
			t.Errorf("%s, sent twice, has %d faults", script, r.Faults)
		}
	}
}
