package chain_test

import (
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

func TestFatalErrorUndoesTheReplyToAFailedMessage(t *testing.T) {
	w := newWorld(t)
	w.onReply = func(ctx *chain.Context, _ chain.Reply) error {
		ctx.Emit(Note{"undone"})
		if err := w.call(w.home, emit(Note{"undone too"}))(ctx); err != nil {
			return err
		}
		return ctx.Send(w.child(w.home, burn(1<<40)))
	}
	r := w.try(chain.Tx{From: w.alice, To: w.asker, Msg: w.do(send(w.child(w.away, refuse)))})
	isError(t, r.Err, chain.ErrOutOfGas)
	same(t, "receipt", w.outline(r), "sent away failed (sent asker undone (invoked home undone))")
	same(t, "events", notes(r), nil)
}

func TestCallThatRunsOutOfGasAfterAnotherFaultReportsTheGas(t *testing.T) {
	w := newWorld(t)
	r := w.try(w.tx(w.call(w.away, shrug(emit(1.5)), burn(1<<40))))
	isError(t, r.Children[0].Err, chain.ErrOutOfGas)
}

func TestCallerKeepsItsWritesWhileAGoexitUnwindsIt(t *testing.T) {
	w := newWorld(t)
	var seen int
	exits(t, func() {
		_, _ = w.Send(w.tx(setCounter(1), func(ctx *chain.Context) error {
			defer func() { seen = counter.Get(ctx) }()
			return w.call(w.away, goexit)(ctx)
		}))
	})
	same(t, "what a deferred function saw", seen, 1)
	same(t, "storage", w.stored(w.home), nil)
}

// boaster replies with a slice, whatever its metadata says.
type boaster struct{ chain.Program }

func (boaster) Handle(*chain.Context, any) (any, error) { return []int{1}, nil }

func TestReplyOfAnUndeclaredTypeIsCopiedToo(t *testing.T) {
	w := newWorld(t)
	odd := w.deploy(boaster{w.program("odd")}, nil)
	r := w.run(func(ctx *chain.Context) error {
		reply, err := chain.Invoke[any](ctx, chain.Message{To: odd, Msg: Double{}})
		reply.([]int)[0] = 0
		return err
	})
	same(t, "the receipt's reply", r.Children[0].Reply, any([]int{1}))
}
