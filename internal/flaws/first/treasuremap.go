package first

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Dig digs at a Square, for a fee.
type (
	Square struct{ Row, Column int16 }
	Dig    struct{ At Square }
)

// TreasureMap checks a row against the map's width, which is more than its
// height, so a dig just south of it panics. The cure is to check the height.
func TreasureMap(fixed bool) kit.Case {
	const width, height = 12, 9
	c := chain.New()
	maker, lea := c.NewAccount("maker", chain.Ether(1)), c.NewAccount("lea", chain.Ether(1))
	fee := chain.Gwei(2_500_000)
	dug := chain.NewVar[[height][width]bool]("dug")
	rows := int16(width)
	if fixed {
		rows = height
	}
	island := kit.Deploy(c, maker, "island",
		chain.OnMessage(func(ctx *chain.Context, m Dig) error {
			if err := kit.Costs(ctx, fee); err != nil {
				return err
			}
			if m.At.Row < 0 || m.At.Row >= rows || m.At.Column < 0 || m.At.Column >= width {
				return errors.New("that is in the sea")
			}
			holes := dug.Get(ctx)
			if holes[m.At.Row][m.At.Column] {
				return errors.New("somebody has dug there")
			}
			holes[m.At.Row][m.At.Column] = true
			dug.Set(ctx, holes)
			return nil
		}).Payable(),
		kit.FeesTo(maker))
	return kit.Case{Name: "TreasureMap", Start: c, Kinds: kit.Shows(fixed, "Crash"), Honest: kit.Script(
		kit.Pay(lea, island, Dig{Square{2, 3}}, fee),
		kit.Pay(lea, island, Dig{Square{5, 6}}, fee),
		kit.Say(maker, island, kit.TakeFees{}),
	)}
}
