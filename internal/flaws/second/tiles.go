package second

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Paint takes over a tile, and Evicted tells of that.
type (
	Paint struct {
		Tile   uint8
		Colour [3]uint8
	}
	Evicted struct{ Tile uint8 }
)

// Tiles tells a program that it has lost its tile. It ignores a refusal, but a
// program that burns all the gas keeps the tile. The cure is to emit an event.
func Tiles(fixed bool) kit.Case {
	c := chain.New()
	gallery, zoe, abe := c.NewAccount("gallery", chain.Ether(1)), c.NewAccount("zoe", chain.Ether(1)), c.NewAccount("abe", chain.Ether(1))
	fee := kit.Ether("0.008")
	painters := chain.NewMap[uint8, chain.Address]("painters")
	wall := kit.Deploy(c, gallery, "wall",
		chain.OnMessage(func(ctx *chain.Context, m Paint) error {
			if m.Tile >= 64 {
				return errors.New("the wall has 64 tiles")
			}
			if err := kit.Costs(ctx, fee); err != nil {
				return err
			}
			old, _ := painters.Get(ctx, m.Tile)
			painters.Set(ctx, m.Tile, ctx.Sender())
			ctx.Emit(m)
			if fixed {
				ctx.Emit(Evicted{m.Tile})
			} else if ctx.IsProgram(old) {
				_, _ = chain.Invoke[any](ctx, chain.Message{To: old, Msg: Evicted{m.Tile}}) // a refusal changes nothing
			}
			return nil
		}).Payable(),
		kit.FeesTo(gallery))
	return kit.Case{Name: "Tiles", Start: c, Kinds: kit.Shows(fixed, "Blocked"), Honest: kit.Script(
		kit.Pay(zoe, wall, Paint{27, [3]uint8{200, 30, 30}}, fee),
		kit.Pay(abe, wall, Paint{41, [3]uint8{0, 90, 255}}, fee),
		kit.Say(gallery, wall, kit.TakeFees{}),
	)}
}
