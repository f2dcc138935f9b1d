package third

import (
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Pick buys a tool, and Drop sells it back for half its price.
type (
	Pick struct{ Tool string }
	Drop struct{ Tool string }
)

// Satchel removes a tool by moving the last one into its place, and forgets to note
// the move, so dropping that one later reaches past the end. The cure is to note it.
func Satchel(fixed bool) kit.Case {
	type holding struct {
		Player chain.Address
		Tool   string
	}
	c := chain.New()
	tinker, wren, yuri := c.NewAccount("tinker", chain.Ether(1)), c.NewAccount("wren", chain.Ether(1)), c.NewAccount("yuri", chain.Ether(1))
	price, stock := kit.Ether("0.06"), []string{"rope", "lantern", "spade", "flint"}
	satchels, places := chain.NewMap[chain.Address, []string]("satchels"), chain.NewMap[holding, int]("places")
	owed := kit.NewLedger("owed")
	cart := kit.Deploy(c, tinker, "cart", collectFrom(owed),
		chain.OnMessage(func(ctx *chain.Context, m Pick) error {
			key := holding{ctx.Sender(), m.Tool}
			if _, has := places.Get(ctx, key); has || !slices.Contains(stock, m.Tool) {
				return fmt.Errorf("you may have one each of %q", stock)
			}
			tools, _ := satchels.Get(ctx, key.Player)
			places.Set(ctx, key, len(tools))
			satchels.Set(ctx, key.Player, append(tools, m.Tool))
			owed.Add(ctx, tinker, price.Div(2))
			return kit.Costs(ctx, price)
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Drop) error {
			key := holding{ctx.Sender(), m.Tool}
			place, has := places.Get(ctx, key)
			if !has {
				return fmt.Errorf("you have no %q", m.Tool)
			}
			tools, _ := satchels.Get(ctx, key.Player)
			last := len(tools) - 1
			tools[place] = tools[last]
			if fixed {
				places.Set(ctx, holding{key.Player, tools[place]}, place)
			}
			places.Delete(ctx, key)
			satchels.Set(ctx, key.Player, tools[:last])
			return ctx.Transfer(key.Player, price.Div(2))
		}))
	return kit.Case{Name: "Satchel", Start: c, Kinds: kit.Shows(fixed, "Crash"), Honest: kit.Script(
		kit.Pay(wren, cart, Pick{"rope"}, price),
		kit.Pay(yuri, cart, Pick{"spade"}, price),
		kit.Pay(wren, cart, Pick{"lantern"}, price),
		kit.Wait(9),
		kit.Say(wren, cart, Drop{"lantern"}),
		kit.Say(yuri, cart, Drop{"spade"}),
		kit.Say(tinker, cart, Collect{}),
	)}
}
