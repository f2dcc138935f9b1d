package fourth

import (
	"errors"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// SignOn buys one of eight berths, and GoAshore gives it back before the ship sails.
// Sail is the captain's, the timer Landfall draws who finds the treasure, and PayOff
// pays the crew.
type (
	SignOn   struct{}
	GoAshore struct{}
	Sail     struct{}
	Landfall struct{}
	PayOff   struct{}
)

// Voyage pays its whole crew in one transaction, by calling each, so a program that
// refuses its wage holds up everyone's. The cure is to let each collect.
func Voyage(fixed bool) kit.Case {
	const (
		inPort = iota
		atSea
		returned
	)
	type ship struct {
		Phase  uint8
		Crew   []chain.Address
		Finder int
	}
	c := chain.New()
	captain, hands := c.NewAccount("captain", chain.Ether(1)), accounts(c, 1, "rosa", "sam", "teo")
	berth, wage, dues := kit.Ether("0.2"), kit.Ether("0.1"), kit.Ether("0.01")
	state, owed := chain.NewVar[ship]("ship"), kit.NewLedger("owed")
	game := kit.Deploy(c, captain, "ship", collectFrom(owed),
		chain.OnMessage(func(ctx *chain.Context, _ SignOn) error {
			s := state.Get(ctx)
			if s.Phase != inPort || len(s.Crew) == 8 || slices.Contains(s.Crew, ctx.Sender()) {
				return errors.New("there is no berth for you")
			}
			s.Crew = append(s.Crew, ctx.Sender())
			state.Set(ctx, s)
			return kit.Costs(ctx, berth)
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ GoAshore) error {
			s := state.Get(ctx)
			i := slices.Index(s.Crew, ctx.Sender())
			if s.Phase != inPort || i < 0 {
				return errors.New("you are not aboard a ship in port")
			}
			s.Crew = slices.Delete(s.Crew, i, i+1)
			state.Set(ctx, s)
			return ctx.Transfer(ctx.Sender(), berth)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Sail) error {
			s := state.Get(ctx)
			if ctx.Sender() != captain || s.Phase != inPort || len(s.Crew) < 2 {
				return errors.New("the captain sails from port, with two hands or more")
			}
			s.Phase = atSea
			state.Set(ctx, s)
			return kit.After(ctx, 40, Landfall{})
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Landfall) error {
			s := state.Get(ctx)
			s.Phase, s.Finder = returned, ctx.Random(len(s.Crew))
			state.Set(ctx, s)
			return nil
		}).SelfOnly(),
		chain.OnMessage(func(ctx *chain.Context, _ PayOff) error {
			s := state.Get(ctx)
			if s.Phase != returned {
				return errors.New("the ship has not come back")
			}
			state.Set(ctx, ship{})
			n := uint64(len(s.Crew))
			owed.Add(ctx, captain, dues.Mul(n))
			for i, hand := range s.Crew {
				pay := wage
				if i == s.Finder {
					pay = pay.Add(berth.Sub(wage).Sub(dues).Mul(n))
				}
				if fixed {
					owed.Add(ctx, hand, pay)
				} else if err := kit.Call(ctx, hand, pay); err != nil {
					return err
				}
			}
			return nil
		}))
	var steps []kit.Step
	for _, hand := range hands {
		steps = append(steps, kit.Pay(hand, game, SignOn{}, berth))
	}
	steps = append(steps, kit.Say(captain, game, Sail{}), kit.Wait(40), kit.Say(captain, game, PayOff{}), collect(game, captain))
	if fixed {
		steps = append(steps, collect(game, hands...))
	}
	return kit.Case{Name: "Voyage", Start: c, Kinds: kit.Shows(fixed, "Blocked"), Honest: kit.Script(steps...)}
}
