package second

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// NewRound opens a round, in which Ticket buys one chance.
type (
	NewRound struct{}
	Ticket   struct{}
)

// Weekly opens a round only when its balance is zero, which it takes to mean
// that the last was paid, so one wei pushed in ends the game. The cure is to
// ask its own records.
func Weekly(fixed bool) kit.Case {
	type round struct {
		Open bool
		Sold int
	}
	c := chain.New(chain.WithSeed(21))
	club, bea, col := c.NewAccount("club", chain.Ether(1)), c.NewAccount("bea", chain.Ether(1)), c.NewAccount("col", chain.Ether(1))
	price := kit.Ether("0.07")
	now, holders := chain.NewVar[round]("round"), chain.NewMap[int, chain.Address]("holders")
	draw := kit.Deploy(c, club, "weekly",
		chain.OnMessage(func(ctx *chain.Context, _ NewRound) error {
			if ctx.Sender() != club || now.Get(ctx).Open {
				return errors.New("the club opens one round at a time")
			}
			if !fixed && !ctx.Balance().IsZero() {
				return fmt.Errorf("%v is still to be paid out", ctx.Balance())
			}
			now.Set(ctx, round{Open: true})
			return kit.After(ctx, 70, Toss{})
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Ticket) error {
			r := now.Get(ctx)
			if !r.Open {
				return errors.New("no round is open")
			}
			holders.Set(ctx, r.Sold, ctx.Sender())
			now.Set(ctx, round{true, r.Sold + 1})
			return kit.Costs(ctx, price)
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Toss) error {
			sold := now.Get(ctx).Sold
			if now.Set(ctx, round{}); sold == 0 {
				return nil
			}
			winner, _ := holders.Get(ctx, ctx.Random(sold))
			return ctx.Transfer(winner, price.Mul(uint64(sold)))
		}).SelfOnly())
	return kit.Case{Name: "Weekly", Start: c, Kinds: kit.Shows(fixed, "Blocked"), Honest: kit.Script(
		kit.Say(club, draw, NewRound{}),
		kit.Pay(bea, draw, Ticket{}, price),
		kit.Pay(col, draw, Ticket{}, price),
		kit.Wait(70),
		kit.Say(club, draw, NewRound{}),
	)}
}
