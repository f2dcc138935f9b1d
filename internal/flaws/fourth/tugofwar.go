package fourth

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Whistle starts a match of three turns, each ended by the timer Heave. Pull is a
// player's one order for the turn. Heaved tells where the rope is.
type (
	Whistle struct{}
	Pull    struct{ For Side }
	Heave   struct{}
	Heaved  struct{ Rope int8 }
)

// TugOfWar queues the orders of a turn, and carries them all out in the timer that
// ends it, whose gas a crowd outgrows. The cure is to add them up as they come.
func TugOfWar(fixed bool) kit.Case {
	type match struct {
		Turn, Last uint64
		Rope       int8
		Lead       int64
	}
	c := chain.New()
	umpire, p := c.NewAccount("umpire", chain.Ether(1)), accounts(c, 1, "wen", "xia", "yuri")
	fee, state := kit.Ether("0.001"), chain.NewVar[match]("match")
	orders, pulled := chain.NewMap[chain.Address, int64]("orders"), chain.NewMap[chain.Address, uint64]("pulled")
	green := kit.Deploy(c, umpire, "green", kit.FeesTo(umpire),
		chain.OnMessage(func(ctx *chain.Context, _ Whistle) error {
			m := state.Get(ctx)
			if ctx.Sender() != umpire || m.Turn < m.Last {
				return errors.New("the umpire starts a match when the last is over")
			}
			state.Set(ctx, match{Turn: m.Turn, Last: m.Turn + 3})
			for turn := range uint64(3) {
				if err := ctx.Send(chain.Message{To: ctx.Self(), Msg: Heave{}, Delay: 50 * (turn + 1), GasLimit: 2_000_000}); err != nil {
					return err
				}
			}
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, o Pull) error {
			m := state.Get(ctx)
			if last, _ := pulled.Get(ctx, ctx.Sender()); m.Turn == m.Last || last > m.Turn || o.For != Home && o.For != Away {
				return errors.New("pull for one team, once in each turn")
			}
			pulled.Set(ctx, ctx.Sender(), m.Turn+1)
			force := int64(1)
			if o.For == Away {
				force = -1
			}
			if fixed {
				m.Lead += force
				state.Set(ctx, m)
			} else {
				orders.Set(ctx, ctx.Sender(), force)
			}
			return kit.Costs(ctx, fee)
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Heave) error {
			m := state.Get(ctx)
			var done []chain.Address
			for player, force := range orders.All(ctx) {
				m.Lead += force
				done = append(done, player)
			}
			for _, player := range done {
				orders.Delete(ctx, player)
			}
			m.Rope += int8(max(-1, min(1, m.Lead)))
			m.Turn, m.Lead = m.Turn+1, 0
			state.Set(ctx, m)
			ctx.Emit(Heaved{m.Rope})
			return nil
		}).SelfOnly())
	steps := []kit.Step{kit.Say(umpire, green, Whistle{})}
	for turn := range 3 {
		for i, player := range p[turn%2:] {
			steps = append(steps, kit.Pay(player, green, Pull{Side(1 + (i+turn%2)%2)}, fee))
		}
		steps = append(steps, kit.Wait(50))
	}
	steps = append(steps, kit.Say(umpire, green, kit.TakeFees{}))
	return kit.Case{Name: "TugOfWar", Start: c, Kinds: kit.Shows(fixed, "Growth", "Crash"), Honest: kit.Script(steps...)}
}
