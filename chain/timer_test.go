package chain_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
)

func TestTimerRunsAsItsBlockOpens(t *testing.T) {
	w := newWorld(t)
	w.Advance(10)
	var seen []any
	w.run(send(w.timer(5, act(func(ctx *chain.Context) { seen = []any{ctx.Height(), ctx.Now(), ctx.Sender()} }))))
	same(t, "receipts a block early", w.Advance(4), nil)
	same(t, "receipts on the block", len(w.Fork().Advance(1)), 1)
	same(t, "receipts past the block", len(w.Advance(100)), 1)
	same(t, "what it saw", seen, []any{uint64(15), defaultGenesis.Add(45 * time.Second), w.home})
	same(t, "height", w.Height(), 114)
	same(t, "pending", w.Pending(), nil)
}

func TestTimersRunByHeightAndThenInTheOrderSent(t *testing.T) {
	// The long delays lie around the heights that no longer fit in 32 bits.
	delays := []uint64{3, 1<<32 + 5, 1, 1<<32 - 1, 3, 1 << 32, 1<<32 - 2, 1<<32 + 5, 1, 1<<32 - 1}
	w := newWorld(t, chain.WithGasSchedule(chain.GasSchedule{}))
	for i, delay := range delays {
		w.runAt([]chain.Address{w.home, w.away}[i%2], send(withKey(w.timer(delay, emit(i)), fmt.Sprint(9-i))))
	}
	var pending, ran []chain.ID
	for _, s := range w.Pending() {
		pending = append(pending, s.ID)
	}
	receipts := w.Advance(1 << 33)
	for _, r := range receipts {
		ran = append(ran, r.ID)
	}
	same(t, "order", chain.Events[int](receipts...), []int{2, 8, 0, 4, 6, 3, 9, 5, 1, 7})
	same(t, "the order of Pending", pending, ran)
}

func TestTimersGasAndValueAreHeldUntilItRuns(t *testing.T) {
	w := newWorld(t, chain.WithGasSchedule(oddPrices))
	m := withKey(withValue(w.timer(7, burn(1000)), chain.Wei(5)), "key")
	m.To = w.away
	r := w.must(chain.Tx{From: w.bob, To: w.home, Msg: w.do(send(m)), Value: chain.Wei(5)})
	same(t, "gas reserved", r.GasReserved, m.GasLimit)
	same(t, "children", r.Children, nil)
	same(t, "pending", w.Pending(), []chain.Scheduled{
		{ID: firstID + 1, Due: 7, From: w.home, To: w.away, Msg: m.Msg, Value: m.Value, GasLimit: m.GasLimit, Key: "key", Payer: w.bob},
	})
	paid, supply := chain.Ether(100).Sub(r.Fee).Sub(m.Value), w.Supply()
	same(t, "held", supply.Held, w.fee(m.GasLimit).Add(m.Value))
	same(t, "balances", w.balances(w.bob, w.home, w.away), []chain.Amount{paid.Sub(w.fee(m.GasLimit)), {}, {}})

	gas := w.timersGas + 1000
	same(t, "receipts", w.Advance(7), []chain.Receipt{
		{ID: firstID + 1, Height: 7, From: w.home, To: w.away, Msg: m.Msg, Value: m.Value, GasLimit: m.GasLimit, GasUsed: gas, Fee: w.fee(gas)},
	})
	same(t, "balances", w.balances(w.bob, w.home, w.away), []chain.Amount{paid.Sub(w.fee(gas)), {}, m.Value})
	same(t, "fees and held", []chain.Amount{w.Supply().Fees, w.Supply().Held}, []chain.Amount{supply.Fees.Add(w.fee(gas)), {}})
}

func TestTimersGasComesOutOfTheSendersLimit(t *testing.T) {
	w := newWorld(t)
	tx := w.tx(send(w.timer(1)))
	r, err := w.Simulate(tx)
	noError(t, err)
	isError(t, w.try(limited(tx, r.GasUsed+r.GasReserved-1)).Err, chain.ErrOutOfGas)
	same(t, "pending", w.Pending(), nil)
	w.must(limited(tx, r.GasUsed+r.GasReserved))
}

