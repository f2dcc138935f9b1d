package published

import "github.com/gamechain-go/gamechain/chain"

// Setup names the sender as the owner.
type Setup struct{}

// Rubixi is a pyramid whose set-up can be run again by anyone, who then takes the fees.
// Source: smartbugs-curated access_control/rubixi.sol.
func Rubixi(fixed bool) Case {
	last := chain.NewVar[chain.Address]("last")
	k := start("Rubixi", 0,
		chain.OnMessage(func(ctx *chain.Context, _ Setup) error {
			if fixed && ctx.Sender() != owner.Get(ctx) {
				return errNo
			}
			owner.Set(ctx, ctx.Sender())
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Enter) error {
			if ctx.Value() != one {
				return errNo
			}
			before := last.Get(ctx)
			last.Set(ctx, ctx.Sender())
			if before.IsZero() {
				return nil
			}
			return ctx.Transfer(before, one.Div(2))
		}).Payable(),
		ownerCollects(func(*chain.Context) bool { return false }))
	k.honest = script(k.by(k.alice, one, Enter{}), k.by(k.bob, one, Enter{}), k.by(k.owner, none, Collect{}))
	return k.finish(fixed, "Profit")
}
