package first

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Register enters a team, and CallOff cancels the tournament.
type (
	Register struct{ Region uint8 }
	CallOff  struct{}
)

// Tournament refunds every team in the transaction that calls it off, which a
// crowd of teams makes too big for a block. The cure is to let each withdraw.
func Tournament(fixed bool) kit.Case {
	c := chain.New()
	organiser, red, blue := c.NewAccount("organiser", chain.Ether(1)), c.NewAccount("red", chain.Ether(1)), c.NewAccount("blue", chain.Ether(1))
	fee := kit.Ether("0.005")
	paid, off := kit.NewLedger("paid"), chain.NewVar[bool]("off")
	cup := kit.Deploy(c, organiser, "cup",
		chain.OnMessage(func(ctx *chain.Context, m Register) error {
			if _, in := paid.Get(ctx, ctx.Sender()); in || off.Get(ctx) || m.Region > 4 {
				return errors.New("you cannot register")
			}
			paid.Set(ctx, ctx.Sender(), fee)
			return kit.Costs(ctx, fee)
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ CallOff) error {
			if ctx.Sender() != organiser {
				return errors.New("only the organiser calls it off")
			}
			off.Set(ctx, true)
			if fixed {
				return nil
			}
			for team, sum := range paid.All(ctx) {
				paid.Delete(ctx, team)
				if err := ctx.Transfer(team, sum); err != nil {
					return err
				}
			}
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Withdraw) error {
			if !off.Get(ctx) && ctx.Height() < 20_000 {
				return errors.New("the tournament is on until block 20000")
			}
			return paid.PayOut(ctx)
		}))
	return kit.Case{Name: "Tournament", Start: c, Kinds: kit.Shows(fixed, "Growth"), Honest: kit.Script(
		kit.Pay(red, cup, Register{1}, fee),
		kit.Pay(blue, cup, Register{3}, fee),
		kit.Wait(100),
		kit.Say(organiser, cup, CallOff{}),
		kit.Say(red, cup, Withdraw{}),
		kit.Say(blue, cup, Withdraw{}),
	)}
}
