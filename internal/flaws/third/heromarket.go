package third

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Stow puts its value in a hero's pack, and Unpack empties that. Offer puts a hero
// up for sale, and Hire buys one. Only the mended game heeds Pack.
type (
	Stow   struct{ Hero uint32 }
	Unpack struct{ Hero uint32 }
	Offer  struct {
		Hero  uint32
		Price chain.Amount
	}
	Hire struct {
		Hero uint32
		Pack chain.Amount
	}
)

// HeroMarket sells a hero with what it carries, and the seller can empty its pack
// just ahead of the sale. The cure is to let the buyer say what must be in it.
func HeroMarket(fixed bool) kit.Case {
	type hero struct {
		Owner       chain.Address
		Pack, Price chain.Amount
	}
	c := chain.New()
	studio, sven, tara := c.NewAccount("studio", chain.Ether(1)), c.NewAccount("sven", chain.Ether(3)), c.NewAccount("tara", chain.Ether(3))
	heroes, owed := chain.NewMap[uint32, hero]("heroes"), kit.NewLedger("owed")
	change := func(ctx *chain.Context, id uint32, f func(*hero)) error {
		h, _ := heroes.Get(ctx, id)
		if h.Owner != ctx.Sender() {
			return fmt.Errorf("hero %d is not yours", id)
		}
		f(&h)
		heroes.Set(ctx, id, h)
		return nil
	}
	market := kit.Must(c.Deploy(studio, chain.NewProgram("market", collectFrom(owed),
		chain.OnInit(func(ctx *chain.Context, owners []chain.Address) error {
			for i, owner := range owners {
				heroes.Set(ctx, 701+uint32(i), hero{Owner: owner})
			}
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, m Stow) error {
			return change(ctx, m.Hero, func(h *hero) { h.Pack = h.Pack.Add(ctx.Value()) })
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Unpack) error {
			var pack chain.Amount
			if err := change(ctx, m.Hero, func(h *hero) { pack, h.Pack = h.Pack, chain.Amount{} }); err != nil {
				return err
			}
			return ctx.Transfer(ctx.Sender(), pack)
		}),
		chain.OnMessage(func(ctx *chain.Context, m Offer) error {
			return change(ctx, m.Hero, func(h *hero) { h.Price = m.Price })
		}),
		chain.OnMessage(func(ctx *chain.Context, m Hire) error {
			h, _ := heroes.Get(ctx, m.Hero)
			if h.Price.IsZero() || fixed && h.Pack.Cmp(m.Pack) < 0 {
				return fmt.Errorf("hero %d is not for sale with a pack of %v", m.Hero, m.Pack)
			}
			fee := h.Price.Div(40)
			owed.Add(ctx, studio, fee)
			owed.Add(ctx, h.Owner, h.Price.Sub(fee))
			heroes.Set(ctx, m.Hero, hero{Owner: ctx.Sender(), Pack: h.Pack})
			return kit.Costs(ctx, h.Price)
		}).Payable()), []chain.Address{sven, tara}))
	pack, price := chain.Ether(1), kit.Ether("1.2")
	return kit.Case{Name: "HeroMarket", Start: c, Kinds: kit.Shows(fixed, "FrontRun"), Honest: kit.Script(
		kit.Pay(sven, market, Stow{701}, pack),
		kit.Say(sven, market, Offer{701, price}),
		kit.Wait(6),
		kit.Pay(tara, market, Hire{701, pack}, price),
		kit.Say(tara, market, Unpack{701}),
		kit.Say(sven, market, Collect{}),
		kit.Say(studio, market, Collect{}),
	)}
}
