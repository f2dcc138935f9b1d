package fourth

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Hatch buys a pet of one of three species. Explore sends all the sender's pets
// into a region, which needs so much Might, a query that the wilds put to the nursery.
type (
	Hatch   struct{ Species uint8 }
	Explore struct{ Region uint8 }
	Might   struct{ Owner chain.Address }
)

// Menagerie finds a player's pets by looking through everyone's. That is free in
// a query from outside, but a second program asks it in a transaction. The cure is
// to keep a total for each owner.
func Menagerie(fixed bool) kit.Case {
	type pet struct {
		Owner   chain.Address
		Species uint8
	}
	c := chain.New()
	studio, p := c.NewAccount("studio", chain.Ether(1)), accounts(c, 1, "uma", "vik")
	price, strength := kit.Ether("0.002"), []uint64{2, 3, 4}
	pets, totals := chain.NewMap[uint64, pet]("pets"), chain.NewMap[chain.Address, uint64]("totals")
	nursery := kit.Deploy(c, studio, "nursery", kit.FeesTo(studio),
		chain.OnMessage(func(ctx *chain.Context, m Hatch) error {
			if int(m.Species) >= len(strength) {
				return fmt.Errorf("there are %d species", len(strength))
			}
			pets.Set(ctx, uint64(pets.Len(ctx)), pet{ctx.Sender(), m.Species})
			if fixed {
				total, _ := totals.Get(ctx, ctx.Sender())
				totals.Set(ctx, ctx.Sender(), total+strength[m.Species])
			}
			return kit.Costs(ctx, price)
		}).Payable(),
		chain.OnQuery(func(v *chain.View, q Might) (total uint64, _ error) {
			if fixed {
				total, _ = totals.Get(v, q.Owner)
				return total, nil
			}
			for _, p := range pets.All(v) {
				if p.Owner == q.Owner {
					total += strength[p.Species]
				}
			}
			return total, nil
		}))
	reached := chain.NewMap[chain.Address, uint8]("reached")
	wilds := kit.Deploy(c, studio, "wilds",
		chain.OnMessage(func(ctx *chain.Context, m Explore) error {
			might, err := chain.Read[uint64](ctx, nursery, Might{ctx.Sender()})
			if err != nil {
				return err
			}
			if need := 3 * uint64(m.Region); might < need {
				return fmt.Errorf("region %d needs a might of %d", m.Region, need)
			}
			far, _ := reached.Get(ctx, ctx.Sender())
			reached.Set(ctx, ctx.Sender(), max(far, m.Region))
			return nil
		}))
	return kit.Case{Name: "Menagerie", Start: c, Kinds: kit.Shows(fixed, "Growth"), Honest: kit.Script(
		kit.Pay(p[0], nursery, Hatch{0}, price),
		kit.Pay(p[1], nursery, Hatch{1}, price),
		kit.Pay(p[0], nursery, Hatch{2}, price),
		kit.Say(p[0], wilds, Explore{2}),
		kit.Wait(5),
		kit.Say(p[1], wilds, Explore{1}),
		kit.Say(studio, nursery, kit.TakeFees{}),
	)}
}
