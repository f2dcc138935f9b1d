package published

import "github.com/gamechain-go/gamechain/chain"

// GovernMental clears its whole list of lenders as it pays the jackpot, which outgrows any gas limit.
// Source: smartbugs-curated denial_of_service/list_dos.sol.
func GovernMental(fixed bool) Case {
	type round struct {
		Lenders, Quiet uint64
		Last           chain.Address
	}
	now, lenders := chain.NewVar[round]("round"), chain.NewMap[uint64, chain.Address]("lenders")
	k := start("GovernMental", 0,
		chain.OnMessage(func(ctx *chain.Context, _ Enter) error {
			r := now.Get(ctx)
			if ctx.Value() != one || r.Lenders > 0 && ctx.Height() >= r.Quiet {
				return errNo
			}
			lenders.Set(ctx, r.Lenders, ctx.Sender())
			now.Set(ctx, round{r.Lenders + 1, ctx.Height() + ample, ctx.Sender()})
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Settle) error {
			r := now.Get(ctx)
			if r.Lenders == 0 || ctx.Height() < r.Quiet {
				return errNo
			}
			for i := uint64(0); i < r.Lenders && !fixed; i++ {
				lenders.Delete(ctx, i)
			}
			now.Set(ctx, round{})
			return ctx.Transfer(r.Last, ctx.Balance())
		}))
	k.honest = script(k.by(k.alice, one, Enter{}), k.by(k.bob, one, Enter{}), wait(ample), k.by(k.bob, none, Settle{}))
	return k.finish(fixed, "Growth")
}
