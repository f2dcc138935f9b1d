package chain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

func invoke(m chain.Message) step {
	return func(ctx *chain.Context) error {
		_, err := chain.Invoke[any](ctx, m)
		return err
	}
}

// call is a step that invokes other steps at a program.
func (w *world) call(to chain.Address, steps ...step) step { return invoke(w.child(to, steps...)) }

// liveWith runs a step, and ignores its error.
func liveWith(s step) step { return act(func(ctx *chain.Context) { _ = s(ctx) }) }

// catch runs a step, and keeps its error.
func catch(err *error, s step) step { return act(func(ctx *chain.Context) { *err = s(ctx) }) }

// outline writes the shape of a receipt's children on one line.
func (w *world) outline(r chain.Receipt) string {
	var parts []string
	for _, child := range r.Children {
		part := fmt.Sprintf("%v %s", child.Kind, w.Name(child.To))
		if child.Err != nil {
			part += " failed"
		}
		if child.Undone {
			part += " undone"
		}
		if len(child.Children) > 0 {
			part += " (" + w.outline(child) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func TestInvokeReturnsTheReplyAtOnce(t *testing.T) {
	w := newWorld(t)
	var reply int
	r := w.run(func(ctx *chain.Context) (err error) {
		reply, err = chain.Invoke[int](ctx, chain.Message{To: w.away, Msg: Double{21}})
		return err
	})
	gas := w.prices.Dispatch
	same(t, "reply", reply, 42)
	same(t, "gas, with a word each way", r.GasUsed, w.callGas+w.prices.Invoke+w.prices.WarmRead+w.prices.ColdAccount+2*w.prices.InvokeWord+gas)
	same(t, "children", r.Children, []chain.Receipt{{
		ID: r.ID + 1, From: w.home, To: w.away, Msg: Double{21}, Reply: 42, GasUsed: gas, Fee: w.fee(gas), Kind: chain.ChildInvoked,
	}})
}

func TestCalleeSeesItsCallerAndTheWorkSoFar(t *testing.T) {
	w := newFreeWorld(t)
	w.Mint(w.home, chain.Ether(3))
	var seen []any
	note := act(func(ctx *chain.Context) {
		seen = append(seen, ctx.Self(), ctx.Sender(), ctx.Origin(), ctx.Value(), ctx.Balance(), counter.Get(ctx))
	})
	w.run(setCounter(5), invoke(withValue(w.child(w.away, note, w.call(w.home, note, setCounter(6))), chain.Ether(1))), note)
	same(t, "what each handler saw", seen, []any{
		w.away, w.home, w.alice, chain.Ether(1), chain.Ether(1), 0,
		w.home, w.away, w.alice, chain.Amount{}, chain.Ether(2), 5,
		w.home, w.alice, w.alice, chain.Amount{}, chain.Ether(2), 6,
	})
}

func TestFailedCallIsUndoneAndItsCallerGoesOn(t *testing.T) {
	huge := act(func(ctx *chain.Context) { ctx.Emit(make([]byte, 2<<20)) })
	for want, end := range map[error]step{errRefused: refuse, chain.ErrPanic: explode, chain.ErrLimit: shrug(huge)} {
		w := newFreeWorld(t)
		w.Mint(w.home, chain.Ether(1))
		var err error
		busy := w.child(w.away, setCounter(1), emit(Note{"undone"}), transfer(w.bob, chain.Wei(1)), send(w.timer(1)), send(w.child(w.home)), end)
		r := w.run(emit(Note{"before"}), catch(&err, invoke(withValue(busy, chain.Ether(1)))), emit(Note{"after"}), setCounter(2))
		isError(t, err, want)
		same(t, "receipt", w.outline(r), "invoked away failed")
		same(t, "events", notes(r), []string{"before", "after"})
		same(t, "balances", w.balances(w.home, w.away, w.bob), []chain.Amount{chain.Ether(1), {}, chain.Ether(100)})
		same(t, "storage", append(w.stored(w.home), w.stored(w.away)...), []chain.Slot{{Name: "counter", Value: 2}})
		same(t, "pending", w.Pending(), nil)
		same(t, "gas set aside", r.GasReserved, 0)
	}
}

func TestFailedCallerUndoesItsCallsAndKeepsThemInTheReceipt(t *testing.T) {
	w := newWorld(t)
	before := w.Fork()
	r := w.try(w.tx(
		w.call(w.away, setCounter(1), emit(Note{}), send(w.timer(1)), send(w.child(w.asker)), w.call(w.asker, emit(Note{}))),
		send(w.child(w.away)),
		w.call(w.asker, w.call(w.away, refuse))))
	isError(t, r.Err, errRefused)
	same(t, "receipt", w.outline(r), "invoked away undone (invoked asker undone), invoked asker failed (invoked away failed)")
	same(t, "events", notes(r), nil)
	same(t, "state", pictureOf(w.Chain), afterFee(t, before, w.alice, r.Fee))
	seen := map[chain.ID]bool{w.run().ID: true}
	for child := range r.All() {
		if seen[child.ID] || child.GasReserved != 0 {
			t.Errorf("ID %d stands twice, or has %d gas set aside", child.ID, child.GasReserved)
		}
		seen[child.ID] = true
	}
}

func TestEventsStayWithTheHandlerThatEmittedThem(t *testing.T) {
	w := newWorld(t)
	r := w.run(emit(Note{"a"}), w.call(w.away, emit(Note{"b"}), w.call(w.home, emit(Note{"c"})), emit(Note{"d"})), emit(Note{"e"}))
	same(t, "the caller's", r.Events, []any{Note{"a"}, Note{"e"}})
	same(t, "the callee's", r.Children[0].Events, []any{Note{"b"}, Note{"d"}})
	same(t, "the innermost", r.Children[0].Children[0].Events, []any{Note{"c"}})
}

func TestWhatACalleeSendsRunsAfterTheOutermostHandler(t *testing.T) {
	w := newWorld(t)
	var order []string
	mark := func(name string) step { return act(func(*chain.Context) { order = append(order, name) }) }
	w.onReply = func(ctx *chain.Context, _ chain.Reply) error { return mark("reply")(ctx) }
	r := w.run(send(w.child(w.away, mark("first sent"))), w.call(w.asker, send(w.child(w.away, mark("second sent"))), w.call(w.away)), mark("outermost"))
	same(t, "order", order, []string{"outermost", "first sent", "second sent", "reply"})
	same(t, "receipt", w.outline(r), "sent away, invoked asker (sent away (sent asker), invoked away)")
}

func TestInvokeRefusesBeforeAnythingRuns(t *testing.T) {
	w := newWorld(t)
	ran := w.child(w.away, act(func(*chain.Context) { t.Error("the callee ran") }))
	asInt := func(m chain.Message) step {
		return func(ctx *chain.Context) error { _, err := chain.Invoke[int](ctx, m); return err }
	}
	for phrase, tc := range map[string]struct {
		call step
		want error
	}{
		"Delay":                {invoke(chain.Message{To: w.away, Msg: ran.Msg, Delay: 1}), chain.ErrBadCall},
		"GasLimit":             {invoke(chain.Message{To: w.away, Msg: ran.Msg, GasLimit: 1}), chain.ErrBadCall},
		"ProgramPays":          {invoke(programPays(ran)), chain.ErrBadCall},
		"Key":                  {invoke(withKey(ran, "k")), chain.ErrBadCall},
		"home has 0 wei":       {invoke(withValue(ran, chain.Wei(1))), chain.ErrInsufficientFunds},
		"bob is a plain":       {invoke(chain.Message{To: w.bob, Msg: Note{}}), chain.ErrNoProgram},
		"float64":              {invoke(chain.Message{To: w.away, Msg: 1.5}), chain.ErrNotData},
		"chain.Reply":          {invoke(chain.Message{To: w.asker, Msg: chain.Reply{}}), chain.ErrNotData},
		"1 MiB":                {invoke(chain.Message{To: w.away, Msg: make([]byte, 2<<20)}), chain.ErrLimit},
		"Do has no reply":      {asInt(ran), chain.ErrReplyType},
		"plain transfer has n": {asInt(chain.Message{To: w.bob}), chain.ErrReplyType},
	} {
		var err error
		r := w.run(catch(&err, tc.call))
		isError(t, err, tc.want, phrase)
		same(t, phrase+": children", r.Children, nil)
	}
}

func TestCallsObeyTheRulesOfTheRoute(t *testing.T) {
	w := newWorld(t)
	w.Mint(w.home, chain.Wei(1))
	for want, m := range map[error]chain.Message{
		chain.ErrUnknownMessage: {To: w.away},
		chain.ErrSelfOnly:       {To: w.away, Msg: Private(w.do())},
		chain.ErrNotPayable:     {To: w.away, Msg: Unpaid(w.do()), Value: chain.Wei(1)},
	} {
		var err error
		same(t, "receipt", w.outline(w.run(catch(&err, invoke(m)))), "invoked away failed")
		isError(t, err, want)
	}
	r := w.run(invoke(chain.Message{To: w.home, Msg: Private(w.do())}), invoke(chain.Message{To: chain.Address{7}, Value: chain.Wei(1)}))
	same(t, "children", len(r.Children), 2)
	same(t, "balances", w.balances(w.home, chain.Address{7}), []chain.Amount{{}, chain.Wei(1)})
}

func TestRunningOutOfGasInACallFailsTheTransaction(t *testing.T) {
	w := newWorld(t)
	for want, tx := range map[string]chain.Tx{
		"invoked asker undone, invoked away failed": w.tx(w.call(w.asker), shrug(w.call(w.away, shrug(burn(1<<40)))), shrug(w.call(w.asker))),
		"sent away undone (invoked asker undone)":   w.tx(send(w.child(w.away, w.call(w.asker))), send(w.child(w.asker, burn(1<<40)))),
	} {
		before := w.Fork()
		r := w.try(limited(tx, 100_000))
		isError(t, r.Err, chain.ErrOutOfGas)
		same(t, "receipt", w.outline(r), want)
		same(t, "gas", r.GasUsed, 100_000)
		same(t, "state", pictureOf(w.Chain), afterFee(t, before, w.alice, r.Fee))
	}
}

func TestEstimateIsExactWithCalls(t *testing.T) {
	w := newWorld(t)
	w.runAt(w.away, setCounter(1))
	tx := w.tx(liveWith(w.call(w.away, send(w.timer(1)), setScore(1, 1), refuse)), w.call(w.away, setCounter(0)))
	gas, err := w.EstimateGas(tx)
	noError(t, err)
	_, err = w.Simulate(limited(tx, gas-1))
	isError(t, err, chain.ErrOutOfGas)
	w.must(limited(tx, gas))
}

func TestGasOfACall(t *testing.T) {
	p := oddPrices
	p.Invoke, p.InvokeWord = 809, 23
	w := newWorld(t, chain.WithGasSchedule(p))
	w.Mint(w.home, chain.Wei(1))
	get := act(func(ctx *chain.Context) { counter.Get(ctx) })
	r := w.run(
		liveWith(w.call(w.away, get, w.call(w.asker), refuse)), // all that it warms is cold again
		invoke(withValue(w.child(w.away, get, w.call(w.asker), send(w.timer(1))), chain.Wei(1))),
		w.call(w.away, get))
	call := p.Invoke + p.InvokeWord + p.WarmRead
	cold := p.Dispatch + p.ColdRead + call + p.ColdAccount + p.Dispatch
	timer := p.Send + stepBytes*p.MessageByte + p.WarmRead + p.WaitBlock
	want := []chain.Gas{cold, cold + timer, p.Dispatch + p.WarmRead}
	same(t, "the calls' gas", []chain.Gas{r.Children[0].GasUsed, r.Children[1].GasUsed, r.Children[2].GasUsed}, want)
	same(t, "the total", r.GasUsed, w.callGas+3*call+p.ColdAccount+p.Transfer+want[0]+want[1]+want[2])
	same(t, "set aside", []chain.Gas{r.GasReserved, r.Children[1].GasReserved}, []chain.Gas{200_000, 200_000})
}

func TestFailedCallCoolsManyPlaces(t *testing.T) {
	w := newWorld(t)
	readMany := act(func(ctx *chain.Context) {
		for k := range 20 {
			scores.Get(ctx, k)
		}
	})
	r := w.run(liveWith(w.call(w.away, readMany, refuse)), w.call(w.away, readMany), w.call(w.away, readMany))
	p := w.prices
	same(t, "gas", []chain.Gas{r.Children[1].GasUsed, r.Children[2].GasUsed}, []chain.Gas{p.Dispatch + 20*p.ColdRead, p.Dispatch + 20*p.WarmRead})
}

func TestRefundComesOffTheCalleeThatEarnedIt(t *testing.T) {
	w := newWorld(t, chain.WithGasSchedule(chain.GasSchedule{Transaction: 10_000, ChangedWord: 500, ClearRefund: 200}))
	w.runAt(w.away, setCounter(1), setScore(1, 1))
	r := w.run(w.call(w.asker, w.call(w.away, setCounter(0))), liveWith(w.call(w.asker, w.call(w.away, deleteScore(1)), refuse)))
	same(t, "gas", []chain.Gas{r.GasUsed, r.Children[0].Children[0].GasUsed, r.Children[1].GasUsed}, []chain.Gas{10_800, 300, 500})
}

func TestCallsNest1024Deep(t *testing.T) {
	w := newWorld(t)
	var depth int
	var last error
	var again chain.Message
	again = w.child(w.home, func(ctx *chain.Context) error {
		depth++
		if err := invoke(again)(ctx); err != nil {
			last = err
		}
		ctx.Self() // the context works again once the call has returned
		return nil
	})
	for range 3 { // on a young ring of contexts and on a full one
		depth = 0
		w.run(invoke(again))
		same(t, "depth", depth, 1024)
		isError(t, last, chain.ErrLimit, "nest 1024 deep")
	}
}

func TestCallsCountTowardTheLimitOnMessages(t *testing.T) {
	w := newWorld(t, chain.WithGasSchedule(chain.GasSchedule{}))
	call := w.call(w.away)
	same(t, "children", len(w.run(repeat(10_000, call)).Children), 10_000)
	isError(t, w.try(w.tx(repeat(10_000, call), shrug(call), setCounter(1))).Err, chain.ErrLimit, "10000 messages")
	same(t, "storage", w.stored(w.home), nil)
}

func TestCallersContextIsOutOfUseInItsCallee(t *testing.T) {
	w := newWorld(t)
	var caller *chain.Context
	var err error
	w.run(act(func(ctx *chain.Context) { caller = ctx }), catch(&err, w.call(w.away, act(func(*chain.Context) { counter.Set(caller, 1) }))))
	isError(t, err, chain.ErrPanic, "while that handler waits for a call")
	same(t, "storage", append(w.stored(w.home), w.stored(w.away)...), nil)
}

func TestGoexitInACalleeUndoesTheTransaction(t *testing.T) {
	w := newWorld(t)
	before, next := pictureOf(w.Chain), w.tx(liveWith(w.call(w.away, setCounter(3), refuse)))
	want, _ := w.Simulate(next)
	cleanUp := func(ctx *chain.Context) error {
		defer counter.Set(ctx, 9)
		return w.call(w.away, setCounter(2), goexit)(ctx)
	}
	exits(t, func() { _, _ = w.Send(w.tx(setCounter(1), cleanUp)) })
	same(t, "state", pictureOf(w.Chain), before)
	same(t, "the next receipt", w.try(next), want)
}

func TestCallCopiesItsMessageAndItsReply(t *testing.T) {
	w := newWorld(t)
	echo := w.deploy(chain.NewProgram("echo", chain.OnCall(func(_ *chain.Context, m []int) ([]int, error) {
		m[0]++
		return m, nil
	})), nil)
	r := w.run(func(ctx *chain.Context) error {
		msg := []int{1}
		reply, err := chain.Invoke[[]int](ctx, chain.Message{To: echo, Msg: msg})
		same(t, "message and reply", [][]int{msg, reply}, [][]int{{1}, {2}})
		msg[0], reply[0] = 0, 0
		return err
	})
	same(t, "the receipt's", []any{r.Children[0].Msg, r.Children[0].Reply}, []any{[]int{1}, []int{2}})
}

func TestHandlerDeploysAProgram(t *testing.T) {
	p := oddPrices
	p.Create, p.Invoke = 30_011, 809
	w := newWorld(t, chain.WithGasSchedule(p))
	w.Mint(w.home, chain.Ether(2))
	var made, deployer chain.Address
	r := w.run(func(ctx *chain.Context) (err error) {
		init := w.do(act(func(ctx *chain.Context) { deployer = ctx.Sender() }))
		if made, err = ctx.Deploy(w.initProgram("away"), init, chain.Ether(2)); err != nil {
			return err
		}
		return w.call(made)(ctx)
	})
	same(t, "receipt", w.outline(r), "deployed away#2, invoked away#2")
	same(t, "deployer", deployer, w.home)
	same(t, "balances", w.balances(w.home, made), []chain.Amount{{}, chain.Ether(2)})
	same(t, "gas", r.GasUsed, w.callGas+p.Create+p.Dispatch+p.ContextRead+p.Invoke+p.WarmRead+p.Dispatch)
	w.runAt(made, setCounter(1))
}

func TestProgramHasNoCodeUntilItsInitReturns(t *testing.T) {
	w := newWorld(t)
	w.Mint(w.away, chain.Wei(1))
	lookBack := act(func(ctx *chain.Context) {
		young := ctx.Sender()
		same(t, "IsProgram", ctx.IsProgram(young), false)
		isError(t, w.call(young)(ctx), chain.ErrNoProgram, "until its Init has returned")
		isError(t, readAt(ctx, young, Look{}), chain.ErrNoProgram, "until its Init has returned")
		noError(t, invoke(chain.Message{To: young, Value: chain.Wei(1)})(ctx))
		noError(t, ctx.Send(w.child(young, setCounter(1))))
	})
	made := w.deploy(w.initProgram("young"), w.do(w.call(w.away, lookBack)))
	same(t, "balance", w.Balance(made), chain.Wei(1))
	same(t, "storage", w.stored(made), []chain.Slot{{Name: "counter", Value: 1}})
}

func TestFailedOrUndoneDeploymentLeavesNothing(t *testing.T) {
	w := newFreeWorld(t)
	w.Mint(w.home, chain.Ether(1))
	deploy := func(p chain.Program, init any) step {
		return func(ctx *chain.Context) error {
			address, err := ctx.Deploy(p, init, chain.Wei(1))
			same(t, "an error comes with no address", address.IsZero(), err != nil)
			return err
		}
	}
	made, before := w.initProgram("made"), pictureOf(w.Chain)
	for want, s := range map[error]step{
		errRefused:              deploy(made, w.do(setCounter(1), send(w.timer(1)), deploy(made, w.do()), refuse)),
		chain.ErrPanic:          w.call(w.home, deploy(made, w.do(setScore(1, 1))), explode),
		chain.ErrUnknownMessage: deploy(made, nil),
		chain.ErrNotPayable:     deploy(w.program("made"), nil),
		chain.ErrNoProgram:      deploy(nil, nil),
		chain.ErrNotData:        deploy(made, 1.5),
	} {
		var err error
		w.run(catch(&err, s))
		isError(t, err, want)
		same(t, "state", pictureOf(w.Chain), before)
	}
	same(t, "receipt", w.outline(w.run(deploy(made, w.do()))), "deployed made")
}

func TestChildKindsHaveNames(t *testing.T) {
	same(t, "names", fmt.Sprint(chain.ChildSent, chain.ChildInvoked, chain.ChildDeployed, chain.ChildRead, chain.ChildKind(9)), "sent invoked deployed read ChildKind(9)")
}
