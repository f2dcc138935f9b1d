package third

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// BuyArrows buys arrows at one gold for a dozen.
type BuyArrows struct{ Count uint16 }

// Fletcher rounds a price down to whole gold, so the arrows of a part dozen are
// free. The cure is to round against the buyer.
func Fletcher(fixed bool) kit.Case {
	c := chain.New(chain.WithGasPrice(chain.Gwei(2)))
	owner, robin, marian := c.NewAccount("owner", chain.Ether(1)), c.NewAccount("robin", chain.Ether(1)), c.NewAccount("marian", chain.Ether(1))
	gold, arrows := newCurrency(c, owner, "gold", "0.012"), newCurrency(c, owner, "arrows", "0.001")
	shop := kit.Deploy(c, owner, "fletcher",
		chain.OnMessage(func(ctx *chain.Context, m BuyArrows) error {
			count := uint64(m.Count)
			if count == 0 || count > 600 {
				return errors.New("an order is for 1 to 600 arrows")
			}
			cost := count / 12
			if fixed {
				cost = (count + 11) / 12
			}
			if err := gold.handle().TransferFrom(ctx, ctx.Sender(), ctx.Self(), cost); err != nil {
				return err
			}
			return arrows.handle().Transfer(ctx, ctx.Sender(), count)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ kit.TakeFees) error {
			takings, err := gold.handle().BalanceOf(ctx, ctx.Self())
			if err != nil {
				return err
			}
			return gold.handle().Transfer(ctx, owner, takings)
		}))
	gold.issue(c, 30, robin, marian)
	arrows.issue(c, 1_000_000, shop)
	return kit.Case{Name: "Fletcher", Start: c, Kinds: kit.Shows(fixed, "Profit"), Fund: fundWith(30, gold), Worth: worthWith(gold, arrows), Honest: kit.Script(
		gold.approve(robin, shop, token.Unlimited),
		kit.Say(robin, shop, BuyArrows{120}),
		gold.approve(marian, shop, 3),
		kit.Say(marian, shop, BuyArrows{36}),
		kit.Say(owner, shop, kit.TakeFees{}),
	)}
}
