package published

import "github.com/gamechain-go/gamechain/chain"

type guess struct {
	Player  chain.Address
	N, Hash uint8
	Block   uint64
}

// Settle pays a guess that was right.
type Settle struct{}

// StaleHash settles a guess against a block hash, which reads as zero after 256 blocks.
// Source: smartbugs-curated bad_randomness/old_blockhash.sol. A timer's draw stands in for the hash.
func StaleHash(fixed bool) Case {
	bet := chain.NewVar[guess]("bet")
	k := start("StaleHash", 1,
		chain.OnMessage(func(ctx *chain.Context, m Play) error {
			if !bet.Get(ctx).Player.IsZero() || ctx.Value() != one || ctx.Balance().Cmp(two) < 0 {
				return errNo
			}
			bet.Set(ctx, guess{Player: ctx.Sender(), N: m.N, Block: ctx.Height() + 1})
			return timer(ctx, Timeout{}, 1, "")
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Timeout) error {
			g := bet.Get(ctx)
			g.Hash = uint8(ctx.Random(3))
			bet.Set(ctx, g)
			return nil
		}).SelfOnly(),
		chain.OnMessage(func(ctx *chain.Context, _ Settle) error {
			g := bet.Get(ctx)
			if g.Player.IsZero() || ctx.Height() < g.Block {
				return errNo
			}
			bet.Set(ctx, guess{})
			stale := ctx.Height() > g.Block+256
			if stale {
				g.Hash = 0
			}
			if g.N != g.Hash || stale && fixed {
				return nil
			}
			return ctx.Transfer(g.Player, two)
		}),
		ownerCollects(func(ctx *chain.Context) bool { return !bet.Get(ctx).Player.IsZero() }))
	k.honest = script(k.by(k.alice, one, Play{200}), wait(1), k.by(k.alice, none, Settle{}))
	return k.finish(fixed, "Profit")
}
