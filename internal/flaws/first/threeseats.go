package first

import (
	"errors"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// ThreeSeats draws one winner from three players. It tells from its balance
// whether the table is full, so money that is pushed in keeps the last player
// out. The cure is to count the players.
func ThreeSeats(fixed bool) kit.Case {
	c := chain.New(chain.WithGasPrice(chain.Amount{}))
	buyIn := kit.Ether("0.25")
	pot := buyIn.Mul(3)
	seats := chain.NewVar[[]chain.Address]("seats")
	table := kit.Deploy(c, c.NewAccount("host", chain.Amount{}), "table",
		chain.OnMessage(func(ctx *chain.Context, _ Join) error {
			players := seats.Get(ctx)
			if err := kit.Costs(ctx, buyIn); err != nil {
				return err
			}
			if fixed && len(players) == 3 || !fixed && ctx.Balance().Cmp(pot) > 0 {
				return errors.New("the table is full")
			}
			seats.Set(ctx, append(players, ctx.Sender()))
			if len(players) < 2 {
				return nil
			}
			return kit.After(ctx, 1, Draw{})
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Leave) error {
			players := seats.Get(ctx)
			i := slices.Index(players, ctx.Sender())
			if i < 0 || len(players) == 3 {
				return errors.New("you cannot leave now")
			}
			seats.Set(ctx, slices.Delete(players, i, i+1))
			return ctx.Transfer(ctx.Sender(), buyIn)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Draw) error {
			winner := seats.Get(ctx)[ctx.Random(3)]
			seats.Set(ctx, nil)
			return ctx.Transfer(winner, pot)
		}).SelfOnly())
	var steps []kit.Step
	for _, name := range []string{"zed", "amy", "bo"} {
		steps = append(steps, kit.Pay(c.NewAccount(name, chain.Ether(1)), table, Join{}, buyIn), kit.Wait(1))
	}
	return kit.Case{Name: "ThreeSeats", Start: c, Kinds: kit.Shows(fixed, "Blocked"), Honest: kit.Script(steps...)}
}
