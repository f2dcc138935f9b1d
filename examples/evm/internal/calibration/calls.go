package calibration

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
)

// Each message or query stands for the function of the same name in Calls.sol.
type (
	take struct {
		A, B, C, D uint64
		From, To   chain.Address
		Amount     chain.Amount
		Last       bool
	}
	add     struct{ Key, Points uint64 }
	refuse  struct{}
	giveOne struct{}
	one     struct{}
	scoreOf struct{ Key uint64 }

	invokeIdle    struct{ Times uint64 }
	invokePaying  struct{ Times uint64 }
	invokeWide    struct{ Times uint64 }
	invokeAdd     struct{ Keys uint64 }
	invokeOne     struct{ Times uint64 }
	invokeRefused struct{ Times uint64 }
	bounce        struct{ Depth uint64 }
	readOne       struct{ Times uint64 }
	readScores    struct{ Keys uint64 }
	deployEmpty   struct{ Times uint64 }
	deployFunded  struct{ Times uint64 }
	keccak        struct {
		Data  []byte
		Times uint64
	}
	balances        struct{ Accounts []chain.Address }
	balancesOfRange struct{ Addresses uint64 }
	programsInRange struct{ Addresses uint64 }
	countIfDirect   struct{}
	countIfRecent   struct{ Height uint64 }
)

var (
	errRefused = errors.New("refused")
	total      = chain.NewVar[uint64]("total")

	emptyProgram  = chain.NewProgram("empty")
	fundedProgram = chain.NewProgram("funded", chain.OnInit(func(ctx *chain.Context, seed uint64) error {
		total.Set(ctx, seed)
		return nil
	}).Payable())
)

