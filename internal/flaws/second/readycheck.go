package second

import (
	"errors"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Host offers a toss for its value, Accept matches it, and the host must then say Ready.
type (
	Host   struct{}
	Accept struct{}
	Ready  struct{}
)

// ReadyCheck gives a host 300 blocks to confirm a toss or lose the stake. That
// sounds long, but gas is cheap on its chain, and filling them costs 0.09 ether.
// The cure is a deadline that suits the price of gas.
func ReadyCheck(fixed bool) kit.Case {
	type match struct {
		Host, Guest chain.Address
		Stake       chain.Amount
	}
	patience := uint64(300)
	if fixed {
		patience = 200_000
	}
	c := chain.New(chain.WithGasPrice(chain.Wei(10_000_000)), chain.WithBlockTime(time.Second))
	fay, gil := c.NewAccount("fay", chain.Ether(2)), c.NewAccount("gil", chain.Ether(2))
	state := chain.NewVar[match]("match")
	end := func(ctx *chain.Context, to chain.Address, sum chain.Amount) error {
		state.Set(ctx, match{})
		return ctx.Transfer(to, sum)
	}
	game := kit.Deploy(c, fay, "toss",
		chain.OnMessage(func(ctx *chain.Context, _ Host) error {
			if !state.Get(ctx).Host.IsZero() || ctx.Value().Cmp(chain.Ether(2)) > 0 {
				return errors.New("host one match at a time, for at most 2 ether")
			}
			state.Set(ctx, match{Host: ctx.Sender(), Stake: ctx.Value()})
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Quit) error {
			m := state.Get(ctx)
			if m.Host != ctx.Sender() || !m.Guest.IsZero() {
				return errors.New("only a host who waits may quit")
			}
			return end(ctx, m.Host, m.Stake)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Accept) error {
			m := state.Get(ctx)
			if m.Host.IsZero() || !m.Guest.IsZero() {
				return errors.New("nobody is waiting")
			}
			state.Set(ctx, match{m.Host, ctx.Sender(), m.Stake})
			return errors.Join(kit.Costs(ctx, m.Stake),
				ctx.Send(chain.Message{To: ctx.Self(), Msg: Expire{}, Delay: patience, GasLimit: 150_000, Key: "ready"}))
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Ready) error {
			if state.Get(ctx).Host != ctx.Sender() || !ctx.Cancel("ready") {
				return errors.New("you have nothing to confirm")
			}
			return kit.After(ctx, 1, Toss{})
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Expire) error {
			m := state.Get(ctx)
			return end(ctx, m.Guest, m.Stake.Mul(2))
		}).SelfOnly(),
		chain.OnMessage(func(ctx *chain.Context, _ Toss) error {
			m := state.Get(ctx)
			return end(ctx, []chain.Address{m.Host, m.Guest}[ctx.Random(2)], m.Stake.Mul(2))
		}).SelfOnly())
	stake := kit.Ether("0.8")
	return kit.Case{Name: "ReadyCheck", Start: c, Kinds: kit.Shows(fixed, "Stuffing"), Honest: kit.Script(
		kit.Pay(fay, game, Host{}, stake),
		kit.Wait(45),
		kit.Pay(gil, game, Accept{}, stake),
		kit.Wait(6),
		kit.Say(fay, game, Ready{}),
		kit.Wait(1),
	)}
}
