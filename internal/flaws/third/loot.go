package third

import (
	"errors"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Haul adds its value to the party's chest, and Divide shares that out.
type (
	Haul   struct{ From string }
	Divide struct{}
)

// Loot takes only hauls that divide by three, and then insists that dividing leaves
// nothing over, which a wei pushed in makes untrue. The cure is to let the odd wei stay.
func Loot(fixed bool) kit.Case {
	c := chain.New()
	party := []chain.Address{c.NewAccount("mage", chain.Ether(4)), c.NewAccount("rogue", chain.Ether(4)), c.NewAccount("cleric", chain.Ether(4))}
	chest := kit.Deploy(c, party[0], "chest",
		chain.OnMessage(func(ctx *chain.Context, m Haul) error {
			if ctx.Value().Div(3).Mul(3) != ctx.Value() || len(m.From) > 40 {
				return errors.New("a haul must divide by three, and name its place in 40 bytes")
			}
			ctx.Emit(m)
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Divide) (err error) {
			if !slices.Contains(party, ctx.Sender()) {
				return errors.New("you are not of the party")
			}
			share := ctx.Balance().Div(3)
			for _, member := range party {
				err = errors.Join(err, ctx.Transfer(member, share))
			}
			if !fixed && !ctx.Balance().IsZero() {
				return errors.New("the shares do not add up")
			}
			return err
		}))
	return kit.Case{Name: "Loot", Start: c, Kinds: kit.Shows(fixed, "Blocked"), Honest: kit.Script(
		kit.Pay(party[1], chest, Haul{"the crypt"}, kit.Ether("0.9")),
		kit.Pay(party[2], chest, Haul{"the old mine"}, kit.Ether("0.6")),
		kit.Say(party[0], chest, Divide{}),
		kit.Wait(100),
		kit.Pay(party[0], chest, Haul{"the dragon's den"}, kit.Ether("2.4")),
		kit.Say(party[1], chest, Divide{}),
	)}
}
