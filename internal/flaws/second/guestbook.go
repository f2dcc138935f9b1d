package second

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Sign writes a line in the inn's book.
type Sign struct{ Line string }

// Guestbook keeps every entry in one stored slice, which each guest pays to read
// whole, so a crowd makes signing too dear for a block. The cure is a map.
func Guestbook(fixed bool) kit.Case {
	type entry struct {
		Guest  chain.Address
		Line   string
		Digest chain.Hash
		Paid   chain.Amount
	}
	c := chain.New()
	innkeeper, dot, ed := c.NewAccount("innkeeper", chain.Ether(1)), c.NewAccount("dot", chain.Ether(1)), c.NewAccount("ed", chain.Ether(1))
	fee := chain.Gwei(50_000)
	book, pages := chain.NewVar[[]entry]("book"), chain.NewMap[int, entry]("pages")
	inn := kit.Deploy(c, innkeeper, "inn",
		chain.OnMessage(func(ctx *chain.Context, m Sign) error {
			if len(m.Line) > 80 {
				return fmt.Errorf("that is %d bytes too long", len(m.Line)-80)
			}
			if err := kit.Costs(ctx, fee); err != nil {
				return err
			}
			e := entry{ctx.Sender(), m.Line, ctx.Keccak256([]byte(m.Line)), ctx.Value()}
			if fixed {
				pages.Set(ctx, pages.Len(ctx), e)
			} else {
				book.Set(ctx, append(book.Get(ctx), e))
			}
			return nil
		}).Payable(),
		kit.FeesTo(innkeeper))
	return kit.Case{Name: "Guestbook", Start: c, Kinds: kit.Shows(fixed, "Growth", "Crash"), Honest: kit.Script(
		kit.Pay(dot, inn, Sign{"Good ale, bad beds."}, fee),
		kit.Wait(9),
		kit.Pay(ed, inn, Sign{"Beware of the cellar."}, fee),
		kit.Say(innkeeper, inn, kit.TakeFees{}),
	)}
}
