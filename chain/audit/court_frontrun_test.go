package audit_test

import (
	"errors"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

func TestCutMustDoNoWorseThanEitherControlUnderAnyDraw(t *testing.T) {
	t.Parallel()
	// A press costs 1 ether. Alice pays 1 ether and settles, which pays the presser
	// by a draw, and gives her the rest. She gets her ether back if nobody has pressed.
	paid, first := chain.NewVar[bool]("paid"), chain.NewVar[bool]("first")
	game := func(ahead, behind []uint64) miniature {
		return miniature{bank: 2, honest: []chain.Tx{alicePays, {From: alice, Msg: settle{}}}, routes: []chain.Route{
			when(func(ctx *chain.Context, m press) bool { return paysOneEther(ctx) && unclaimed(ctx, m) }, func(ctx *chain.Context, m press) error {
				first.Set(ctx, !paid.Get(ctx))
				return setClaimant(ctx, m)
			}).Payable(),
			when(onlyFrom[pay](alice), func(ctx *chain.Context, _ pay) error { paid.Set(ctx, true); return nil }).Payable(),
			when(onlyFrom[settle](alice), func(ctx *chain.Context, _ settle) error {
				if !isClaimed(ctx) {
					return ctx.Transfer(alice, chain.Ether(1))
				}
				prizes, toAlice := behind, chain.Ether(1)
				if first.Get(ctx) {
					prizes, toAlice = ahead, chain.Amount{}
				}
				prize := prizes[0]
				if len(prizes) > 1 {
					prize = prizes[ctx.Random(len(prizes))]
				}
				return errors.Join(ctx.Transfer(claimant.Get(ctx), chain.Ether(prize)), ctx.Transfer(alice, toAlice))
			}),
		}}
	}
	const found = "FrontRun: stranger 1 sends press just ahead of alice's pay, and so gains 1 ether while alice loses 1 ether"
	for name, tc := range map[string]struct {
		ahead, behind []uint64 // the prize under each draw; the story has the first
		want          string
	}{
		"no draws":                         {[]uint64{2}, []uint64{1}, found},
		"never worse":                      {[]uint64{2, 1, 3}, []uint64{1, 1, 3}, found},
		"may be worse than not at all":     {[]uint64{2, 0}, []uint64{0}, ""},
		"may be worse than second":         {[]uint64{3, 1}, []uint64{2}, ""},
		"second may be better, by a draw":  {[]uint64{2}, []uint64{1, 3}, ""},
		"worse than second under one draw": {[]uint64{2, 2, 2}, []uint64{1, 3, 1}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			h := game(tc.ahead, tc.behind).hear(t)
			h.finds(h.Cutting(0, h.send(press{}, 1)), tc.want)
		})
	}
}

func TestCopyMustBeWhatGains(t *testing.T) {
	t.Parallel()
	riddle := func(accepts func(*chain.Context, say) bool) hearing {
		return miniature{bank: 1, honest: []chain.Tx{aliceSaysTheWord}, routes: []chain.Route{
			when(accepts, func(ctx *chain.Context, _ say) error { return payAll(ctx) }),
		}}.hear(t)
	}
	h := riddle(saysTheWord)
	copies := h.send(say{"mellon"}, 0)
	h.finds(h.Copying(copies, honest), "FrontRun: a stranger gains 1 ether", "what alice sends in say")
	h.finds(h.Copying(honest, copies), "")
	h.finds(h.Copying(copies), "") // Alice has not sent it.
	h = riddle(func(*chain.Context, say) bool { return true })
	h.finds(h.Copying(copies, honest), "")
}
