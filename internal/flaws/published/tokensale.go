package published

import "github.com/gamechain-go/gamechain/chain"

// BuyChips and SellChips trade chips at 1 ether each.
type (
	BuyChips  struct{ N uint64 }
	SellChips struct{ N uint64 }
)

// TokenSale works out a price in a word that wraps, so a huge order costs nothing.
// Source: smartbugs-curated arithmetic/tokensalechallenge.sol. Amount is checked, so the price is a uint64 of gwei.
func TokenSale(fixed bool) Case {
	chips := chain.NewMap[chain.Address, uint64]("chips")
	price := func(n uint64) chain.Amount {
		if fixed {
			return one.Mul(n)
		}
		return chain.Gwei(n * 1e9)
	}
	k := start("TokenSale", 0,
		chain.OnMessage(func(ctx *chain.Context, m BuyChips) error {
			if m.N == 0 || ctx.Value() != price(m.N) {
				return errNo
			}
			n, _ := chips.Get(ctx, ctx.Sender())
			chips.Set(ctx, ctx.Sender(), n+m.N)
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m SellChips) error {
			n, _ := chips.Get(ctx, ctx.Sender())
			if m.N == 0 || n < m.N {
				return errNo
			}
			chips.Set(ctx, ctx.Sender(), n-m.N)
			return ctx.Transfer(ctx.Sender(), price(m.N))
		}))
	k.honest = script(k.by(k.alice, one, BuyChips{1}), k.by(k.alice, none, SellChips{1}))
	return k.finish(fixed, "Profit")
}
