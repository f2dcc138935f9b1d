package published

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
)

// SetPrice is the seller's. Buy gets change; only the mended game heeds its Max.
type (
	SetPrice struct{ Price chain.Amount }
	Buy      struct{ Max chain.Amount }
)

// PriceSwap lets the seller raise an item's price just ahead of a purchase.
// Source: not-so-smart-contracts race_condition/RaceCondition.sol.
func PriceSwap(fixed bool) Case {
	price, buyer := chain.NewVar[chain.Amount]("price"), chain.NewVar[chain.Address]("buyer")
	k := startWith("PriceSwap", 0, func(ctx *chain.Context) error { price.Set(ctx, one); return nil },
		chain.OnMessage(func(ctx *chain.Context, m SetPrice) error {
			if ctx.Sender() != owner.Get(ctx) {
				return errNo
			}
			price.Set(ctx, m.Price)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, m Buy) error {
			p := price.Get(ctx)
			if !buyer.Get(ctx).IsZero() || ctx.Value().Cmp(p) < 0 || fixed && p.Cmp(m.Max) > 0 {
				return errNo
			}
			buyer.Set(ctx, ctx.Sender())
			return errors.Join(ctx.Transfer(owner.Get(ctx), p), ctx.Transfer(ctx.Sender(), ctx.Value().Sub(p)))
		}).Payable())
	k.honest = k.by(k.alice, two, Buy{one})
	return k.finish(fixed, "FrontRun")
}
