package chain_test

import (
	"errors"
	"math"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// Each test here shows a hazard of docs/hazards.md, and then its cure.

// gambling flips a coin, and does more work after a loss.
func gambling(ctx *chain.Context) error {
	won := ctx.Random(2) == 0
	if ctx.Emit(won); !won {
		counter.Set(ctx, counter.Get(ctx)+1)
	}
	return nil
}

func lost(receipts ...chain.Receipt) (n int) {
	for _, won := range chain.Events[bool](receipts...) {
		if !won {
			n++
		}
	}
	return n
}

func TestSenderCanForeseeItsOwnDraw(t *testing.T) {
	for name, tt := range map[string]struct {
		inTimer, byFork, loses bool
	}{
		"by simulating":             {false, false, false},
		"but not one in a timer":    {true, false, true},
		"which a fork does foresee": {true, true, false},
	} {
		w := newWorld(t)
		bet, losses := w.tx(gambling), 0
		if tt.inTimer {
			bet = w.tx(send(w.timer(1, gambling)))
		}
		for range 30 {
			r, _ := w.Simulate(bet)
			foreseen := lost(r)
			if fork := w.Fork(); tt.byFork {
				_, _ = fork.Send(bet)
				foreseen = lost(fork.Advance(1)...)
			}
			if foreseen == 0 {
				losses += lost(w.must(bet))
			}
			losses += lost(w.Advance(1)...)
		}
		same(t, name, losses > 0, tt.loses)
	}
}

func TestTightLimitUndoesALosingDrawButNotOneInATimer(t *testing.T) {
	w := newWorld(t)
	direct := limited(w.tx(gambling), w.callGas+w.prices.Random+w.prices.Event+w.prices.EventWord)
	delayed := w.tx(send(w.timer(1, gambling)))
	needed, err := w.EstimateGas(delayed)
	noError(t, err)
	var undone, losses int
	for range 30 {
		r := w.try(direct)
		if same(t, "losses", lost(r), 0); errors.Is(r.Err, chain.ErrOutOfGas) {
			undone++
		}
		w.must(limited(delayed, needed))
		losses += lost(w.Advance(1)...)
	}
	if undone == 0 || undone == 30 || losses == 0 {
		t.Errorf("of 30 bets each, %d direct ones were undone and %d delayed ones lost", undone, losses)
	}
}

func TestStrangerCanBurnASendersGasButNotATransfers(t *testing.T) {
	w := newWorld(t)
	w.Mint(w.home, chain.Wei(1))
	greedy := withValue(w.child(w.away, burn(1<<40)), chain.Wei(1))
	isError(t, w.try(w.tx(send(greedy))).Err, chain.ErrOutOfGas)

	greedy.Delay, greedy.GasLimit = 1, 50_000
	w.run(send(greedy))
	same(t, "gas burnt with a delay", w.Advance(1)[0].GasUsed, greedy.GasLimit)

	w.run(transfer(w.away, chain.Wei(1)))
	same(t, "balance", w.Balance(w.away), chain.Wei(1))
}

func TestTimerSizedOnAnEmptyStateDoesNothingOnAFullOne(t *testing.T) {
	w := newWorld(t)
	sweep := w.timer(1, act(func(ctx *chain.Context) {
		for k := range scores.All(ctx) {
			scores.Delete(ctx, k)
		}
	}))
	sized := func() chain.Message {
		var err error
		sweep.GasLimit, err = w.EstimateGas(chain.Tx{From: w.home, To: w.home, Msg: sweep.Msg})
		noError(t, err)
		return sweep
	}
	w.run(send(sized()), setScore(1, 1), setScore(2, 2))
	isError(t, w.Advance(1)[0].Err, chain.ErrOutOfGas)
	same(t, "entries", len(w.stored(w.home)), 2)

	w.run(send(sized()))
	noError(t, w.Advance(1)[0].Err)
	same(t, "entries", len(w.stored(w.home)), 0)
}

func TestDelayLeavesSoManyBlocksCountingThePresentOne(t *testing.T) {
	w := newWorld(t)
	w.run(send(w.timer(3, setCounter(1))))
	var inTime []uint64
	for range 5 {
		w.run(act(func(ctx *chain.Context) {
			if counter.Get(ctx) == 0 {
				inTime = append(inTime, ctx.Height())
			}
		}))
		w.Advance(1)
	}
	same(t, "heights", inTime, []uint64{0, 1, 2})
}

func TestAdvancingInPiecesGivesTheSameReceiptsAndState(t *testing.T) {
	w := newWorld(t)
	w.Mint(w.home, chain.Ether(1))
	var tick chain.Message
	tick = programPays(w.timer(1, drawing(1000), func(ctx *chain.Context) error { return ctx.Send(tick) }))
	w.run(send(tick))
	whole := w.Fork()
	var pieces []chain.Receipt
	for range 10 {
		pieces = append(pieces, w.Advance(7)...)
	}
	same(t, "number of receipts", len(pieces), 70)
	same(t, "receipts", pieces, whole.Advance(70))
	same(t, "state", pictureOf(w.Chain), pictureOf(whole))
}

func TestComputationIsFreeUnlessTheHandlerUsesGas(t *testing.T) {
	w := newWorld(t)
	idle := func(*chain.Context) error { return nil }
	same(t, "gas", w.run(repeat(100_000, idle)).GasUsed, w.callGas)
	isError(t, w.try(w.tx(repeat(math.MaxInt, burn(1000)))).Err, chain.ErrOutOfGas)
}
