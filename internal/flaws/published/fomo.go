package published

import "github.com/gamechain-go/gamechain/chain"

// Fomo pays the last buyer after a short quiet, which a buyer can buy by filling the blocks.
// Source: SECBIT's Fomo3D post-mortem. The twins differ only in the length of the quiet.
func Fomo(fixed bool) Case {
	quiet := uint64(2)
	if fixed {
		quiet = ample
	}
	last := chain.NewVar[chain.Address]("last")
	k := start("Fomo", 0,
		chain.OnMessage(func(ctx *chain.Context, _ Enter) error {
			if ctx.Value() != one {
				return errNo
			}
			last.Set(ctx, ctx.Sender())
			return timer(ctx, Timeout{}, quiet, "end")
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Timeout) error { return ctx.Transfer(last.Get(ctx), ctx.Balance()) }).SelfOnly())
	k.honest = script(k.by(k.alice, one, Enter{}), k.by(k.bob, one, Enter{}), wait(quiet))
	return k.finish(fixed, "Stuffing")
}
