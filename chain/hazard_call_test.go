package chain_test

import (
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// These tests show the hazards of docs/hazards.md that come with calls and block hashes.

func TestCallerCanUndoADrawEvenIfProgramsAreRefused(t *testing.T) {
	w := newWorld(t)
	casino := w.deploy(chain.NewProgram("casino", chain.OnCall(func(ctx *chain.Context, _ Note) (won bool, err error) {
		if ctx.IsProgram(ctx.Sender()) {
			return false, errRefused
		}
		won = ctx.Random(2) == 0
		ctx.Emit(won)
		return won, nil
	})), nil)
	cheat := w.do(func(ctx *chain.Context) error {
		if won, _ := chain.Invoke[bool](ctx, chain.Message{To: casino, Msg: Note{}}); !won {
			return errRefused
		}
		return nil
	})
	var fromHandler, fromInit []chain.Receipt
	for range 30 {
		r, _ := w.DeployTx(w.initProgram("cheat"), chain.Tx{From: w.alice, Msg: cheat})
		fromInit, fromHandler = append(fromInit, r), append(fromHandler, w.try(chain.Tx{From: w.alice, To: w.home, Msg: cheat}))
	}
	same(t, "bets that a handler got in", len(chain.Events[bool](fromHandler...)), 0)
	if held := len(chain.Events[bool](fromInit...)); held == 0 || held == 30 || lost(fromInit...) > 0 {
		t.Errorf("of 30 bets from an init, %d held, and %d of those lost", held, lost(fromInit...))
	}
}

func TestCallerCanReadThePastBlockHashThatAGameUses(t *testing.T) {
	w := newWorld(t)
	number := func(ctx *chain.Context) byte { return ctx.BlockHash(ctx.Height() - 1)[0] }
	var guess byte // stands for a field of the message
	bet := w.child(w.home, act(func(ctx *chain.Context) { ctx.Emit(guess == number(ctx)) }))
	for range 30 {
		w.Advance(1)
		r := w.runAt(w.away, func(ctx *chain.Context) error {
			guess = number(ctx)
			return errorOf(chain.Invoke[any](ctx, bet))
		})
		same(t, "wins", chain.Events[bool](r), []bool{true})
	}
}

func TestOldBlockHashIsZeroAndWinsUnlessItIsRefused(t *testing.T) {
	w := newWorld(t)
	const height = 1 // the bet is that this block's hash starts with eight zero bytes
	naive := act(func(ctx *chain.Context) {
		hash := ctx.BlockHash(height)
		ctx.Emit([8]byte(hash[:]) == [8]byte{})
	})
	mended := func(ctx *chain.Context) error {
		if ctx.BlockHash(height).IsZero() {
			return errRefused
		}
		return naive(ctx)
	}
	for _, tt := range []struct {
		age    uint64
		isZero bool
	}{{0, true}, {1, false}, {256, false}, {257, true}} {
		w.Advance(height + tt.age - w.Height())
		same(t, "the naive game pays", chain.Events[bool](w.run(naive)), []bool{tt.isZero})
		same(t, "the mended game refuses", w.try(w.tx(mended)).Err != nil, tt.isZero)
	}
}

func TestReentryDrainsABankUnlessItWritesBeforeItPays(t *testing.T) {
	for writesFirst, paid := range map[bool]chain.Amount{false: chain.Wei(100), true: chain.Wei(10)} {
		w := newWorld(t)
		w.Mint(w.home, chain.Wei(100))
		w.run(setCounter(10)) // the thief's deposit
		withdraw := w.child(w.home, func(ctx *chain.Context) error {
			deposit := chain.Wei(uint64(counter.Get(ctx)))
			if deposit.IsZero() {
				return errRefused
			}
			if writesFirst {
				counter.Set(ctx, 0)
			}
			_, err := chain.Invoke[any](ctx, chain.Message{To: ctx.Sender(), Value: deposit})
			counter.Set(ctx, 0)
			return err
		})
		tryToWithdraw := act(func(ctx *chain.Context) { _, _ = chain.Invoke[any](ctx, withdraw) })
		thief := w.deploy(w.program("thief", chain.OnOther(func(ctx *chain.Context, _ any) error { return tryToWithdraw(ctx) }).Payable()), nil)
		w.runAt(thief, tryToWithdraw)
		same(t, "paid for a deposit of 10", w.Balance(thief), paid)
	}
}

func TestValueReadBeforeACallOverwritesWhatTheCalleeChanged(t *testing.T) {
	for readsAgain, want := range map[bool]int{false: 1, true: 11} {
		w := newWorld(t)
		back := w.child(w.home, setCounter(10))
		call := w.child(w.away, func(ctx *chain.Context) error { return errorOf(chain.Invoke[any](ctx, back)) })
		w.run(func(ctx *chain.Context) error {
			n := counter.Get(ctx)
			_, err := chain.Invoke[any](ctx, call)
			if readsAgain {
				n = counter.Get(ctx)
			}
			counter.Set(ctx, n+1)
			return err
		})
		same(t, "storage", w.stored(w.home), []chain.Slot{{Name: "counter", Value: want}})
	}
}
