package third

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Found starts a clan, and Tithe pays its chief. Only the mended game heeds Chief.
type (
	Found struct{ Name string }
	Tithe struct {
		Clan  int
		Chief chain.Address
	}
)

// Clans numbers its clans as they come, so a stranger who founds one just ahead of
// another takes its number, and the tithes that were meant for it. The cure is
// to have a tithe name the chief too.
func Clans(fixed bool) kit.Case {
	c := chain.New()
	dev, moira := c.NewAccount("dev", chain.Ether(1)), c.NewAccount("moira", chain.Ether(1))
	charter := kit.Ether("0.02")
	chiefs := chain.NewMap[int, chain.Address]("chiefs")
	game := kit.Deploy(c, dev, "clans", kit.FeesTo(dev),
		chain.OnCall(func(ctx *chain.Context, m Found) (int, error) {
			if len(m.Name) < 3 || len(m.Name) > 24 {
				return 0, errors.New("a clan's name has 3 to 24 bytes")
			}
			id := chiefs.Len(ctx) + 1
			chiefs.Set(ctx, id, ctx.Sender())
			ctx.Emit(m)
			return id, kit.Costs(ctx, charter)
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Tithe) error {
			chief, exists := chiefs.Get(ctx, m.Clan)
			if !exists || fixed && chief != m.Chief {
				return fmt.Errorf("there is no clan %d under that chief", m.Clan)
			}
			return ctx.Transfer(chief, ctx.Value().Sub(ctx.Value().Div(100)))
		}).Payable())
	steps := []kit.Step{kit.Pay(moira, game, Found{"Grey Herons"}, charter)}
	for _, name := range []string{"niall", "orla", "pat"} {
		steps = append(steps, kit.Pay(c.NewAccount(name, chain.Ether(1)), game, Tithe{1, moira}, kit.Ether("0.3")))
	}
	steps = append(steps, kit.Say(dev, game, kit.TakeFees{}))
	return kit.Case{Name: "Clans", Start: c, Kinds: kit.Shows(fixed, "FrontRun"), Honest: kit.Script(steps...)}
}
