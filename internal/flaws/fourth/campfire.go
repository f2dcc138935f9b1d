package fourth

import (
	"errors"
	"fmt"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// PitchCamp puts its value at risk in the woods, where it earns renown. Stoke keeps
// the fire going, and BreakCamp goes home with the money. Prowl takes half of a camp
// whose fire is out, and the camper may collect the rest.
type (
	PitchCamp struct{}
	Stoke     struct{}
	BreakCamp struct{}
	Prowl     struct{ Camper chain.Address }
)

// Campfire lets anyone rob a camp whose fire has not been stoked for two minutes,
// and those blocks cost less to fill than a large camp yields. The cure is a fire
// that burns for a day.
func Campfire(fixed bool) kit.Case {
	type camp struct {
		Goods  chain.Amount
		Stoked time.Time
	}
	burns := 2 * time.Minute
	if fixed {
		burns = 24 * time.Hour
	}
	c := chain.New()
	ranger, p := c.NewAccount("ranger", chain.Ether(1)), accounts(c, 10, "zora", "abe")
	camps, renown := chain.NewMap[chain.Address, camp]("camps"), chain.NewMap[chain.Address, uint64]("renown")
	owed, most := kit.NewLedger("owed"), chain.Ether(20)
	tend := func(ctx *chain.Context) (camp, error) {
		k, ok := camps.Get(ctx, ctx.Sender())
		if !ok {
			return k, errors.New("you have no camp")
		}
		had, _ := renown.Get(ctx, ctx.Sender())
		renown.Set(ctx, ctx.Sender(), had+uint64(min(ctx.Now().Sub(k.Stoked), burns)/time.Second))
		return camp{k.Goods, ctx.Now()}, nil
	}
	woods := kit.Deploy(c, ranger, "woods", collectFrom(owed),
		chain.OnMessage(func(ctx *chain.Context, _ PitchCamp) error {
			if _, ok := camps.Get(ctx, ctx.Sender()); ok || ctx.Value().IsZero() || ctx.Value().Cmp(most) > 0 {
				return fmt.Errorf("you may have one camp, of up to %v", most)
			}
			camps.Set(ctx, ctx.Sender(), camp{ctx.Value(), ctx.Now()})
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Stoke) error {
			k, err := tend(ctx)
			if err != nil {
				return err
			}
			camps.Set(ctx, ctx.Sender(), k)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, _ BreakCamp) error {
			k, err := tend(ctx)
			if err != nil {
				return err
			}
			camps.Delete(ctx, ctx.Sender())
			return ctx.Transfer(ctx.Sender(), k.Goods)
		}),
		chain.OnMessage(func(ctx *chain.Context, m Prowl) error {
			k, ok := camps.Get(ctx, m.Camper)
			if !ok || ctx.Now().Sub(k.Stoked) < burns {
				return errors.New("there is no dark camp there")
			}
			camps.Delete(ctx, m.Camper)
			spoils := k.Goods.Div(2)
			owed.Add(ctx, m.Camper, k.Goods.Sub(spoils))
			return ctx.Transfer(ctx.Sender(), spoils)
		}))
	return kit.Case{Name: "Campfire", Start: c, Kinds: kit.Shows(fixed, "Stuffing"), Honest: kit.Script(
		kit.Pay(p[0], woods, PitchCamp{}, chain.Ether(6)),
		kit.Pay(p[1], woods, PitchCamp{}, kit.Ether("0.5")),
		kit.Wait(25),
		kit.Say(p[0], woods, Stoke{}), kit.Say(p[1], woods, Stoke{}),
		kit.Wait(25),
		kit.Say(p[0], woods, Stoke{}), kit.Say(p[1], woods, BreakCamp{}),
		kit.Wait(25),
		kit.Say(p[0], woods, BreakCamp{}),
	)}
}
