package published

import "github.com/gamechain-go/gamechain/chain"

type duel struct {
	First, Second chain.Address
	Seal          chain.Hash
	A, B          uint8
	Over          bool
}

var table = chain.NewVar[duel]("table")

func payDuel(ctx *chain.Context, d duel, to chain.Address) error {
	d.Over = true
	table.Set(ctx, d)
	ctx.Cancel("reveal")
	return ctx.Transfer(to, ctx.Balance())
}

var leaveDuel = chain.OnMessage(func(ctx *chain.Context, _ Leave) error {
	d := table.Get(ctx)
	if d.Over || d.First != ctx.Sender() || !d.Second.IsZero() {
		return errNo
	}
	return payDuel(ctx, d, d.First)
})

// sealedDuel is one game in which the first player commits, the second plays in the open, and the first reveals.
func sealedDuel(deadline bool, firstWins func(a, b uint8) bool) []chain.Route {
	return []chain.Route{leaveDuel,
		chain.OnMessage(func(ctx *chain.Context, m Commit) error {
			if !table.Get(ctx).First.IsZero() || ctx.Value() != one {
				return errNo
			}
			table.Set(ctx, duel{First: ctx.Sender(), Seal: m.Seal})
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Play) error {
			d := table.Get(ctx)
			if d.Over || d.First.IsZero() || !d.Second.IsZero() || ctx.Value() != one {
				return errNo
			}
			d.Second, d.B = ctx.Sender(), m.N
			table.Set(ctx, d)
			if !deadline {
				return nil
			}
			return timer(ctx, Timeout{}, ample, "reveal")
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Reveal) error {
			d := table.Get(ctx)
			if d.Over || d.Second.IsZero() || seal(ctx.Sender(), m.N, m.Salt) != d.Seal {
				return errNo
			}
			if firstWins(m.N, d.B) {
				return payDuel(ctx, d, d.First)
			}
			return payDuel(ctx, d, d.Second)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Timeout) error {
			d := table.Get(ctx)
			return payDuel(ctx, d, d.Second)
		}).SelfOnly()}
}

// NoReveal is rock-paper-scissors with no deadline to reveal, so a loser can hold the pot for ever.
// Source: the Ergo platform's rock-paper-scissors write-up. A tie goes to the second player.
func NoReveal(fixed bool) Case {
	k := start("NoReveal", 0, sealedDuel(fixed, func(a, b uint8) bool { return a%3 == (b%3+1)%3 })...)
	k.honest = script(k.by(k.alice, one, Commit{seal(k.alice, uint8(1), "salt")}), k.by(k.bob, one, Play{0}), k.by(k.alice, none, Reveal{1, "salt"}))
	return k.finish(fixed, "Locked")
}
