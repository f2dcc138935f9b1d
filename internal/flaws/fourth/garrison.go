package fourth

import (
	"fmt"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Works is a kind of building.
type Works uint8

// The buildings, from the cheapest.
const (
	Palisade Works = iota
	Tower
	Keep
)

// Build raises a building on one of the sender's six sites, and gets change.
// Raze pulls it down for three quarters of its price.
type (
	Build struct {
		Site  uint8
		Works Works
	}
	Raze struct{ Site uint8 }
)

// Garrison takes two fifths off its prices each evening, and refunds a razed
// building by the list price. The cure is to refund by what was paid.
func Garrison(fixed bool) kit.Case {
	type site struct {
		Lord   chain.Address
		Number uint8
	}
	type building struct {
		Works Works
		Paid  chain.Amount
	}
	c := chain.New(chain.WithGenesisTime(time.Date(2025, 3, 3, 12, 0, 0, 0, time.UTC)))
	mason, lords := c.NewAccount("mason", chain.Ether(1)), accounts(c, 3, "edda", "finn")
	list := []chain.Amount{kit.Ether("0.05"), kit.Ether("0.2"), kit.Ether("0.8")}
	sites, owed := chain.NewMap[site, building]("sites"), kit.NewLedger("owed")
	yard := kit.Deploy(c, mason, "yard", collectFrom(owed),
		chain.OnMessage(func(ctx *chain.Context, m Build) error {
			at := site{ctx.Sender(), m.Site}
			if _, taken := sites.Get(ctx, at); taken || m.Site >= 6 || m.Works > Keep {
				return fmt.Errorf("you cannot build that on site %d", m.Site)
			}
			price := list[m.Works]
			if ctx.Now().UTC().Hour() >= 18 {
				price = price.Mul(3).Div(5)
			}
			if ctx.Value().Cmp(price) < 0 {
				return fmt.Errorf("that costs %v", price)
			}
			sites.Set(ctx, at, building{m.Works, price})
			owed.Add(ctx, mason, price.Div(4))
			return ctx.Transfer(ctx.Sender(), ctx.Value().Sub(price))
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Raze) error {
			at := site{ctx.Sender(), m.Site}
			b, ok := sites.Get(ctx, at)
			if !ok {
				return fmt.Errorf("site %d is empty", m.Site)
			}
			sites.Delete(ctx, at)
			price := list[b.Works]
			if fixed {
				price = b.Paid
			}
			return ctx.Transfer(ctx.Sender(), price.Mul(3).Div(4))
		}))
	return kit.Case{Name: "Garrison", Start: c, Kinds: kit.Shows(fixed, "Profit"), Honest: kit.Script(
		kit.Pay(lords[0], yard, Build{0, Keep}, list[Keep]),
		kit.Pay(lords[1], yard, Build{0, Palisade}, list[Palisade]),
		kit.Wait(day/4+100),
		kit.Say(lords[1], yard, Raze{0}),
		kit.Pay(lords[1], yard, Build{0, Tower}, kit.Ether("0.12")),
		kit.Wait(day/2),
		collect(yard, mason),
	)}
}