func TestGasReservedAddsUpOverChildren(t *testing.T) {
	w := newWorld(t)
	r := w.run(send(w.timer(1)), send(w.child(w.away, send(w.timer(1)), send(w.timer(1)))), send(w.child(w.away, send(w.timer(1)), refuse)))
	same(t, "gas reserved", []chain.Gas{r.GasReserved, r.Children[0].GasReserved, r.Children[1].GasReserved}, []chain.Gas{600_000, 400_000, 0})
	for _, s := range w.Pending() {
		same(t, "payer", s.Payer, w.alice)
	}
}

func TestFailedTimerReturnsItsValueAndUnusedGas(t *testing.T) {
	for name, tt := range map[string]struct {
		last    func(w *world) step
		err     error
		usesAll bool
	}{
		"an error":              {func(*world) step { return refuse }, errRefused, false},
		"a panic":               {func(*world) step { return explode }, chain.ErrPanic, false},
		"out of gas":            {func(*world) step { return burn(1 << 40) }, chain.ErrOutOfGas, true},
		"out of gas in a child": {func(w *world) step { return send(w.child(w.home, burn(1<<40))) }, chain.ErrOutOfGas, true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Mint(w.home, chain.Wei(5))
			m := withValue(w.timer(1, setCounter(1), emit(Note{}), transfer(w.alice, chain.Wei(1)), send(chain.Message{To: w.bob, Delay: 1, GasLimit: 9}), tt.last(w)), chain.Wei(5))
			m.To = w.away
			sent := w.must(chain.Tx{From: w.bob, To: w.home, Msg: w.do(send(m))})
			r := w.Advance(1)[0]
			same(t, "receipt", r, chain.Receipt{
				ID: firstID + 1, Height: 1, From: w.home, To: w.away, Msg: m.Msg, Value: m.Value, GasLimit: m.GasLimit, Err: tt.err, GasUsed: r.GasUsed, Fee: w.fee(r.GasUsed),
			})
			same(t, "the whole limit is used", r.GasUsed == m.GasLimit, tt.usesAll)
			same(t, "balances", w.balances(w.bob, w.home, w.away), []chain.Amount{chain.Ether(100).Sub(sent.Fee).Sub(r.Fee), chain.Wei(5), {}})
			same(t, "storage", w.stored(w.away), nil)
			same(t, "pending", w.Pending(), nil)
			supplyAddsUp(t, w.Chain)
		})
	}
}

func TestDelayedValueGoesToAnAccount(t *testing.T) {
	w := newWorld(t)
	stranger := chain.Address{1}
	w.must(paying(w.tx(send(chain.Message{To: stranger, Value: chain.Wei(5), Delay: 2, GasLimit: 1})), chain.Wei(5)))
	same(t, "balance", w.Balance(stranger), chain.Amount{})
	same(t, "receipts", w.Advance(2), []chain.Receipt{{ID: firstID + 1, Height: 2, From: w.home, To: stranger, Value: chain.Wei(5), GasLimit: 1}})
	same(t, "balance", w.Balance(stranger), chain.Wei(5))
}

func TestSelfOnlyTakesTheProgramsOwnMessages(t *testing.T) {
	w := newWorld(t)
	m := chain.Message{To: w.home, Msg: Private(w.do()), Delay: 1, GasLimit: 10_000}
	noError(t, w.run(send(m), send(chain.Message{To: w.home, Msg: m.Msg})).Children[0].Err)
	w.runAt(w.away, send(m))
	receipts := w.Advance(1)
	noError(t, receipts[0].Err)
	isError(t, receipts[1].Err, chain.ErrSelfOnly, "not from away")
}

