package third

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Back bets on a knight in a bout, and the first bet sets the timer Tilt going.
// Redeem is paid for the sender's winning bets, and Victor asks who won.
type (
	Back struct {
		Bout   uint32
		Knight string
	}
	Tilt   struct{ Bout uint32 }
	Redeem struct{ Bout uint32 }
	Victor struct{ Bout uint32 }
)

// Joust draws each bout's winner in a timer, but goes on taking bets once the
// winner is known. The cure is to close the bout with the draw.
func Joust(fixed bool) kit.Case {
	type bout struct {
		Bets   [2]uint64
		Victor string
	}
	type slip struct {
		Back
		Player chain.Address
	}
	c := chain.New()
	herald := c.NewAccount("herald", chain.Ether(30))
	stake, prize, knights := kit.Ether("0.1"), kit.Ether("0.19"), []string{"red", "black"}
	bouts, slips := chain.NewMap[uint32, bout]("bouts"), chain.NewMap[slip, uint64]("slips")
	promised := chain.NewVar[chain.Amount]("promised")
	lists := kit.DeployWith(c, herald, chain.Ether(25), "joust",
		chain.OnMessage(func(ctx *chain.Context, m Back) error {
			b, begun := bouts.Get(ctx, m.Bout)
			side := slices.Index(knights, m.Knight)
			if side < 0 || fixed && b.Victor != "" {
				return fmt.Errorf("bout %d takes no bet on %q", m.Bout, m.Knight)
			}
			if promised.Set(ctx, promised.Get(ctx).Add(prize)); promised.Get(ctx).Cmp(ctx.Balance()) > 0 {
				return errors.New("the bank cannot cover that bet")
			}
			b.Bets[side]++
			bouts.Set(ctx, m.Bout, b)
			held, _ := slips.Get(ctx, slip{m, ctx.Sender()})
			slips.Set(ctx, slip{m, ctx.Sender()}, held+1)
			if err := kit.Costs(ctx, stake); err != nil || begun {
				return err
			}
			return kit.After(ctx, 12, Tilt{m.Bout})
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Tilt) error {
			b, _ := bouts.Get(ctx, m.Bout)
			side := ctx.Random(2)
			b.Victor = knights[side]
			bouts.Set(ctx, m.Bout, b)
			promised.Set(ctx, promised.Get(ctx).Sub(prize.Mul(b.Bets[1-side])))
			return nil
		}).SelfOnly(),
		chain.OnMessage(func(ctx *chain.Context, m Redeem) error {
			b, _ := bouts.Get(ctx, m.Bout)
			if b.Victor == "" {
				return fmt.Errorf("bout %d has not been fought", m.Bout)
			}
			winning := slip{Back{m.Bout, b.Victor}, ctx.Sender()}
			held, _ := slips.Get(ctx, winning)
			slips.Delete(ctx, winning)
			promised.Set(ctx, promised.Get(ctx).Sub(prize.Mul(held)))
			return ctx.Transfer(ctx.Sender(), prize.Mul(held))
		}),
		chain.OnMessage(func(ctx *chain.Context, _ kit.TakeFees) error {
			if ctx.Sender() != herald {
				return errors.New("the bank is the herald's")
			}
			return ctx.Transfer(herald, ctx.Balance().Sub(promised.Get(ctx)))
		}),
		chain.OnQuery(func(v *chain.View, q Victor) (string, error) {
			b, _ := bouts.Get(v, q.Bout)
			return b.Victor, nil
		}))
	players := []chain.Address{c.NewAccount("kay", chain.Ether(1)), c.NewAccount("lynet", chain.Ether(1)), c.NewAccount("mark", chain.Ether(1))}
	var steps []kit.Step
	for id := uint32(1); id <= 2; id++ {
		for i, player := range players {
			steps = append(steps, kit.Pay(player, lists, Back{id, knights[(i+int(id))%2]}, stake))
		}
		steps = append(steps, kit.Wait(12))
		for _, player := range players {
			steps = append(steps, kit.Say(player, lists, Redeem{id}))
		}
	}
	return kit.Case{Name: "Joust", Start: c, Kinds: kit.Shows(fixed, "Profit"), Honest: kit.Script(steps...)}
}
