package published

import "github.com/gamechain-go/gamechain/chain"

// Order buys Count items at 1 ether each.
type Order struct{ Count uint8 }

// Process settles the orders once the sale is over.
type Process struct{}

// Akutars lets the owner collect once the orders settled reach the items sold,
// which never happens if one order was for two. Source: post-mortems of April 2022.
func Akutars(fixed bool) Case {
	type tally struct{ Orders, Items, Settled uint32 }
	sale := chain.NewVar[tally]("sale")
	k := start("Akutars", 0,
		chain.OnMessage(func(ctx *chain.Context, m Order) error {
			if ctx.Height() >= 3 || m.Count == 0 || m.Count > 3 || ctx.Value() != one.Mul(uint64(m.Count)) {
				return errNo
			}
			s := sale.Get(ctx)
			sale.Set(ctx, tally{s.Orders + 1, s.Items + uint32(m.Count), 0})
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Process) error {
			if ctx.Height() < 3 {
				return errNo
			}
			s := sale.Get(ctx)
			s.Settled = s.Orders
			sale.Set(ctx, s)
			return nil
		}),
		ownerCollects(func(ctx *chain.Context) bool {
			s := sale.Get(ctx)
			if fixed {
				return s.Settled < s.Orders
			}
			return s.Settled < s.Items
		}))
	k.honest = script(k.by(k.alice, one, Order{1}), wait(2), k.by(k.owner, none, Process{}, Collect{}))
	return k.finish(fixed, "Locked")
}
