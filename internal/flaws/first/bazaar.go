package first

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Offer puts goods on the sender's stall, and Purchase buys them with the Payer's gold.
type (
	Offer struct {
		Goods uint16
		Price uint64
	}
	Purchase struct {
		Seller, Payer chain.Address
		Offer         Offer
	}
)

// Bazaar takes a purchase's gold from whoever the buyer names, so a stranger can
// sell to herself with the gold of anyone who has approved the bazaar. No ether
// moves, so only Worth sees it. The cure is to charge the sender alone.
func Bazaar(fixed bool) kit.Case {
	c := chain.New()
	king, fred, gwen := c.NewAccount("king", chain.Ether(1)), c.NewAccount("fred", chain.Ether(1)), c.NewAccount("gwen", chain.Ether(1))
	gold := kit.Must(token.Deploy(c, king, token.Config{Name: "gold"}))
	kit.Must(c.Send(chain.Tx{From: king, To: gold.Address, Msg: token.Mint{To: gwen, Amount: 900}}))
	stalls := chain.NewMap[chain.Address, Offer]("stalls")
	bazaar := kit.Deploy(c, king, "bazaar",
		chain.OnMessage(func(ctx *chain.Context, m Offer) error {
			stalls.Set(ctx, ctx.Sender(), m)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, m Purchase) error {
			if offer, open := stalls.Get(ctx, m.Seller); !open || offer != m.Offer {
				return fmt.Errorf("that stall has goods %d, for %d gold", offer.Goods, offer.Price)
			}
			if fixed && m.Payer != ctx.Sender() {
				return errors.New("pay with your own gold")
			}
			stalls.Delete(ctx, m.Seller)
			return token.At(gold.Address).TransferFrom(ctx, m.Payer, m.Seller, m.Offer.Price)
		}))
	saddle := Offer{Goods: 31, Price: 140}
	return kit.Case{Name: "Bazaar", Start: c, Kinds: kit.Shows(fixed, "Profit"),
		Honest: kit.Script(
			kit.Say(fred, bazaar, saddle),
			kit.Say(gwen, gold.Address, token.Approve{Spender: bazaar, Amount: token.Unlimited}),
			kit.Say(gwen, bazaar, Purchase{Seller: fred, Payer: gwen, Offer: saddle}),
		),
		Fund: func(c *chain.Chain, stranger chain.Address) error {
			return token.Client{Chain: c, Address: gold.Address}.Mint(king, stranger, 50)
		},
		Worth: func(c *chain.Chain, a chain.Address) chain.Amount {
			coins := kit.Must(token.Client{Chain: c, Address: gold.Address}.BalanceOf(a))
			return c.Balance(a).Add(chain.Gwei(1_000_000).Mul(coins))
		},
	}
}
