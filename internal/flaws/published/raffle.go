package published

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// Raffle leaves a hole for each refunded ticket, and still counts it in the prize.
// Source: Cyfrin's PuppyRaffle contest (refund and selectWinner). The draw is a timer here.
func Raffle(fixed bool) Case {
	tickets, over := chain.NewVar[[]chain.Address]("tickets"), chain.NewVar[bool]("over")
	k := startWith("Raffle", 0, func(ctx *chain.Context) error { return timer(ctx, Timeout{}, 3, "") },
		chain.OnMessage(func(ctx *chain.Context, _ Enter) error {
			list := tickets.Get(ctx)
			if over.Get(ctx) || ctx.Value() != one || len(list) == 4 || slices.Contains(list, ctx.Sender()) {
				return errNo
			}
			tickets.Set(ctx, append(list, ctx.Sender()))
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Leave) error {
			list := tickets.Get(ctx)
			i := slices.Index(list, ctx.Sender())
			if i < 0 || over.Get(ctx) {
				return errNo
			}
			if list[i] = (chain.Address{}); fixed {
				list = slices.Delete(list, i, i+1)
			}
			tickets.Set(ctx, list)
			return ctx.Transfer(ctx.Sender(), one)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Timeout) error {
			over.Set(ctx, true)
			list := tickets.Get(ctx)
			if len(list) == 0 {
				return nil
			}
			return ctx.Transfer(list[ctx.Random(len(list))], one.Mul(uint64(len(list))))
		}).SelfOnly())
	k.honest = script(k.by(k.alice, one, Enter{}), k.by(k.bob, one, Enter{}), wait(2))
	return k.finish(fixed, "Crash")
}
