package published

import "github.com/gamechain-go/gamechain/chain"

// OddsEvens stores the first player's number in the open, so the second always wins.
// Source: smartbugs-curated front_running/odds_and_evens.sol.
func OddsEvens(fixed bool) Case {
	even := func(a, b uint8) bool { return (a+b)%2 == 0 }
	routes := []chain.Route{leaveDuel, chain.OnMessage(func(ctx *chain.Context, m Play) error {
		d := table.Get(ctx)
		switch {
		case d.Over || ctx.Value() != one:
			return errNo
		case d.First.IsZero():
			table.Set(ctx, duel{First: ctx.Sender(), A: m.N})
			return nil
		case even(d.A, m.N):
			return payDuel(ctx, d, d.First)
		}
		return payDuel(ctx, d, ctx.Sender())
	}).Payable()}
	if fixed {
		routes = sealedDuel(true, even)
	}
	k := start("OddsEvens", 0, routes...)
	k.honest = script(k.by(k.alice, one, Play{1}), k.by(k.bob, one, Play{1}))
	if fixed {
		k.honest = script(k.by(k.alice, one, Commit{seal(k.alice, uint8(1), "salt")}), k.by(k.bob, one, Play{1}), k.by(k.alice, none, Reveal{1, "salt"}))
	}
	return k.finish(fixed, "Profit", "FrontRun")
}
