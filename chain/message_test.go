package chain_test

import (
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// listen makes the asker keep its replies.
func (w *world) listen() *[]chain.Reply {
	var replies []chain.Reply
	w.onReply = func(_ *chain.Context, r chain.Reply) error { replies = append(replies, r); return nil }
	return &replies
}

func TestMessagesRunAfterTheirSenderFirstInFirstOut(t *testing.T) {
	w := newWorld(t)
	var ran []string
	say := func(text string) step {
		return act(func(ctx *chain.Context) { ran = append(ran, text); ctx.Emit(Note{text}) })
	}
	r := w.run(
		send(w.child(w.away, say("a"), send(w.child(w.home, say("a1"))), send(w.child(w.away, say("a2"))))),
		send(w.child(w.home, say("b"), send(w.child(w.away, say("b1"))))),
		say("root"))
	same(t, "the order of running", ran, []string{"root", "a", "b", "a1", "a2", "b1"})
	same(t, "the order in the receipt", notes(r), []string{"root", "a", "a1", "a2", "b", "b1"})
	var ids []chain.ID
	for each := range r.All() {
		ids = append(ids, each.ID-firstID)
	}
	same(t, "IDs", ids, []chain.ID{0, 1, 3, 4, 2, 5})
	same(t, "the next ID", w.run().ID, firstID+6)
}

func TestReceiptOfAChild(t *testing.T) {
	w := newWorld(t, chain.WithGasSchedule(oddPrices))
	w.Advance(2)
	var seen []any
	paid := withValue(w.child(w.away, emit(Note{"hi"}), act(func(ctx *chain.Context) { seen = []any{ctx.Sender(), ctx.Value(), ctx.Balance()} })), chain.Wei(3))
	r := w.must(paying(w.tx(send(paid), send(chain.Message{To: w.away, Msg: Double{4}}), send(chain.Message{To: w.bob, Value: chain.Wei(2)}),
		act(func(ctx *chain.Context) { same(t, "the balance once they are sent", ctx.Balance(), chain.Wei(5)) })), chain.Wei(10)))
	p := oddPrices
	gas := p.Dispatch + p.Event + 3*p.EventWord + 3*p.ContextRead
	same(t, "children", r.Children, []chain.Receipt{
		{ID: firstID + 1, Height: 2, From: w.home, To: w.away, Msg: paid.Msg, Value: chain.Wei(3), GasUsed: gas, Fee: w.fee(gas), Events: []any{Note{"hi"}}},
		{ID: firstID + 2, Height: 2, From: w.home, To: w.away, Msg: Double{4}, Reply: 8, GasUsed: p.Dispatch, Fee: w.fee(p.Dispatch)},
		{ID: firstID + 3, Height: 2, From: w.home, To: w.bob, Value: chain.Wei(2)},
	})
	same(t, "what the child saw", seen, []any{w.home, chain.Wei(3), chain.Wei(3)})
	same(t, "balances", w.balances(w.home, w.away, w.bob), []chain.Amount{chain.Wei(5), chain.Wei(3), chain.Ether(100).Add(chain.Wei(2))})
}

func TestChildFailsByItself(t *testing.T) {
	for name, tt := range map[string]struct {
		msg func(w *world, busy step) any
		err error
	}{
		"an error":    {func(w *world, busy step) any { return w.do(busy, refuse) }, errRefused},
		"a panic":     {func(w *world, busy step) any { return w.do(busy, explode) }, chain.ErrPanic},
		"a bad event": {func(w *world, busy step) any { return w.do(busy, shrug(emit(1.5))) }, chain.ErrNotData},
		"no route":    {func(*world, step) any { return Note{} }, chain.ErrUnknownMessage},
		"value alone": {func(*world, step) any { return nil }, chain.ErrUnknownMessage},
		"not payable": {func(w *world, busy step) any { return Unpaid(w.do(busy)) }, chain.ErrNotPayable},
		"self-only":   {func(w *world, busy step) any { return Private(w.do(busy)) }, chain.ErrSelfOnly},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			busy := w.steps[w.do(setCounter(9), setScore(9, 9), emit(Note{"undone"}), transfer(w.bob, chain.Wei(1)),
				send(w.child(w.home, emit(Note{"unsent"}))), send(w.timer(1))).Step]
			r := w.must(paying(w.tx(setCounter(1), emit(Note{"parent"}),
				send(w.child(w.away, setCounter(2), emit(Note{"before"}))),
				send(chain.Message{To: w.away, Msg: tt.msg(w, busy), Value: chain.Wei(4)}),
				send(w.child(w.away, setScore(3, 3), emit(Note{"after"}))),
			), chain.Wei(10)))
			isError(t, r.Children[1].Err, tt.err)
			same(t, "events", notes(r), []string{"parent", "before", "after"})
			same(t, "storage", [][]chain.Slot{w.stored(w.home), w.stored(w.away)},
				[][]chain.Slot{{{Name: "counter", Value: 1}}, {{Name: "counter", Value: 2}, {Name: "scores", Key: 3, Value: 3}}})
			same(t, "balances", w.balances(w.home, w.away, w.bob), []chain.Amount{chain.Wei(10), {}, chain.Ether(100)})
			same(t, "pending", w.Pending(), nil)
			same(t, "gas reserved", r.GasReserved, 0)
			same(t, "the next ID", w.run().ID, firstID+4)
		})
	}
}

