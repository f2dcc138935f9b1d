package chain_test

import (
	"fmt"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
)

// A script is a random handler, held as data so that both a program and the
// model can run it.

// Run is the message that runs a script. It replies with the counter.
type Run struct{ Script int }

// Peek is a query for the counter.
type Peek struct{ Panics bool }

type verb string

const (
	doCount    verb = "count"  // add n to the counter
	doReset    verb = "reset"  // zero the counter and the list
	doAppend   verb = "append" // add n to the list
	doScore    verb = "score"  // add the counter to a run of scores, from key n
	doErase    verb = "erase"  // delete the scores from key n to n+10, during a walk
	doEmit     verb = "emit"   // emit the counter and the number of scores
	doGamble   verb = "gamble" // burn a random amount of gas
	doTransfer verb = "transfer"
	doSend     verb = "send"
	doCancel   verb = "cancel"
	doInvoke   verb = "invoke" // emit the reply, if there is one
	doRead     verb = "read"   // emit the answer, if there is one
	doDeploy   verb = "deploy" // deploy a program, which listens if n is even
	doFail     verb = "fail"
	doPanic    verb = "panic"
)

type action struct {
	verb     verb
	n        int
	message  chain.Message // also the arguments of the other verbs that need some
	toNewest bool          // the message goes to the program that this one deployed last
	insists  bool          // an error fails the handler, which otherwise goes on
}

type scripts [][]action

// GoString lists the scripts that do anything. A failure prints them this way.
func (all scripts) GoString() string {
	var text strings.Builder
	for i, script := range all {
		for _, a := range script {
			fmt.Fprintf(&text, "\nscript %d: %s %d, insists: %t", i, a.verb, a.n, a.insists)
			if a.message != (chain.Message{}) {
				fmt.Fprintf(&text, ", to the newest: %t, %+v", a.toNewest, a.message)
			}
		}
	}
	return text.String()
}

var (
	list   = chain.NewVar[[]int]("list")
	newest = chain.NewVar[chain.Address]("newest")
)

// program returns a program that runs the scripts. One that listens emits what
// it hears in a Reply, and refuses those with the key "b". One that does not
// listen takes value alone, and counts it.
func (all scripts) program(listens bool) chain.Program {
	routes := []chain.Route{
		chain.Stores(counter, scores, list, newest),
		chain.OnInit(func(ctx *chain.Context, m Run) error { return errorOf(all.run(ctx, m)) }).Payable(),
		chain.OnCall(all.run).Payable(),
		chain.OnQuery(func(v *chain.View, q Peek) (int, error) {
			if q.Panics {
				panic("boom")
			}
			return counter.Get(v), nil
		}),
	}
	if listens {
		routes = append(routes, chain.OnMessage(func(ctx *chain.Context, r chain.Reply) error {
			counter.Set(ctx, counter.Get(ctx)+1)
			if ctx.Emit(r.Err == nil); r.Key == "b" {
				return errRefused
			}
			return nil
		}))
	} else {
		routes = append(routes, chain.OnOther(func(ctx *chain.Context, _ any) error {
			counter.Set(ctx, counter.Get(ctx)+1)
			return nil
		}).Payable())
	}
	return chain.NewProgram("actor", routes...)
}

func (all scripts) run(ctx *chain.Context, m Run) (int, error) {
	for _, a := range all[m.Script] {
		if err := all.perform(ctx, a); err != nil && a.insists {
			return 0, err
		}
	}
	return counter.Get(ctx), nil
}

func (all scripts) perform(ctx *chain.Context, a action) error {
	if a.toNewest {
		a.message.To = newest.Get(ctx)
	}
	switch a.verb {
	case doCount:
		counter.Set(ctx, counter.Get(ctx)+a.n)
	case doReset:
		counter.Set(ctx, 0)
		list.Set(ctx, nil)
	case doAppend:
		list.Set(ctx, append(list.Get(ctx), a.n))
	case doScore:
		for k := a.n; k <= a.n+a.n%12; k++ {
			score, _ := scores.Get(ctx, k)
			scores.Set(ctx, k, score+counter.Get(ctx))
		}
	case doErase:
		for k := range scores.From(ctx, a.n) {
			if k > a.n+10 {
				break
			}
			scores.Delete(ctx, k)
		}
	case doEmit:
		ctx.Emit([2]int{counter.Get(ctx), scores.Len(ctx)})
	case doGamble:
		ctx.UseGas(chain.Gas(ctx.Random(20_000)))
	case doTransfer:
		return ctx.Transfer(a.message.To, a.message.Value)
	case doSend:
		return ctx.Send(a.message)
	case doCancel:
		ctx.Emit(ctx.Cancel(a.message.Key))
	case doInvoke:
		reply, err := chain.Invoke[any](ctx, a.message)
		if reply != nil {
			ctx.Emit(reply)
		}
		return err
	case doRead:
		answer, err := chain.Read[int](ctx, a.message.To, a.message.Msg)
		if err == nil {
			ctx.Emit(answer)
		}
		return err
	case doDeploy:
		address, err := ctx.Deploy(all.program(a.n%2 == 0), a.message.Msg, a.message.Value)
		if err == nil {
			newest.Set(ctx, address)
		}
		return err
	case doFail:
		return errRefused
	case doPanic:
		panic("boom")
	}
	return nil
}
