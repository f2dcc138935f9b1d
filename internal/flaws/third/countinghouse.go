package third

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Deposit pays in coins of a token, and Withdraw takes crowns out.
type (
	Deposit struct {
		Token chain.Address
		Coins uint64
	}
	Withdraw struct{ Coins uint64 }
)

// CountingHouse credits a deposit of any token and pays out in crowns, so worthless
// tin buys the other players' savings. The cure is to check which token it is.
func CountingHouse(fixed bool) kit.Case {
	c := chain.New()
	clerk := c.NewAccount("clerk", chain.Ether(1))
	crowns, tin := newCurrency(c, clerk, "crowns", "0.002"), newCurrency(c, clerk, "tin", "0")
	savings := chain.NewMap[chain.Address, uint64]("savings")
	house := kit.Deploy(c, clerk, "house",
		chain.OnMessage(func(ctx *chain.Context, m Deposit) error {
			if fixed && m.Token != crowns.address {
				return fmt.Errorf("we take only the token at %v", crowns.address)
			}
			if err := token.At(m.Token).TransferFrom(ctx, ctx.Sender(), ctx.Self(), m.Coins); err != nil {
				return err
			}
			have, _ := savings.Get(ctx, ctx.Sender())
			savings.Set(ctx, ctx.Sender(), have+m.Coins)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, m Withdraw) error {
			have, _ := savings.Get(ctx, ctx.Sender())
			if m.Coins > have {
				return fmt.Errorf("you have only %d crowns here", have)
			}
			savings.Set(ctx, ctx.Sender(), have-m.Coins)
			return crowns.handle().Transfer(ctx, ctx.Sender(), m.Coins)
		}))
	var deposits, withdrawals []kit.Step
	for i, name := range []string{"hana", "ivo", "june"} {
		player, coins := c.NewAccount(name, chain.Ether(1)), 150*uint64(i+1)
		crowns.issue(c, 500, player)
		deposits = append(deposits, crowns.approve(player, house, coins), kit.Say(player, house, Deposit{crowns.address, coins}))
		withdrawals = append(withdrawals, kit.Wait(5), kit.Say(player, house, Withdraw{coins}))
	}
	return kit.Case{Name: "CountingHouse", Start: c, Kinds: kit.Shows(fixed, "Profit"),
		Fund: fundWith(200, crowns, tin), Worth: worthWith(crowns), Honest: kit.Script(append(deposits, withdrawals...)...)}
}
