package audit_test

import (
	"fmt"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

func TestCrowdVariesWhatTheGameTakesOnlyOnce(t *testing.T) {
	t.Parallel()
	type enrol struct {
		Team, Number uint64
		Name         string
	}
	taken := chain.NewMap[string, bool]("taken")
	for name, unique := range map[string]func(*chain.Context, enrol) any{
		"a name":    func(_ *chain.Context, m enrol) any { return m.Name },
		"a number":  func(_ *chain.Context, m enrol) any { return m.Number },
		"a payment": func(ctx *chain.Context, _ enrol) any { return ctx.Value() },
	} {
		t.Run(name, func(t *testing.T) {
			// A member presses first, and all but the one value must be as in the script.
			first := enrol{7, 8, ""}
			h := miniature{honest: []chain.Tx{alicePresses, {From: alice, Msg: first, Value: chain.Ether(1)}, {From: alice, Msg: settle{}}}, routes: []chain.Route{
				chain.OnMessage(setClaimant[press]),
				chain.OnMessage(func(ctx *chain.Context, m enrol) error {
					key := fmt.Sprint(unique(ctx, m))
					changed := bit(m.Team != first.Team) + bit(m.Number != first.Number) + bit(m.Name != first.Name) + bit(ctx.Value() != chain.Ether(1))
					if _, again := taken.Get(ctx, key); again || changed > 1 || claimant.Get(ctx) != ctx.Sender() {
						return errNo
					}
					taken.Set(ctx, key, true)
					return nil
				}).Payable(),
				when(onlyFrom[settle](alice), func(ctx *chain.Context, _ settle) error {
					ctx.UseGas(1_000_000 * chain.Gas(taken.Len(ctx)))
					return nil
				}),
			}}.hear(t)
			h.finds(h.Crowding(0), "Growth: after a crowd of 16 has sent enrol, alice's settle needs more than Ethereum's limit",
				"1. a crowd of 16 new accounts each send enrol to game, starting with crowd 1 → game: press", "2. alice → game: press", "4. alice → game: settle")
		})
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
