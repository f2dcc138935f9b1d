package third

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Mail sends its value to a player as a parcel, with a note.
type Mail struct {
	To   chain.Address
	Note string
}

// Mailbox opens all of a player's parcels at once, and anyone can send them more, so
// a crowd of tiny ones buries the rest. The cure is to keep a total for each player.
func Mailbox(fixed bool) kit.Case {
	type label struct {
		To     chain.Address
		Number uint64
	}
	c := chain.New()
	postmaster, elsa := c.NewAccount("postmaster", chain.Ether(1)), c.NewAccount("elsa", chain.Ether(2))
	finn, gwen := c.NewAccount("finn", chain.Ether(2)), c.NewAccount("gwen", chain.Ether(2))
	stamp := kit.Ether("0.0001")
	parcels, sent, owed := chain.NewMap[label, chain.Amount]("parcels"), chain.NewVar[uint64]("sent"), kit.NewLedger("owed")
	post := kit.Deploy(c, postmaster, "post",
		chain.OnMessage(func(ctx *chain.Context, m Mail) error {
			if m.To.IsZero() || len(m.Note) > 100 || ctx.Value().Cmp(stamp) <= 0 {
				return fmt.Errorf("a parcel needs an address, a short note and more than %v", stamp)
			}
			owed.Add(ctx, postmaster, stamp)
			ctx.Emit(m)
			if fixed {
				owed.Add(ctx, m.To, ctx.Value().Sub(stamp))
				return nil
			}
			sent.Set(ctx, sent.Get(ctx)+1)
			parcels.Set(ctx, label{m.To, sent.Get(ctx)}, ctx.Value().Sub(stamp))
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Collect) error {
			for l, contents := range parcels.From(ctx, label{To: ctx.Sender()}) {
				if l.To != ctx.Sender() {
					break
				}
				parcels.Delete(ctx, l)
				owed.Add(ctx, l.To, contents)
			}
			return owed.PayOut(ctx)
		}))
	return kit.Case{Name: "Mailbox", Start: c, Kinds: kit.Shows(fixed, "Growth"), Honest: kit.Script(
		kit.Pay(finn, post, Mail{elsa, "For the horse"}, kit.Ether("0.8")),
		kit.Pay(gwen, post, Mail{elsa, "Happy name day"}, kit.Ether("0.05")),
		kit.Wait(20),
		kit.Say(elsa, post, Collect{}),
		kit.Pay(elsa, post, Mail{gwen, "Thank you"}, kit.Ether("0.01")),
		kit.Say(gwen, post, Collect{}),
		kit.Say(postmaster, post, Collect{}),
	)}
}