func TestTightLimitCannotStarveAPayout(t *testing.T) {
	w := newFreeWorld(t)
	tx := paying(w.tx(setCounter(1), send(withValue(w.child(w.away, transfer(w.bob, chain.Wei(1)), send(w.child(w.home))), chain.Wei(1)))), chain.Wei(1))
	needed, err := w.EstimateGas(tx)
	noError(t, err)
	before := pictureOf(w.Chain)
	for limit := needed - 1; limit > w.prices.Transaction; limit -= 97 {
		r := w.try(limited(tx, limit))
		same(t, "receipt", r, chain.Receipt{ID: r.ID, From: w.alice, To: w.home, Msg: tx.Msg, Value: tx.Value, GasLimit: limit, Err: chain.ErrOutOfGas, GasUsed: limit})
	}
	same(t, "state", pictureOf(w.Chain), before)
}

func TestNothingRunsOnceGasHasRunOut(t *testing.T) {
	w := newWorld(t, chain.WithGasSchedule(chain.GasSchedule{}))
	r := w.try(w.tx(send(w.child(w.away, burn(1<<40))), send(w.child(w.away, act(func(*chain.Context) { t.Error("a later message ran") })))))
	isError(t, r.Err, chain.ErrOutOfGas)
}

func TestRefusedMessageIsNotSent(t *testing.T) {
	w := newFreeWorld(t)
	w.Mint(w.home, chain.Wei(10))
	for name, tt := range map[string]struct {
		m    chain.Message
		err  error
		says string
	}{
		"a message to an account":   {chain.Message{To: w.bob, Msg: Do{}}, chain.ErrNoProgram, "bob"},
		"the same with a delay":     {chain.Message{To: w.bob, Msg: Do{}, Delay: 1, GasLimit: 1}, chain.ErrNoProgram, "bob"},
		"too much value":            {chain.Message{To: w.bob, Value: chain.Wei(11)}, chain.ErrInsufficientFunds, "home has 10 wei, needs 11 wei"},
		"too much value, delayed":   {chain.Message{To: w.bob, Value: chain.Wei(11), Delay: 1, GasLimit: 1}, chain.ErrInsufficientFunds, "home has 10 wei, needs 11 wei"},
		"a limit with no delay":     {chain.Message{To: w.bob, GasLimit: 5}, chain.ErrGasLimit, "GasLimit 5"},
		"ProgramPays with no delay": {chain.Message{To: w.bob, ProgramPays: true}, chain.ErrGasLimit, "ProgramPays true"},
		"a delay with no limit":     {chain.Message{To: w.bob, Delay: 1}, chain.ErrGasLimit, "needs a GasLimit"},
		"too much gas to buy":       {chain.Message{To: w.bob, Delay: 1, GasLimit: 30_000_001, ProgramPays: true}, chain.ErrGasLimit, "asks for 30000001"},
		"past the end of time":      {chain.Message{To: w.bob, Delay: 1 << 63, GasLimit: 1}, chain.ErrOverflow, "9999"},
		"a forged Reply":            {chain.Message{To: w.asker, Msg: chain.Reply{}}, chain.ErrNotData, "chain.Reply"},
	} {
		t.Run(name, func(t *testing.T) {
			before := pictureOf(w.Chain)
			r := w.run(act(func(ctx *chain.Context) { isError(t, ctx.Send(tt.m), tt.err, tt.says) }))
			same(t, "children", r.Children, nil)
			same(t, "state", pictureOf(w.Chain), before)
			same(t, "the next ID", w.run().ID, r.ID+1)
		})
	}
}