// callsProgram is the Go twin of Calls.sol. Its init message is the address that it calls.
var callsProgram = chain.NewProgram("calls",
	chain.OnInit(setOther),
	does(func(*chain.Context, idle) {}).Payable(),
	does(func(*chain.Context, take) {}),
	gives(func(ctx *chain.Context, m add) uint64 {
		sum := score(ctx, m.Key).Add(chain.Wei(m.Points))
		scores.Set(ctx, m.Key, sum)
		return low(sum)
	}),
	chain.OnMessage(func(ctx *chain.Context, _ refuse) error {
		total.Set(ctx, 1)
		return errRefused
	}),
	gives(func(*chain.Context, giveOne) uint64 { return 1 }),
	chain.OnQuery(func(*chain.View, one) (uint64, error) { return 1, nil }),
	chain.OnQuery(func(v *chain.View, q scoreOf) (uint64, error) { return low(score(v, q.Key)), nil }),

	chain.OnMessage(func(ctx *chain.Context, m invokeIdle) error {
		return invokeTimes(ctx, m.Times, chain.Message{To: other.Get(ctx), Msg: idle{}})
	}),
	chain.OnMessage(func(ctx *chain.Context, m invokePaying) error {
		return invokeTimes(ctx, m.Times, chain.Message{To: other.Get(ctx), Msg: idle{}, Value: chain.Gwei(1)})
	}),
	chain.OnMessage(func(ctx *chain.Context, m invokeWide) error {
		wide := take{1, 2, 3, 4, ctx.Sender(), ctx.Sender(), chain.Ether(1), true}
		return invokeTimes(ctx, m.Times, chain.Message{To: other.Get(ctx), Msg: wide})
	}),
	chain.OnCall(func(ctx *chain.Context, m invokeAdd) (uint64, error) {
		to := other.Get(ctx)
		return sumOver(m.Keys, func(k uint64) (uint64, error) {
			return chain.Invoke[uint64](ctx, chain.Message{To: to, Msg: add{k, 5}})
		})
	}),
	chain.OnCall(func(ctx *chain.Context, m invokeOne) (uint64, error) {
		call := chain.Message{To: other.Get(ctx), Msg: giveOne{}}
		return sumOver(m.Times, func(uint64) (uint64, error) { return chain.Invoke[uint64](ctx, call) })
	}),
	gives(func(ctx *chain.Context, m invokeRefused) (refusals uint64) {
		to := other.Get(ctx)
		for range m.Times {
			if _, err := chain.Invoke[any](ctx, chain.Message{To: to, Msg: refuse{}}); errors.Is(err, errRefused) {
				refusals++
			}
		}
		return refusals
	}),
	chain.OnMessage(func(ctx *chain.Context, m bounce) error {
		if m.Depth == 0 {
			return countIf(ctx, true)
		}
		to := ctx.Sender()
		if to == ctx.Origin() {
			to = other.Get(ctx)
		}
		return invokeTimes(ctx, 1, chain.Message{To: to, Msg: bounce{m.Depth - 1}})
	}),
	chain.OnCall(func(ctx *chain.Context, m readOne) (uint64, error) {
		to := other.Get(ctx)
		return sumOver(m.Times, func(uint64) (uint64, error) { return chain.Read[uint64](ctx, to, one{}) })
	}),
	chain.OnCall(func(ctx *chain.Context, m readScores) (uint64, error) {
		to := other.Get(ctx)
		return sumOver(m.Keys, func(k uint64) (uint64, error) { return chain.Read[uint64](ctx, to, scoreOf{k}) })
	}),
	chain.OnMessage(func(ctx *chain.Context, m deployEmpty) error {
		return deployTimes(ctx, m.Times, emptyProgram, nil, chain.Amount{})
	}),
	chain.OnMessage(func(ctx *chain.Context, m deployFunded) error {
		return deployTimes(ctx, m.Times, fundedProgram, uint64(7), chain.Gwei(1))
	}),

	gives(func(ctx *chain.Context, m keccak) (hash chain.Hash) {
		for range m.Times {
			hash = ctx.Keccak256(m.Data)
		}
		return hash
	}),
	gives(func(ctx *chain.Context, m balances) uint64 {
		var sum chain.Amount
		for _, a := range m.Accounts {
			sum = sum.Add(ctx.BalanceOf(a))
		}
		return low(sum.Div(1e18))
	}),
	gives(func(ctx *chain.Context, m balancesOfRange) (s uint64) {
		for i := range m.Addresses {
			s |= low(ctx.BalanceOf(chain.Address{18: 0x10, 19: byte(i)}))
		}
		return s
	}),
	gives(func(ctx *chain.Context, m programsInRange) (count uint64) {
		for i := range m.Addresses {
			if ctx.IsProgram(chain.Address{18: 0x10, 19: byte(i)}) {
				count++
			}
		}
		return count
	}),
	chain.OnMessage(func(ctx *chain.Context, _ countIfDirect) error { return countIf(ctx, ctx.Sender() == ctx.Origin()) }),
	chain.OnMessage(func(ctx *chain.Context, m countIfRecent) error {
		return countIf(ctx, !ctx.BlockHash(m.Height).IsZero())
	}),

	gives(func(ctx *chain.Context, _ checksum) uint64 {
		s := total.Get(ctx)
		for k := range uint64(32) {
			s = s*31 + low(score(ctx, k))
		}
		return s
	}),
)

func invokeTimes(ctx *chain.Context, times uint64, m chain.Message) error {
	for range times {
		if _, err := chain.Invoke[any](ctx, m); err != nil {
			return err
		}
	}
	return nil
}

func deployTimes(ctx *chain.Context, times uint64, p chain.Program, init any, value chain.Amount) error {
	for range times {
		if _, err := ctx.Deploy(p, init, value); err != nil {
			return err
		}
	}
	return nil
}

func sumOver(n uint64, term func(uint64) (uint64, error)) (sum uint64, err error) {
	for i := range n {
		value, err := term(i)
		if err != nil {
			return 0, err
		}
		sum += value
	}
	return sum, nil
}

func countIf(ctx *chain.Context, allowed bool) error {
	if !allowed {
		return errRefused
	}
	total.Set(ctx, total.Get(ctx)+1)
	return nil
}