func TestTimerSentByATimerIsPaidByTheSamePayerAtTheSamePrice(t *testing.T) {
	w := newWorld(t)
	inner := chain.Message{To: w.home, Msg: w.do(), Delay: 2, GasLimit: 50_000}
	sent := w.must(chain.Tx{From: w.bob, To: w.home, Msg: w.do(send(w.timer(1, send(inner))))})
	fork := w.Fork(chain.WithGasPrice(chain.Gwei(50)))
	first := fork.Advance(1)[0]
	same(t, "gas reserved", first.GasReserved, inner.GasLimit)
	same(t, "payer", fork.Pending()[0].Payer, w.bob)
	same(t, "held", fork.Supply().Held, w.fee(inner.GasLimit))
	second := fork.Advance(2)[0]
	same(t, "fees", []chain.Amount{first.Fee, second.Fee}, []chain.Amount{w.fee(first.GasUsed), w.fee(w.timersGas)})
	same(t, "balance", fork.Balance(w.bob), chain.Ether(100).Sub(sent.Fee).Sub(first.Fee).Sub(second.Fee))
	supplyAddsUp(t, fork)
}

func TestUnusedGasFindsAPayerThatWasForgotten(t *testing.T) {
	w := newWorld(t)
	tx := chain.Tx{From: chain.Address{1}, To: w.home, Msg: w.do(send(w.timer(1)))}
	needed, err := w.EstimateGas(tx)
	noError(t, err)
	w.Mint(tx.From, w.fee(needed))
	w.must(tx)
	same(t, "accounts", len(w.Accounts()), 5)
	r := w.Advance(1)[0]
	same(t, "balance", w.Balance(tx.From), w.fee(r.GasLimit-r.GasUsed))
}

func TestProgramPaysForItsTimer(t *testing.T) {
	w := newWorld(t)
	m := programPays(withValue(w.timer(1), chain.Wei(5)))
	m.GasLimit = 30_000_000
	cost := w.fee(m.GasLimit).Add(m.Value)
	w.Mint(w.home, cost.Sub(chain.Wei(1)))
	isError(t, w.try(w.tx(send(m))).Err, chain.ErrInsufficientFunds, "home has "+w.Balance(w.home).String(), "needs "+cost.String())

	r := w.must(chain.Tx{From: w.bob, To: w.home, Msg: w.do(send(m)), Value: chain.Wei(1), GasLimit: 100_000})
	same(t, "gas reserved", r.GasReserved, 0)
	same(t, "payer", w.Pending()[0].Payer, w.home)
	same(t, "held", w.Supply().Held, cost)
	bobs := chain.Ether(100).Sub(r.Fee).Sub(chain.Wei(1))
	same(t, "balances", w.balances(w.home, w.bob), []chain.Amount{{}, bobs})
	w.Advance(1)
	same(t, "balances", w.balances(w.home, w.bob), []chain.Amount{cost.Sub(w.fee(w.timersGas)), bobs})
}

func TestTimerRenewsItselfWhileItsProgramCanPay(t *testing.T) {
	w := newWorld(t)
	var tick chain.Message
	tick = programPays(withKey(w.timer(10, burn(50_000), func(ctx *chain.Context) error { return ctx.Send(tick) }), "tick"))
	w.Mint(w.home, w.fee(2*tick.GasLimit+5*50_000))
	w.run(send(tick))
	receipts := w.Advance(1000)
	var heights []uint64
	for _, r := range receipts {
		heights = append(heights, r.Height)
	}
	same(t, "heights", heights, []uint64{10, 20, 30, 40, 50, 60})
	isError(t, receipts[5].Err, chain.ErrInsufficientFunds)
	supplyAddsUp(t, w.Chain)
}

func TestProgramBuysGasAtThePresentPrice(t *testing.T) {
	w := newWorld(t)
	w.Mint(w.home, chain.Ether(1))
	m := programPays(w.timer(1))
	w.run(send(w.timer(1, send(m))))
	fork := w.Fork(chain.WithGasPrice(chain.Gwei(7)))
	fork.Advance(1)
	same(t, "held", fork.Supply().Held, chain.Gwei(7*m.GasLimit))
}