func TestReplyCarriesKeyValueAndError(t *testing.T) {
	w := newWorld(t)
	replies := w.listen()
	r := w.runAt(w.asker,
		send(chain.Message{To: w.home, Msg: Double{4}, Key: "good"}),
		send(chain.Message{To: w.home, Msg: Double{-1}, Key: "bad"}),
		send(w.child(w.home, send(w.child(w.away)))),
		send(chain.Message{To: w.away, Msg: Note{}}))
	want := []chain.Reply{{Key: "good", Value: 8}, {Key: "bad", Err: errRefused}, {}, {Err: chain.ErrUnknownMessage}}
	same(t, "replies", *replies, want)
	for i, id := range []chain.ID{5, 6, 8, 9} {
		call := r.Children[i]
		same(t, "the last child", call.Children[len(call.Children)-1], chain.Receipt{
			ID: firstID + id, From: call.To, To: w.asker, Msg: want[i], GasUsed: w.prices.Dispatch, Fee: w.fee(w.prices.Dispatch),
		})
	}
}

func TestReplyComesFromTheProgramAskedAfterTheValueIsBack(t *testing.T) {
	w := newWorld(t)
	w.Mint(w.asker, chain.Wei(5))
	var seen []any
	w.onReply = func(ctx *chain.Context, _ chain.Reply) error {
		seen = []any{ctx.Sender(), ctx.Value(), ctx.Balance()}
		return nil
	}
	w.runAt(w.asker, send(withValue(w.child(w.home, refuse), chain.Wei(5))))
	same(t, "what it saw", seen, []any{w.home, chain.Amount{}, chain.Wei(5)})
}

func TestWhenNoReplyComes(t *testing.T) {
	w := newWorld(t)
	second := w.deploy(w.program("second", chain.OnMessage(func(*chain.Context, chain.Reply) error { return nil })), nil)
	for name, tt := range map[string]struct {
		from     chain.Address
		m        chain.Message
		receipts int
	}{
		"the sender does not route it": {w.home, w.child(w.asker), 2},
		"to oneself":                   {w.asker, w.child(w.asker), 2},
		"to an account":                {w.asker, chain.Message{To: w.bob}, 2},
		"for a Reply":                  {w.asker, w.child(second), 3},
	} {
		same(t, name, len(slices.Collect(w.runAt(tt.from, send(tt.m)).All())), tt.receipts)
	}
}

func TestFailedReplyUndoesOnlyItself(t *testing.T) {
	w := newWorld(t)
	w.onReply = func(ctx *chain.Context, _ chain.Reply) error { counter.Set(ctx, 9); return errRefused }
	r := w.runAt(w.asker, setCounter(1), send(w.child(w.home, setCounter(2))))
	isError(t, r.Children[0].Children[0].Err, errRefused)
	same(t, "storage", append(w.stored(w.asker), w.stored(w.home)...), []chain.Slot{{Name: "counter", Value: 1}, {Name: "counter", Value: 2}})
}

func TestDelayedMessageGetsAReplyUnlessItRunsOutOfGas(t *testing.T) {
	w := newWorld(t)
	replies := w.listen()
	w.runAt(w.asker, send(withKey(w.timer(1), "good")), send(withKey(w.timer(1, refuse), "bad")), send(withKey(w.timer(1, burn(1<<40)), "starved")))
	var children []int
	for _, r := range w.Advance(1) {
		children = append(children, len(r.Children))
	}
	same(t, "replies", *replies, []chain.Reply{{Key: "good"}, {Key: "bad", Err: errRefused}})
	same(t, "children", children, []int{1, 1, 0})
	supplyAddsUp(t, w.Chain)
}

func TestAllStopsWhenAskedTo(t *testing.T) {
	tree := chain.Receipt{ID: 1, Children: []chain.Receipt{{ID: 2, Children: []chain.Receipt{{ID: 3}, {ID: 4}}}, {ID: 5}}}
	var ids []chain.ID
	for r := range tree.All() {
		if ids = append(ids, r.ID); r.ID == 3 {
			break
		}
	}
	same(t, "IDs", ids, []chain.ID{1, 2, 3})
}

func TestEventsPicksOneTypeFromAllReceipts(t *testing.T) {
	w := newWorld(t)
	first, second := w.run(emit(1), emit(Note{"a"}), send(w.child(w.away, emit(2)))), w.run(emit(3), emit(int8(4)))
	same(t, "ints", chain.Events[int](first, second), []int{1, 2, 3})
	same(t, "all", chain.Events[any](second), []any{3, int8(4)})
	same(t, "none", chain.Events[string](first, second), nil)
}
