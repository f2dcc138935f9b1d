package published

import "github.com/gamechain-go/gamechain/chain"

// Spin is the mended game's draw.
type Spin struct{ Player chain.Address }

// ClockRoulette pays a bet whose block time divides by 15, which a player can wait for.
// Source: smartbugs-curated time_manipulation/roulette.sol.
func ClockRoulette(fixed bool) Case {
	spinning := chain.NewVar[bool]("spinning")
	k := start("ClockRoulette", 1,
		chain.OnMessage(func(ctx *chain.Context, _ Enter) error {
			switch {
			case ctx.Value() != one || spinning.Get(ctx) || ctx.Balance().Cmp(two) < 0:
				return errNo
			case fixed:
				spinning.Set(ctx, true)
				return timer(ctx, Spin{ctx.Sender()}, 1, "")
			case ctx.Now().Unix()%15 == 0:
				return ctx.Transfer(ctx.Sender(), ctx.Balance())
			}
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Spin) error {
			if spinning.Set(ctx, false); ctx.Random(5) != 0 {
				return nil
			}
			return ctx.Transfer(m.Player, ctx.Balance())
		}).SelfOnly(),
		ownerCollects(func(ctx *chain.Context) bool { return spinning.Get(ctx) }))
	k.honest = script(k.by(k.alice, one, Enter{}), wait(1))
	return k.finish(fixed, "Profit")
}
