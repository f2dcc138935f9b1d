package second

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Bury leaves money at a Spot, and Unearth fetches it.
type (
	Spot    struct{ X, Y int32 }
	Bury    struct{ Spot Spot }
	Unearth struct{ Spot Spot }
)

// Chests lets a new chest replace the record of an old one at the same spot,
// whose money then belongs to nobody. The cure is to refuse a spot that is taken.
func Chests(fixed bool) kit.Case {
	type chest struct {
		Owner chain.Address
		Gold  chain.Amount
	}
	c := chain.New(chain.WithGasPrice(chain.Amount{}))
	xan, yara := c.NewAccount("xan", chain.Ether(3)), c.NewAccount("yara", chain.Ether(3))
	ground := chain.NewMap[Spot, chest]("ground")
	beach := kit.Deploy(c, xan, "beach",
		chain.OnMessage(func(ctx *chain.Context, m Bury) error {
			if ctx.Value().Cmp(kit.Ether("0.01")) < 0 {
				return errors.New("a chest holds at least 0.01 ether")
			}
			if _, taken := ground.Get(ctx, m.Spot); fixed && taken {
				return errors.New("your spade hits wood")
			}
			ground.Set(ctx, m.Spot, chest{ctx.Sender(), ctx.Value()})
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Unearth) error {
			k, _ := ground.Get(ctx, m.Spot)
			if k.Owner != ctx.Sender() {
				return fmt.Errorf("you have no chest at %d, %d", m.Spot.X, m.Spot.Y)
			}
			ground.Delete(ctx, m.Spot)
			return ctx.Transfer(k.Owner, k.Gold)
		}))
	return kit.Case{Name: "Chests", Start: c, Kinds: kit.Shows(fixed, "Locked"), Honest: kit.Script(
		kit.Pay(xan, beach, Bury{Spot{-412, 77}}, kit.Ether("2.5")),
		kit.Pay(yara, beach, Bury{Spot{38, 905}}, kit.Ether("0.6")),
		kit.Wait(15),
		kit.Say(yara, beach, Unearth{Spot{38, 905}}),
		kit.Say(xan, beach, Unearth{Spot{-412, 77}}),
	)}
}
