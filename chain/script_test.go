package chain_test

import (
	"math/rand/v2"

	"github.com/gamechain-go/gamechain/chain"
)

// A script is a random handler, held as data so that both a program and the
// model can run it.

// Run is the message that runs a script. It replies with the counter.
type Run struct{ Script int }

type verb int

const (
	doCount  verb = iota // add n to the counter
	doReset              // zero the counter and the list
	doAppend             // add n to the list
	doScore              // add the counter to a run of scores, from key n
	doErase              // delete the scores from key n to n+10, during a walk
	doEmit               // emit the counter and the number of scores
	doGamble             // burn a random amount of gas
	doTransfer
	doSend
	doCancel
	doFail
	doPanic
)

type action struct {
	verb    verb
	n       int
	message chain.Message // also the arguments of a transfer or a cancel
	insists bool          // an error fails the message
}

type scripts [][]action

var list = chain.NewVar[[]int]("list")

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func randomAmount(rng *rand.Rand) chain.Amount {
	return pick(rng, chain.Amount{}, chain.Amount{}, chain.Wei(rng.Uint64N(100)), chain.Gwei(rng.Uint64N(3_000_000)))
}

// randomScripts makes scripts whose undelayed messages run only later ones, so
// that every transaction ends.
func randomScripts(rng *rand.Rand, accounts, programs []chain.Address) scripts {
	all := make(scripts, 24)
	for i := range all {
		for range 1 + rng.IntN(5) {
			a := action{verb: pick(rng, verb(rng.IntN(int(doPanic)+1)), verb(rng.IntN(int(doFail))), doSend), n: rng.IntN(60), insists: rng.IntN(4) == 0}
			m := &a.message
			m.To, m.Value, m.Key = pick(rng, pick(rng, accounts...), pick(rng, programs...)), randomAmount(rng), pick(rng, "", "a", "a", "b")
			switch kind := rng.IntN(5); {
			case kind < 2:
				m.To, m.Msg = pick(rng, programs...), Run{rng.IntN(len(all))}
				m.Delay, m.GasLimit, m.ProgramPays = 1+rng.Uint64N(5), 1+rng.Uint64N(pick[uint64](rng, 50_000, 900_000)), rng.IntN(2) == 0
			case kind < 4 && i+1 < len(all):
				m.To, m.Msg = pick(rng, programs...), Run{i + 1 + rng.IntN(len(all)-i-1)}
			case rng.IntN(2) == 0:
				m.Delay, m.GasLimit = 2, 1000
			}
			all[i] = append(all[i], a)
		}
	}
	return all
}

// program returns a program that runs the scripts. One that listens emits what
// it hears in a Reply, and refuses those with the key "b".
func (all scripts) program(listens bool) chain.Program {
	routes := []chain.Route{
		chain.OnInit(func(ctx *chain.Context, m Run) error { return errorOf(all.run(ctx, m)) }).Payable(),
		chain.OnCall(all.run).Payable(),
	}
	if listens {
		routes = append(routes, chain.OnMessage(func(ctx *chain.Context, r chain.Reply) error {
			counter.Set(ctx, counter.Get(ctx)+1)
			if ctx.Emit(r.Err == nil); r.Key == "b" {
				return errRefused
			}
			return nil
		}))
	}
	return chain.NewProgram("actor", routes...)
}

func (all scripts) run(ctx *chain.Context, m Run) (int, error) {
	for _, a := range all[m.Script] {
		if err := a.perform(ctx); err != nil && (a.insists || a.verb == doFail) {
			return 0, err
		}
	}
	return counter.Get(ctx), nil
}

func (a *action) perform(ctx *chain.Context) error {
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
	case doFail:
		return errRefused
	case doPanic:
		panic("boom")
	}
	return nil
}
