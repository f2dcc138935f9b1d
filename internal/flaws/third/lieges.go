package third

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Swear names the sender's liege, and Muster answers with the lord at the head of that line.
type (
	Swear  struct{ Liege chain.Address }
	Muster struct{}
)

// Lieges follows a line of oaths to its end, and two players who swear to each
// other make one that has none. The cure is to stop after eight steps.
func Lieges(fixed bool) kit.Case {
	c := chain.New()
	dev, queen := c.NewAccount("dev", chain.Ether(1)), c.NewAccount("queen", chain.Ether(1))
	earl, yeoman := c.NewAccount("earl", chain.Ether(1)), c.NewAccount("yeoman", chain.Ether(1))
	fee := kit.Ether("0.004")
	lieges := chain.NewMap[chain.Address, chain.Address]("lieges")
	realm := kit.Deploy(c, dev, "realm", kit.FeesTo(dev),
		chain.OnMessage(func(ctx *chain.Context, m Swear) error {
			if m.Liege.IsZero() || m.Liege == ctx.Sender() {
				return errors.New("you must swear to another player")
			}
			lieges.Set(ctx, ctx.Sender(), m.Liege)
			return kit.Costs(ctx, fee)
		}).Payable(),
		chain.OnCall(func(ctx *chain.Context, _ Muster) (chain.Address, error) {
			lord := ctx.Sender()
			for step := 0; !fixed || step < 8; step++ {
				above, sworn := lieges.Get(ctx, lord)
				if !sworn {
					break
				}
				lord = above
			}
			return lord, nil
		}))
	return kit.Case{Name: "Lieges", Start: c, Kinds: kit.Shows(fixed, "Crash"), Honest: kit.Script(
		kit.Pay(earl, realm, Swear{queen}, fee),
		kit.Pay(yeoman, realm, Swear{earl}, fee),
		kit.Say(yeoman, realm, Muster{}),
		kit.Say(queen, realm, Muster{}),
		kit.Say(dev, realm, kit.TakeFees{}),
	)}
}
