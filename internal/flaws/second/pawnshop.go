package second

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Cast buys a ring at the forge. Pawn sells one to the shop, which has the forge Melt it.
type (
	Cast struct{ Metal uint8 }
	Pawn struct{ Metal uint8 }
	Melt struct {
		Owner chain.Address
		Metal uint8
	}
)

// Pawnshop pays for a ring without looking at whether the forge could melt it,
// so it pays for rings that nobody has. The cure is to return the call's error.
func Pawnshop(fixed bool) kit.Case {
	c := chain.New()
	smith, ines := c.NewAccount("smith", chain.Ether(5)), c.NewAccount("ines", chain.Ether(2))
	rings := chain.NewMap[Melt, uint32]("rings")
	price := func(metal uint8) chain.Amount { return kit.Ether("0.2").Mul(uint64(metal) + 1) }
	errMetal := errors.New("the metals are 0, 1 and 2")
	var shop chain.Address
	forge := kit.Deploy(c, smith, "forge",
		chain.OnMessage(func(ctx *chain.Context, m Cast) error {
			if m.Metal > 2 {
				return errMetal
			}
			n, _ := rings.Get(ctx, Melt{ctx.Sender(), m.Metal})
			rings.Set(ctx, Melt{ctx.Sender(), m.Metal}, n+1)
			return errors.Join(kit.Costs(ctx, price(m.Metal)), ctx.Transfer(shop, ctx.Value()))
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Melt) error {
			n, _ := rings.Get(ctx, m)
			if ctx.Sender() != shop || n == 0 {
				return errors.New("there is no such ring to melt")
			}
			rings.Set(ctx, m, n-1)
			return nil
		}))
	shop = kit.DeployWith(c, smith, chain.Ether(2), "pawnshop",
		chain.OnMessage(func(ctx *chain.Context, m Pawn) error {
			if m.Metal > 2 {
				return errMetal
			}
			_, err := chain.Invoke[any](ctx, chain.Message{To: forge, Msg: Melt{ctx.Sender(), m.Metal}})
			if fixed && err != nil {
				return err
			}
			tenth := price(m.Metal).Div(10)
			return errors.Join(ctx.Transfer(ctx.Sender(), tenth.Mul(9)), ctx.Transfer(smith, tenth))
		}))
	return kit.Case{Name: "Pawnshop", Start: c, Kinds: kit.Shows(fixed, "Profit"), Honest: kit.Script(
		kit.Pay(ines, forge, Cast{1}, price(1)),
		kit.Wait(60),
		kit.Say(ines, shop, Pawn{1}),
	)}
}
