package chain_test

import (
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
)

// live changes every kind of state, and returns the receipts.
func (w *world) live(name string) []chain.Receipt {
	draw := act(func(ctx *chain.Context) {
		n := ctx.Random(1 << 30)
		counter.Set(ctx, n)
		scores.Set(ctx, n%4, n)
		ctx.Emit(n)
	})
	from := w.NewAccount(name, chain.Ether(1))
	w.deploy(w.program("late"), nil)
	w.steps = w.steps[:min(len(w.steps), 3)]
	if len(w.steps) == 0 {
		w.do(draw, send(w.timer(1, draw)), send(withKey(w.timer(3, draw), "key")))
	}
	return append([]chain.Receipt{w.must(chain.Tx{From: from, To: w.home, Msg: Do{2}, Value: chain.Wei(1)})}, w.Advance(2)...)
}

func TestRevertRestoresEverythingInAnyOrderAnyNumberOfTimes(t *testing.T) {
	w := newWorld(t)
	names := []string{"carol", "dave", "erin"}
	var snapshots []chain.Snapshot
	var pictures []picture
	var futures [][]chain.Receipt
	for _, name := range names {
		snapshots, pictures = append(snapshots, w.Snapshot()), append(pictures, pictureOf(w.Chain))
		futures = append(futures, w.live(name))
	}
	for _, i := range []int{0, 2, 1, 1, 2, 0} {
		w.Revert(snapshots[i])
		same(t, "state", pictureOf(w.Chain), pictures[i])
		same(t, "what follows", w.live(names[i]), futures[i])
	}
}

func TestSnapshotsAreEqualUntilAChange(t *testing.T) {
	for name := range writers(newWorld(t)) {
		w := newWorld(t)
		change := writers(w)[name]
		w.run(setCounter(1))
		first := w.Snapshot()
		for _, read := range readers(w) {
			read()
		}
		same(t, "equal after reading", w.Snapshot() == first, true)
		change()
		want, second := pictureOf(w.Chain), w.Snapshot()
		w.Revert(first)
		w.Revert(second)
		same(t, name, pictureOf(w.Chain), want)
	}
}

func TestRevertTakesAnotherChainsSnapshotAndKeepsPricesAndObservers(t *testing.T) {
	w := newWorld(t, chain.WithSeed(7), chain.WithBlockTime(time.Hour), chain.WithGenesisTime(time.Time{}))
	w.live("carol")
	c := chain.New(chain.WithGasPrice(chain.Wei(5)), chain.WithGasSchedule(oddPrices))
	var told []chain.OpKind
	c.Observe(func(op chain.Op) { told = append(told, op.Kind) })
	c.Revert(w.Snapshot())
	same(t, "state", pictureOf(c), pictureOf(w.Chain))
	same(t, "settings", c.Settings(), chain.Settings{Seed: 7, BlockTime: time.Hour, GasPrice: chain.Wei(5), GasSchedule: oddPrices})
	r, err := c.Send(chain.Tx{From: w.alice, To: w.bob})
	noError(t, err)
	same(t, "fee", r.Fee, chain.Wei(5*oddPrices.Transaction))
	same(t, "told", told, []chain.OpKind{chain.OpRevert, chain.OpSend})
}

func TestForkAndItsOriginDoNotAffectEachOther(t *testing.T) {
	w := newWorld(t, chain.WithSeed(3), chain.WithGasPrice(chain.Gwei(2)), chain.WithGasSchedule(oddPrices))
	w.live("carol")
	before, origin, early, late := pictureOf(w.Chain), w.Chain, w.Fork(), w.Fork()
	same(t, "settings", early.Settings(), w.Settings())

	w.Chain = early
	want := w.live("dave")
	same(t, "the origin", pictureOf(origin), before)
	w.Chain = origin
	same(t, "the origin's future", w.live("dave"), want)
	same(t, "the other fork", pictureOf(late), before)
}

func TestForkMayTakeAnotherSeedPriceOrSchedule(t *testing.T) {
	w := newWorld(t)
	want := w.Settings()
	fork := w.Fork(chain.WithSeed(9), chain.WithGasPrice(chain.Wei(5)), chain.WithGasSchedule(oddPrices))
	same(t, "the origin's settings", w.Settings(), want)
	want.Seed, want.GasPrice, want.GasSchedule = 9, chain.Wei(5), oddPrices
	same(t, "the fork's settings", fork.Settings(), want)
	same(t, "state", pictureOf(fork), pictureOf(w.Chain))
}

func TestForkCannotRewriteThePast(t *testing.T) {
	c := chain.New()
	isError(t, panicOf(func() { c.Fork(chain.WithBlockTime(time.Hour)) }), nil, "block time")
	isError(t, panicOf(func() { c.Fork(chain.WithGenesisTime(time.Time{})) }), nil, "genesis time")
	c.Fork(chain.WithBlockTime(3*time.Second), chain.WithGenesisTime(defaultGenesis))
}

func TestThousandsOfSnapshotsStayApart(t *testing.T) {
	first := chain.New()
	chains, account := []*chain.Chain{first, first.Fork()}, chain.Address{1}
	var snapshots []chain.Snapshot
	for i := range 20_000 { // the two chains take turns with each other's state
		c := chains[i%2]
		if i > 0 {
			c.Revert(snapshots[i-1])
		}
		c.Mint(account, chain.Wei(1))
		snapshots = append(snapshots, c.Snapshot())
	}
	for i, s := range snapshots {
		if first.Revert(s); first.Balance(account) != chain.Wei(uint64(i+1)) {
			t.Fatalf("snapshot %d holds %v", i, first.Balance(account))
		}
	}
}
