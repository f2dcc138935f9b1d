package first

import (
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Back buys a ticket on one of three horses. The first ticket starts the clock.
type Back struct{ Horse uint8 }

// Derby divides the pool among those who backed the winner, so its timer fails
// if nobody did. The cure is to refund every ticket then.
func Derby(fixed bool) kit.Case {
	type ticket struct {
		Holder chain.Address
		Horse  uint8
	}
	c := chain.New(chain.WithSeed(3))
	track := c.NewAccount("track", chain.Ether(1))
	price := kit.Ether("0.12")
	sold := chain.NewVar[[]ticket]("sold")
	derby := kit.Deploy(c, track, "derby",
		chain.OnMessage(func(ctx *chain.Context, m Back) error {
			tickets := sold.Get(ctx)
			if m.Horse > 2 || len(tickets) == 6 {
				return fmt.Errorf("no ticket for horse %d: %d of 6 are sold", m.Horse, len(tickets))
			}
			if err := kit.Costs(ctx, price); err != nil {
				return err
			}
			sold.Set(ctx, append(tickets, ticket{ctx.Sender(), m.Horse}))
			if len(tickets) > 0 {
				return nil
			}
			return kit.After(ctx, 25, Draw{})
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Draw) error {
			tickets, horse := sold.Get(ctx), uint8(ctx.Random(3))
			winners := slices.DeleteFunc(slices.Clone(tickets), func(t ticket) bool { return t.Horse != horse })
			if fixed && len(winners) == 0 {
				winners = tickets
			}
			share := price.Mul(uint64(len(tickets))).Div(uint64(len(winners)))
			sold.Set(ctx, nil)
			for _, t := range winners {
				if err := ctx.Transfer(t.Holder, share); err != nil {
					return err
				}
			}
			return nil
		}).SelfOnly())
	var steps []kit.Step
	for horse, name := range []string{"max", "nia", "oli"} {
		steps = append(steps, kit.Pay(c.NewAccount(name, chain.Ether(1)), derby, Back{uint8(horse)}, price))
	}
	return kit.Case{Name: "Derby", Start: c, Kinds: kit.Shows(fixed, "Crash", "Locked"), Honest: kit.Script(append(steps, kit.Wait(25))...)}
}