func TestCancelOrTheSameKeyReturnsGasAndValue(t *testing.T) {
	for name, replace := range map[string]bool{"Cancel": false, "the same key": true} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			old := withKey(withValue(w.timer(5, emit(Note{"old"})), chain.Wei(5)), "key")
			old.To = w.away
			sent := w.must(chain.Tx{From: w.bob, To: w.home, Msg: w.do(send(old)), Value: chain.Wei(5)})
			w.Chain = w.Fork(chain.WithGasPrice(chain.Gwei(3)))
			var want []string
			if replace {
				want = []string{"new"}
				w.run(send(withKey(w.timer(9, emit(Note{"new"})), "key")))
			} else {
				w.run(act(func(ctx *chain.Context) {
					same(t, "results", []bool{ctx.Cancel("key"), ctx.Cancel("key")}, []bool{true, false})
				}))
			}
			same(t, "balances", w.balances(w.bob, w.home, w.away), []chain.Amount{chain.Ether(100).Sub(sent.Fee).Sub(chain.Wei(5)), chain.Wei(5), {}})
			same(t, "events", notes(w.Advance(10)...), want)
			same(t, "held", w.Supply().Held, chain.Amount{})
		})
	}
}

func TestKeyNamesOnlyOneProgramsPendingMessage(t *testing.T) {
	w := newWorld(t)
	finds := func(key string, want bool) step {
		return act(func(ctx *chain.Context) { same(t, "Cancel of "+key, ctx.Cancel(key), want) })
	}
	w.run(finds("key", false), send(w.timer(5)), send(w.timer(5)), send(withKey(w.timer(5), "key")), send(withKey(w.timer(1, finds("ran", false)), "ran")))
	w.runAt(w.away, finds("key", false), send(withKey(w.timer(5), "key")))
	w.run(send(withKey(w.child(w.away), "key")), send(withKey(w.child(w.away), "undelayed")), finds("undelayed", false), finds("", false))
	w.Advance(1)
	same(t, "pending", len(w.Pending()), 4)
	w.run(finds("ran", false), finds("key", true))
	same(t, "the one left with a key", w.Pending()[2].From, w.away)
}

func TestTimerMayCancelAnotherOfItsBlock(t *testing.T) {
	w := newWorld(t)
	w.run(send(w.timer(1, cancel("second"), emit(Note{"first"}))), send(withKey(w.timer(1, emit(Note{"second"})), "second")))
	same(t, "events", notes(w.Advance(1)...), []string{"first"})
	supplyAddsUp(t, w.Chain)
}

func TestTimerCancelledAtOnceCostsNoMoney(t *testing.T) {
	w := newWorld(t)
	r := w.must(chain.Tx{From: w.bob, To: w.home, Msg: w.do(send(withKey(w.timer(1), "key")), cancel("key"))})
	same(t, "balance", w.Balance(w.bob), chain.Ether(100).Sub(r.Fee))
	same(t, "gas reserved", r.GasReserved, 200_000)
}

func TestReplacedTimerMayPayForItsSuccessorAndSurvivesARefusal(t *testing.T) {
	w := newWorld(t)
	m := programPays(withKey(withValue(w.timer(5), chain.Wei(5)), "key"))
	w.Mint(w.home, w.fee(m.GasLimit).Add(m.Value))
	w.run(send(m))
	w.run(send(m))
	pending := w.Pending()
	w.run(act(func(ctx *chain.Context) { isError(t, ctx.Send(withValue(m, chain.Wei(6))), chain.ErrInsufficientFunds) }))
	same(t, "pending", w.Pending(), pending)
	same(t, "balance", w.Balance(w.home), chain.Amount{})
	w.run(cancel("key"))
	same(t, "pending", w.Pending(), nil)
}
