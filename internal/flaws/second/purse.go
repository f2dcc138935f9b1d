package second

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Hand passes money from the sender's purse to another.
type Hand struct {
	Sum  chain.Amount
	To   chain.Address
	Note string
}

// Purse reads both purses before it writes either, so handing money to oneself
// doubles it. The cure is to read the second after writing the first.
func Purse(fixed bool) kit.Case {
	c := chain.New()
	ada, bram := c.NewAccount("ada", chain.Ether(7)), c.NewAccount("bram", chain.Ether(7))
	purses := kit.NewLedger("purses")
	game := kit.Deploy(c, ada, "purses",
		chain.OnMessage(func(ctx *chain.Context, _ PayIn) error {
			purses.Add(ctx, ctx.Sender(), ctx.Value())
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Hand) error {
			mine, theirs := purses.Of(ctx, ctx.Sender()), purses.Of(ctx, m.To)
			if mine.Cmp(m.Sum) < 0 {
				return fmt.Errorf("your purse holds %v", mine)
			}
			purses.Set(ctx, ctx.Sender(), mine.Sub(m.Sum))
			if fixed {
				theirs = purses.Of(ctx, m.To)
			}
			purses.Set(ctx, m.To, theirs.Add(m.Sum))
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, _ CashOut) error { return purses.PayOut(ctx) }))
	return kit.Case{Name: "Purse", Start: c, Kinds: kit.Shows(fixed, "Profit"), Honest: kit.Script(
		kit.Pay(ada, game, PayIn{}, kit.Ether("2.4")),
		kit.Pay(bram, game, PayIn{}, kit.Ether("0.9")),
		kit.Say(ada, game, Hand{kit.Ether("0.35"), bram, "for the horse"}),
		kit.Say(bram, game, CashOut{}),
	)}
}
