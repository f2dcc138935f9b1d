package first

import (
	"errors"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Pick bets on a number below 16. Resolve is the timer that settles it.
type (
	Pick    struct{ Number uint8 }
	Resolve struct {
		Player chain.Address
		Number uint8
		Block  uint64
	}
)

// LuckyBlock settles a bet on the hash of the block before it, which the player
// has already seen. The cure is a draw that is made after the bet.
func LuckyBlock(fixed bool) kit.Case {
	c := chain.New(chain.WithSeed(5), chain.WithBlockTime(12*time.Second))
	house, gus := c.NewAccount("house", chain.Ether(9)), c.NewAccount("gus", chain.Ether(1))
	stake := kit.Ether("0.02")
	prize := stake.Mul(15)
	wheel := kit.DeployWith(c, house, chain.Ether(4), "wheel",
		chain.OnMessage(func(ctx *chain.Context, m Pick) error {
			if m.Number >= 16 {
				return errors.New("pick a number from 0 to 15")
			}
			if err := errors.Join(kit.Costs(ctx, stake), promise(ctx, prize)); err != nil {
				return err
			}
			return kit.After(ctx, 2, Resolve{ctx.Sender(), m.Number, ctx.Height() - 1})
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Resolve) error {
			lucky := ctx.BlockHash(m.Block)[31] % 16
			if fixed {
				lucky = uint8(ctx.Random(16))
			}
			return settle(ctx, m.Player, prize, lucky == m.Number)
		}).SelfOnly(),
		skimBy(house))
	c.Advance(40)
	return kit.Case{Name: "LuckyBlock", Start: c, Kinds: kit.Shows(fixed, "Profit"), Honest: kit.Script(
		kit.Pay(gus, wheel, Pick{7}, stake),
		kit.Wait(2),
		kit.Say(house, wheel, Skim{stake}),
	)}
}
