package published

import "github.com/gamechain-go/gamechain/chain"

// Claim takes the throne with more than the last claim paid.
type Claim struct{}

// Dethroned comes with the money to a king that is a program.
type Dethroned struct{}

// King pays the old king with a message, so a program that burns the gas reigns for ever.
// Source: Ethernaut's King and Denial. A plain refusal blocks nothing on this engine.
func King(fixed bool) Case {
	king, prize := chain.NewVar[chain.Address]("king"), chain.NewVar[chain.Amount]("prize")
	k := start("King", 0, chain.OnMessage(func(ctx *chain.Context, _ Claim) error {
		if ctx.Value().Cmp(prize.Get(ctx)) <= 0 {
			return errNo
		}
		old := king.Get(ctx)
		if old.IsZero() {
			old = owner.Get(ctx)
		}
		king.Set(ctx, ctx.Sender())
		prize.Set(ctx, ctx.Value())
		if !fixed && ctx.Send(chain.Message{To: old, Msg: Dethroned{}, Value: ctx.Value()}) == nil {
			return nil
		}
		return ctx.Transfer(old, ctx.Value())
	}).Payable())
	k.honest = script(k.by(k.alice, one, Claim{}), k.by(k.bob, two, Claim{}))
	return k.finish(fixed, "Blocked")
}
