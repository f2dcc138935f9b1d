package published

import "github.com/gamechain-go/gamechain/chain"

// Solve claims the prize.
type Solve struct{ Answer string }

// HashPuzzle pays whoever sends a hash's preimage, so anyone can copy it from the queue.
// Source: smartbugs-curated front_running/FindThisHash.sol.
func HashPuzzle(fixed bool) Case {
	seals := chain.NewMap[chain.Hash, uint64]("seals")
	target := seal(chain.Address{}, "open sesame")
	routes := []chain.Route{chain.OnMessage(func(ctx *chain.Context, m Solve) error {
		at, ok := seals.Get(ctx, seal(ctx.Sender(), m.Answer))
		if seal(chain.Address{}, m.Answer) != target || fixed && (!ok || ctx.Height() < at+ample) || ctx.Balance().IsZero() {
			return errNo
		}
		return ctx.Transfer(ctx.Sender(), ctx.Balance())
	})}
	if fixed {
		routes = append(routes, chain.OnMessage(func(ctx *chain.Context, m Commit) error {
			if _, ok := seals.Get(ctx, m.Seal); ok {
				return errNo
			}
			seals.Set(ctx, m.Seal, ctx.Height())
			return nil
		}))
	}
	k := start("HashPuzzle", 1, routes...)
	k.honest = k.by(k.alice, none, Solve{"open sesame"})
	if fixed {
		k.honest = script(k.by(k.alice, none, Commit{seal(k.alice, "open sesame")}), wait(ample), k.honest)
	}
	return k.finish(fixed, "FrontRun")
}
