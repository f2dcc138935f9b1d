package third

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// BuyGems and SellGems trade with the pool, and SpotPrice asks what a gem fetches there.
// Borrow leaves gems with the moneylender for a loan, and Repay fetches them.
type (
	BuyGems   struct{ Count uint32 }
	SellGems  struct{ Count uint32 }
	SpotPrice struct{}
	Borrow    struct{ Gems uint32 }
	Repay     struct{}
)

// Moneylender values gems at a small pool's price of the moment, which a borrower
// can drive up and let down again. The cure is a price that no trade moves.
func Moneylender(fixed bool) kit.Case {
	type loan struct {
		Gems uint64
		Debt chain.Amount
	}
	c := chain.New()
	banker, ines, joel := c.NewAccount("banker", chain.Ether(80)), c.NewAccount("ines", chain.Ether(1)), c.NewAccount("joel", chain.Ether(1))
	gems := newCurrency(c, banker, "gems", "0.01")
	pool := gemPool(c, banker, gems)
	loans := chain.NewMap[chain.Address, loan]("loans")
	lender := kit.DeployWith(c, banker, chain.Ether(60), "moneylender", kit.FeesTo(banker),
		chain.OnMessage(func(ctx *chain.Context, m Borrow) (err error) {
			if _, open := loans.Get(ctx, ctx.Sender()); open || m.Gems == 0 {
				return errors.New("you may have one loan, against at least one gem")
			}
			price, count := gems.price, uint64(m.Gems)
			if !fixed {
				if price, err = chain.Read[chain.Amount](ctx, pool, SpotPrice{}); err != nil {
					return err
				}
			}
			if err := gems.handle().TransferFrom(ctx, ctx.Sender(), ctx.Self(), count); err != nil {
				return err
			}
			sum := price.Mul(count).Div(2)
			loans.Set(ctx, ctx.Sender(), loan{count, sum.Add(sum.Div(100))})
			return ctx.Transfer(ctx.Sender(), sum)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Repay) error {
			l, open := loans.Get(ctx, ctx.Sender())
			if !open {
				return errors.New("you have no loan")
			}
			loans.Delete(ctx, ctx.Sender())
			return errors.Join(kit.Costs(ctx, l.Debt), gems.handle().Transfer(ctx, ctx.Sender(), l.Gems))
		}).Payable())
	gems.issue(c, 100, ines, joel)
	return kit.Case{Name: "Moneylender", Start: c, Kinds: kit.Shows(fixed, "Profit"), Fund: fundWith(100, gems), Worth: worthWith(gems), Honest: kit.Script(
		gems.approve(ines, lender, 100),
		kit.Say(ines, lender, Borrow{100}),
		gems.approve(joel, lender, 40),
		kit.Say(joel, lender, Borrow{40}),
		kit.Wait(200),
		kit.Pay(ines, lender, Repay{}, kit.Ether("0.505")),
		kit.Pay(joel, lender, Repay{}, kit.Ether("0.202")),
	)}
}

// gemPool deploys a constant-product pool, which starts at the gems' true price.
func gemPool(c *chain.Chain, owner chain.Address, gems currency) chain.Address {
	type reserves struct {
		Money chain.Amount
		Gems  uint64
	}
	first := reserves{gems.price.Mul(1000), 1000}
	held := chain.NewVar[reserves]("reserves")
	program := chain.NewProgram("pool",
		chain.OnInit(func(ctx *chain.Context, _ kit.Endow) error {
			held.Set(ctx, first)
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m BuyGems) error {
			r, count := held.Get(ctx), uint64(m.Count)
			if count >= r.Gems {
				return fmt.Errorf("the pool can sell %d gems at most", r.Gems-1)
			}
			cost := r.Money.Mul(count).Div(r.Gems - count).Add(chain.Wei(1))
			if ctx.Value().Cmp(cost) < 0 {
				return fmt.Errorf("those gems cost %v", cost)
			}
			held.Set(ctx, reserves{r.Money.Add(cost), r.Gems - count})
			return errors.Join(gems.handle().Transfer(ctx, ctx.Sender(), count), ctx.Transfer(ctx.Sender(), ctx.Value().Sub(cost)))
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m SellGems) error {
			r, count := held.Get(ctx), uint64(m.Count)
			proceeds := r.Money.Mul(count).Div(r.Gems + count)
			held.Set(ctx, reserves{r.Money.Sub(proceeds), r.Gems + count})
			return errors.Join(gems.handle().TransferFrom(ctx, ctx.Sender(), ctx.Self(), count), ctx.Transfer(ctx.Sender(), proceeds))
		}),
		chain.OnQuery(func(v *chain.View, _ SpotPrice) (chain.Amount, error) {
			r := held.Get(v)
			return r.Money.Div(r.Gems), nil
		}))
	pool := kit.Must(c.DeployTx(program, chain.Tx{From: owner, Msg: kit.Endow{}, Value: first.Money})).To
	gems.issue(c, first.Gems, pool)
	return pool
}
