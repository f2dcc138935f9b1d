package first

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// BuyPass buys a pass for 600 blocks, and ReturnPass refunds those that are left.
type (
	BuyPass    struct{}
	ReturnPass struct{}
)

// SeasonPass counts the blocks left on a pass in an unsigned word, which wraps
// once the pass has run out, so a late return takes the whole prize fund. The
// cure is to refund nothing for an expired pass.
func SeasonPass(fixed bool) kit.Case {
	const term, seasonEnd = 600, 50_000
	c := chain.New(chain.WithGasPrice(chain.Gwei(2)))
	league, jo, kim := c.NewAccount("league", chain.Ether(8)), c.NewAccount("jo", chain.Ether(1)), c.NewAccount("kim", chain.Ether(1))
	price := kit.Ether("0.3")
	expires := chain.NewMap[chain.Address, uint64]("expires")
	passes := kit.DeployWith(c, league, chain.Ether(5), "passes",
		chain.OnMessage(func(ctx *chain.Context, _ BuyPass) error {
			if _, has := expires.Get(ctx, ctx.Sender()); has || ctx.Height()+term > seasonEnd {
				return errors.New("no pass is on sale to you")
			}
			expires.Set(ctx, ctx.Sender(), ctx.Height()+term)
			return kit.Costs(ctx, price)
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ ReturnPass) error {
			end, has := expires.Get(ctx, ctx.Sender())
			if !has {
				return errors.New("you have no pass")
			}
			expires.Delete(ctx, ctx.Sender())
			if fixed && ctx.Height() > end {
				return nil
			}
			refund := price.Mul(end - ctx.Height()).Div(term)
			if refund.Cmp(ctx.Balance()) > 0 {
				refund = ctx.Balance()
			}
			return ctx.Transfer(ctx.Sender(), refund)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Close) error {
			if ctx.Height() < seasonEnd {
				return fmt.Errorf("the season ends at block %d", seasonEnd)
			}
			return ctx.Transfer(league, ctx.Balance())
		}))
	return kit.Case{Name: "SeasonPass", Start: c, Kinds: kit.Shows(fixed, "Profit"), Honest: kit.Script(
		kit.Pay(jo, passes, BuyPass{}, price),
		kit.Pay(kim, passes, BuyPass{}, price),
		kit.Wait(150),
		kit.Say(jo, passes, ReturnPass{}),
	)}
}
