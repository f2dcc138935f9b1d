package chain_test

import (
	"math"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// looking returns the query that runs f.
func (w *world) looking(f func(*chain.View) error) Look {
	w.looks = append(w.looks, f)
	return Look{len(w.looks) - 1}
}

func readAt(r chain.Reader, program chain.Address, query any) error {
	_, err := chain.Read[bool](r, program, query)
	return err
}

// read is a step that runs f as a query at a program.
func (w *world) read(program chain.Address, f func(*chain.View) error) step {
	query := w.looking(f)
	return func(ctx *chain.Context) error { return readAt(ctx, program, query) }
}

func TestReadSeesTheTransactionSoFarAndIsMetered(t *testing.T) {
	p := oddPrices
	p.Read, p.InvokeWord = 701, 23
	w := newWorld(t, chain.WithGasSchedule(p))
	var seen []int
	look := func(v *chain.View) error { seen = append(seen, counter.Get(v)); return nil }
	r := w.run(setCounter(4), w.read(w.away, func(v *chain.View) error { _ = look(v); return readAt(v, w.home, w.looking(look)) }))
	same(t, "counters", seen, []int{0, 4})
	same(t, "children", r.Children, nil)
	read := p.Read + p.WarmRead + 2*p.InvokeWord + p.Dispatch // a word each way
	same(t, "gas", r.GasUsed, w.callGas+p.ColdRead+p.NewWord+2*read+p.ColdAccount+p.ColdRead+p.WarmRead)
}

func TestReadReportsWhatIsWrong(t *testing.T) {
	w := newWorld(t)
	r := w.run(act(func(ctx *chain.Context) {
		isError(t, readAt(ctx, w.bob, Look{}), chain.ErrNoProgram)
		isError(t, readAt(ctx, w.away, Double{}), chain.ErrUnknownMessage, "that type is a message")
		isError(t, readAt(ctx, w.away, w.looking(func(*chain.View) error { return errRefused })), errRefused)
		_, err := chain.Read[int](ctx, w.away, Look{})
		isError(t, err, chain.ErrReplyType)
	}))
	same(t, "children", r.Children, nil)
}

func TestPanicInAReadShowsInTheReceipt(t *testing.T) {
	w := newWorld(t)
	boom := w.looking(func(*chain.View) error { panic("boom") })
	hush := w.read(w.away, func(v *chain.View) error { _ = readAt(v, w.asker, boom); return nil })
	r := w.run(liveWith(w.call(w.away, hush, refuse)), w.call(w.asker))
	same(t, "receipt", w.outline(r), "invoked away failed (read away (read asker failed)), invoked asker")
	isError(t, r.Children[0].Children[0].Children[0].Err, chain.ErrPanic, "boom")
	p := w.prices
	read := p.Read + p.WarmRead + p.InvokeWord + p.Dispatch
	same(t, "gas", []chain.Gas{r.Children[0].GasUsed, r.Children[0].Children[0].GasUsed}, []chain.Gas{p.Dispatch + 2*read + p.ColdAccount + p.InvokeWord, read + p.ColdAccount})
}

func TestRunningOutOfGasInAReadFailsTheTransaction(t *testing.T) {
	w := newWorld(t)
	r := w.try(limited(w.tx(shrug(w.read(w.away, func(v *chain.View) error {
		for {
			counter.Get(v)
		}
	}))), 100_000))
	isError(t, r.Err, chain.ErrOutOfGas, "Look to away")
}

func TestReadsNest1024Deep(t *testing.T) {
	w := newWorld(t)
	var depth int
	var again Look
	again = w.looking(func(v *chain.View) error { depth++; return readAt(v, w.away, again) })
	_, err := w.Query(w.home, again)
	isError(t, err, chain.ErrLimit, "nest 1024 deep")
	same(t, "queries run", depth, 1025)
}

func TestQueryStopsAtItsLimitOnReads(t *testing.T) {
	for _, schedule := range []chain.GasSchedule{{}, chain.DefaultGasSchedule()} {
		w := newWorld(t, chain.WithGasSchedule(schedule), chain.WithQueryLimit(6))
		w.run(setScore(1, 1))
		w.Chain = w.Fork()
		nothing := w.looking(func(*chain.View) error { return nil })
		twice := func(f func(*chain.View)) func(*chain.View) { return func(v *chain.View) { f(v); f(v) } }
		for name, twoReads := range map[string]func(*chain.View){
			"Var":       twice(func(v *chain.View) { counter.Get(v) }),
			"Map":       twice(func(v *chain.View) { scores.Get(v, 1) }),
			"Height":    twice(func(v *chain.View) { v.Height() }),
			"BalanceOf": twice(func(v *chain.View) { v.BalanceOf(w.bob) }),
			"Read":      twice(func(v *chain.View) { _ = readAt(v, w.away, nothing) }),
			"All":       func(v *chain.View) { scores.All(v)(func(int, int) bool { return true }) },
		} {
			six := func(v *chain.View) { twice(twoReads)(v); twoReads(v) }
			if err := w.look(six); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			seventh := w.looking(func(v *chain.View) error { v.Self(); return nil })
			isError(t, w.look(func(v *chain.View) { twoReads(v); twoReads(v); v.Now(); _ = readAt(v, w.away, seventh) }), chain.ErrOutOfGas, "more than 6 reads")
		}
		w.run(setCounter(1))
	}
}

func TestEndlessQueryEndsByDefault(t *testing.T) {
	if testing.Short() {
		t.Skip("makes 100 million reads")
	}
	isError(t, newWorld(t).look(func(v *chain.View) {
		for {
			v.Height()
		}
	}), chain.ErrOutOfGas, "100000000 reads")
}

func TestOriginIsTheSenderOfTheTransaction(t *testing.T) {
	w := newWorld(t)
	var origins []chain.Address
	note := act(func(ctx *chain.Context) { origins = append(origins, ctx.Origin()) })
	w.run(note, send(w.child(w.away, note)), send(w.timer(1, note, w.call(w.away, note))))
	w.Advance(1)
	same(t, "origins", origins, []chain.Address{w.alice, w.alice, {}, {}})
}

func TestBlockHashCoversTheLast256Blocks(t *testing.T) {
	hashOf := func(w *world, height uint64) (hash chain.Hash) {
		noError(t, w.look(func(v *chain.View) { hash = v.BlockHash(height) }))
		return hash
	}
	w, other := newWorld(t), newWorld(t, chain.WithSeed(1))
	w.Advance(45)
	early := hashOf(w, 44)
	w.Advance(255)
	other.Advance(300)
	for height, known := range map[uint64]bool{0: false, 43: false, 44: true, 299: true, 300: false, 301: false, math.MaxUint64: false} {
		if hashOf(w, height).IsZero() == known {
			t.Errorf("the hash of block %d at block 300 is %v", height, hashOf(w, height))
		}
	}
	same(t, "the hash of one block, later", hashOf(w, 44), early)
	same(t, "the hash, which recordings depend on", early.String(), "0x1eb79b510dfdec5ee8ee02d240e063c48b8f2bc12f6908c214c6bdf4e8d0dddc")
	if early == hashOf(w, 45) || early == hashOf(other, 44) {
		t.Error("another height or seed gave the same hash")
	}
}

func TestLooksAndTheirPrices(t *testing.T) {
	p := oddPrices
	p.Keccak256, p.Keccak256Word, p.Origin, p.BlockHash, p.BalanceOf, p.IsProgram = 31, 7, 11, 29, 103, 107
	w := newWorld(t, chain.WithGasSchedule(p))
	r := w.run(act(func(ctx *chain.Context) {
		same(t, "Keccak-256 of nothing", ctx.Keccak256(nil).String(), "0xc5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470")
		ctx.Keccak256(make([]byte, 33))
		ctx.Origin()
		ctx.BlockHash(0)
		same(t, "balance", ctx.BalanceOf(w.bob), chain.Ether(100))
		same(t, "programs", []bool{ctx.IsProgram(w.bob), ctx.IsProgram(w.away)}, []bool{false, true})
	}))
	same(t, "gas", r.GasUsed, w.callGas+2*p.Keccak256+2*p.Keccak256Word+p.Origin+p.BlockHash+p.BalanceOf+2*p.IsProgram+2*p.ColdAccount)
}

func TestBackwardIsAllReversed(t *testing.T) {
	w := newWorld(t)
	var keys, want []int
	w.run(act(func(ctx *chain.Context) {
		for range scores.Backward(ctx) {
			t.Error("an empty map has an entry")
		}
		for k := range 300 {
			scores.Set(ctx, k*7%300-100, 1)
		}
	}))
	forward := w.run(act(func(ctx *chain.Context) { scores.All(ctx)(func(int, int) bool { return true }) }))
	backward := w.run(act(func(ctx *chain.Context) { scores.Backward(ctx)(func(int, int) bool { return true }) }))
	same(t, "gas", backward.GasUsed, forward.GasUsed)
	w.run(act(func(ctx *chain.Context) {
		for k := range scores.Backward(ctx) {
			keys = append(keys, k)
			scores.Delete(ctx, k)
			scores.Delete(ctx, k-1)
		}
	}))
	for k := 199; k > -100; k -= 2 {
		want = append(want, k)
	}
	same(t, "keys", keys, want)
}

func TestPanicBelowAQueryFromOutsideUsesNoID(t *testing.T) {
	w := newWorld(t)
	boom := w.looking(func(*chain.View) error { panic("boom") })
	last := w.run().ID
	noError(t, w.look(func(v *chain.View) { isError(t, readAt(v, w.away, boom), chain.ErrPanic) }))
	same(t, "the next ID, from which draws follow", w.run().ID, last+1)
}
