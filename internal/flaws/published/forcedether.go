package published

import "github.com/gamechain-go/gamechain/chain"

// ForcedEther pays out only if its balance equals its books, so one wei pushed in locks it.
// Source: not-so-smart-contracts forced_ether_reception, and PuppyRaffle's withdrawFees.
func ForcedEther(fixed bool) Case {
	fees := chain.NewVar[chain.Amount]("fees")
	k := start("ForcedEther", 0,
		chain.OnMessage(func(ctx *chain.Context, _ Enter) error {
			if ctx.Value() != one {
				return errNo
			}
			fees.Set(ctx, fees.Get(ctx).Add(one))
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Collect) error {
			if ctx.Sender() != owner.Get(ctx) || !fixed && ctx.Balance() != fees.Get(ctx) {
				return errNo
			}
			fees.Set(ctx, none)
			return ctx.Transfer(ctx.Sender(), ctx.Balance())
		}))
	k.honest = script(k.by(k.alice, one, Enter{}), k.by(k.owner, none, Collect{}))
	return k.finish(fixed, "Blocked", "Locked")
}
