package fourth

import (
	"errors"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Toy is what a capsule holds.
type Toy uint8

// The toys, from the most common to the rarest.
const (
	Duck Toy = iota
	Robot
	Unicorn
)

// Restock puts toys in the machine. Crank buys a capsule, and the timer Tumble
// draws it. Dropped tells what it held.
type (
	Restock struct{ Toys []Toy }
	Crank   struct{}
	Tumble  struct{ Buyer chain.Address }
	Dropped struct {
		Buyer chain.Address
		Toy   Toy
	}
)

// Capsules sells while there is a toy in the machine, and draws it two blocks
// later. It can sell more than it holds, and a timer then draws from nothing.
// The cure is to count the capsules that are sold and not yet drawn.
func Capsules(fixed bool) kit.Case {
	c := chain.New()
	vendor, kids := c.NewAccount("vendor", chain.Ether(1)), accounts(c, 1, "aiko", "ben")
	price := kit.Ether("0.01")
	stock, falling := chain.NewVar[[]Toy]("stock"), chain.NewVar[int]("falling")
	shelves := chain.NewMap[chain.Address, [3]uint32]("shelves")
	machine := kit.Deploy(c, vendor, "machine", kit.FeesTo(vendor),
		chain.OnMessage(func(ctx *chain.Context, m Restock) error {
			toys := append(stock.Get(ctx), m.Toys...)
			switch {
			case ctx.Sender() != vendor:
				return errors.New("only the vendor has the key")
			case len(toys) > 24:
				return errors.New("the machine holds 24 capsules")
			case slices.ContainsFunc(m.Toys, func(t Toy) bool { return t > Unicorn }):
				return errors.New("there is no such toy")
			}
			stock.Set(ctx, toys)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Crank) error {
			if err := kit.Costs(ctx, price); err != nil {
				return err
			}
			left := len(stock.Get(ctx))
			if fixed {
				left -= falling.Get(ctx)
			}
			if left == 0 {
				return errors.New("the machine is sold out")
			}
			falling.Set(ctx, falling.Get(ctx)+1)
			return kit.After(ctx, 2, Tumble{ctx.Sender()})
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Tumble) error {
			toys := stock.Get(ctx)
			i := ctx.Random(len(toys))
			shelf, _ := shelves.Get(ctx, m.Buyer)
			shelf[toys[i]]++
			shelves.Set(ctx, m.Buyer, shelf)
			ctx.Emit(Dropped{m.Buyer, toys[i]})
			stock.Set(ctx, slices.Delete(toys, i, i+1))
			falling.Set(ctx, falling.Get(ctx)-1)
			return nil
		}).SelfOnly())
	return kit.Case{Name: "Capsules", Start: c, Kinds: kit.Shows(fixed, "Crash"), Honest: kit.Script(
		kit.Say(vendor, machine, Restock{[]Toy{Duck, Duck, Duck, Duck, Duck, Robot, Robot, Unicorn}}),
		kit.Pay(kids[0], machine, Crank{}, price),
		kit.Pay(kids[1], machine, Crank{}, price),
		kit.Wait(2),
		kit.Pay(kids[0], machine, Crank{}, price),
		kit.Wait(2),
		kit.Say(vendor, machine, kit.TakeFees{}),
	)}
}
