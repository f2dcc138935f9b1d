package chain_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

func drawing(bounds ...int) step {
	return act(func(ctx *chain.Context) {
		for _, n := range bounds {
			ctx.Emit(ctx.Random(n))
		}
	})
}

// Recordings hold the results of draws, so these may never change.
func TestRandomIsTheSameInEveryReleaseAndOnEveryPlatform(t *testing.T) {
	draw := drawing(1, 2, 6, 1000, math.MaxInt32)
	for seed, want := range map[uint64][]int{
		0:              {0, 0, 4, 192, 2075501862, 0, 0, 2, 605, 903302302, 0, 1, 3, 308, 1313244371},
		math.MaxUint64: {0, 0, 5, 991, 911105752, 0, 0, 2, 104, 1671442588, 0, 0, 3, 50, 1955698110},
	} {
		w := newWorld(t, chain.WithSeed(seed))
		r := w.run(draw, send(w.child(w.away, draw)), send(w.timer(7, draw)))
		w.run()
		same(t, fmt.Sprint("draws with seed ", seed), chain.Events[int](append([]chain.Receipt{r}, w.Advance(7)...)...), want)
	}
}

// With this bound a quarter of the draws would be unfair, and are drawn again.
func TestRandomRedrawsTheSameWayInEveryRelease(t *testing.T) {
	if math.MaxInt == math.MaxInt32 {
		t.Skip("no int is large enough to make a redraw likely")
	}
	var got []int
	newWorld(t).run(repeat(12, act(func(ctx *chain.Context) { got = append(got, ctx.Random((math.MaxInt/4+1)*3)%1000) })))
	same(t, "the last digits", got, []int{924, 476, 776, 857, 660, 67, 109, 369, 271, 503, 252, 343})
}

func TestRandomIsUniform(t *testing.T) {
	const sides, each = 6, 2000
	for name, tt := range map[string]struct{ bound, perTx int }{
		"within a transaction": {sides, sides * each},
		"across transactions":  {sides, 1},
		"with a huge bound":    {math.MaxInt / 8 * sides, sides * each},
	} {
		w := newFreeWorld(t)
		var counts [sides]float64
		tx := w.tx(repeat(tt.perTx, act(func(ctx *chain.Context) { counts[ctx.Random(tt.bound)/(tt.bound/sides)]++ })))
		for range sides * each / tt.perTx {
			noError(t, errorOf(w.Send(tx)))
		}
		var chiSquared float64
		for _, n := range counts {
			chiSquared += (n - each) * (n - each) / each
		}
		if chiSquared > 20.5 { // a fair die passes that once in a thousand tries
			t.Errorf("%s: the counts are %v", name, counts)
		}
	}
}

func TestRandomNeedsAPositiveBound(t *testing.T) {
	w := newWorld(t)
	isError(t, w.try(w.tx(drawing(0))).Err, chain.ErrPanic, "positive number, and got 0")
	isError(t, w.try(w.tx(drawing(-3))).Err, chain.ErrPanic, "got -3")
}

func TestDrawFollowsSeedAndHistoryAlone(t *testing.T) {
	for name, tt := range map[string]struct {
		before  func(w *world)
		changes bool
	}{
		"nothing":          {func(*world) {}, false},
		"a simulation":     {func(w *world) { _, _ = w.Simulate(w.tx(drawing(9))) }, false},
		"an estimate":      {func(w *world) { _, _ = w.EstimateGas(w.tx(drawing(9))) }, false},
		"a rejection":      {func(w *world) { w.try(paying(w.tx(drawing(9)), chain.Ether(1000))) }, false},
		"a revert":         {func(w *world) { defer w.Revert(w.Snapshot()); w.run(drawing(9)) }, false},
		"a draw on a fork": {func(w *world) { _, _ = w.Fork().Send(w.tx(drawing(9))) }, false},
		"other prices":     {func(w *world) { w.Chain = w.Fork(chain.WithGasPrice(chain.Wei(1)), chain.WithGasSchedule(oddPrices)) }, false},
		"another seed":     {func(w *world) { w.Chain = w.Fork(chain.WithSeed(1)) }, true},
		"a failed try":     {func(w *world) { w.try(w.tx(drawing(9), refuse)) }, true},
		"a block":          {func(w *world) { w.Advance(1) }, true},
	} {
		plain, w := newWorld(t), newWorld(t)
		tt.before(w)
		same(t, name, w.run(drawing(1 << 30)).Events[0] != plain.run(drawing(1 << 30)).Events[0], tt.changes)
	}
}

func TestEveryMessageGetsDrawsOfItsOwn(t *testing.T) {
	w := newWorld(t)
	seen := map[int]bool{}
	draw := repeat(2, act(func(ctx *chain.Context) { seen[ctx.Random(1<<30)] = true }))
	w.run(draw, send(w.child(w.away, draw, refuse)), send(w.child(w.away, draw)), repeat(2, send(w.timer(1, draw))))
	w.Advance(1)
	same(t, "different draws", len(seen), 10)
}
