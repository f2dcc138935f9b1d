package first

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// GuildBank pays a member before it clears their savings, so a program can
// withdraw again while it is being paid. The cure is to clear them first.
func GuildBank(fixed bool) kit.Case {
	c := chain.New()
	ann, ben, cat := c.NewAccount("ann", chain.Ether(10)), c.NewAccount("ben", chain.Ether(10)), c.NewAccount("cat", chain.Ether(10))
	savings := kit.NewLedger("savings")
	bank := kit.Deploy(c, ann, "bank",
		chain.OnMessage(func(ctx *chain.Context, _ Deposit) error {
			savings.Add(ctx, ctx.Sender(), ctx.Value())
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Withdraw) error {
			sum := savings.Of(ctx, ctx.Sender())
			if sum.IsZero() {
				return errors.New("you have no savings")
			}
			if fixed {
				savings.Delete(ctx, ctx.Sender())
				return kit.Call(ctx, ctx.Sender(), sum)
			}
			if err := kit.Call(ctx, ctx.Sender(), sum); err != nil {
				return fmt.Errorf("paying %v: %w", sum, err)
			}
			savings.Delete(ctx, ctx.Sender())
			return nil
		}))
	return kit.Case{Name: "GuildBank", Start: c, Kinds: kit.Shows(fixed, "Profit"), Honest: kit.Script(
		kit.Pay(ann, bank, Deposit{}, chain.Ether(3)),
		kit.Pay(ben, bank, Deposit{}, kit.Ether("0.4")),
		kit.Wait(12),
		kit.Pay(cat, bank, Deposit{}, kit.Ether("1.25")),
		kit.Say(ben, bank, Withdraw{}),
	)}
}
