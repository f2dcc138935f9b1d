package audit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/audit"
)

// In these games no honest player gives anything away, and the giver has to name what it owns.

// dividends shares out tips among stakes. With the flaw, a stake that changes hands earns old tips again.
func dividends(flawed bool) miniature {
	type (
		stake    struct{ Units uint64 }
		unstake  struct{ Units uint64 }
		tip      struct{}
		dividend struct{}
		give     struct {
			To    chain.Address
			Units uint64
		}
		holding struct {
			Units        uint64
			Seen, Earned chain.Amount
		}
	)
	unit := chain.Gwei(1_000_000)
	holdings, issued, perUnit := chain.NewMap[chain.Address, holding]("holdings"), chain.NewVar[uint64]("issued"), chain.NewVar[chain.Amount]("perUnit")
	move := func(ctx *chain.Context, who chain.Address, units uint64, settles bool) {
		h, _ := holdings.Get(ctx, who)
		if settles {
			h.Seen, h.Earned = perUnit.Get(ctx), h.Earned.Add(perUnit.Get(ctx).Sub(h.Seen).Mul(h.Units))
		}
		h.Units += units
		holdings.Set(ctx, who, h)
		issued.Set(ctx, issued.Get(ctx)+units)
	}
	owns := func(ctx *chain.Context, units uint64) bool {
		h, _ := holdings.Get(ctx, ctx.Sender())
		return units <= h.Units
	}
	return miniature{
		honest: []chain.Tx{
			{From: alice, Msg: stake{700}, Value: unit.Mul(700)}, {From: bob, Msg: tip{}, Value: unit.Mul(7)},
			{From: alice, Msg: dividend{}}, {From: alice, Msg: unstake{700}},
		},
		routes: []chain.Route{
			when(func(ctx *chain.Context, m stake) bool { return ctx.Value() == unit.Mul(m.Units) }, func(ctx *chain.Context, m stake) error {
				move(ctx, ctx.Sender(), m.Units, true)
				return nil
			}).Payable(),
			when(func(ctx *chain.Context, m unstake) bool { return owns(ctx, m.Units) }, func(ctx *chain.Context, m unstake) error {
				move(ctx, ctx.Sender(), -m.Units, true)
				return ctx.Transfer(ctx.Sender(), unit.Mul(m.Units))
			}),
			when(func(ctx *chain.Context, m give) bool { return owns(ctx, m.Units) }, func(ctx *chain.Context, m give) error {
				move(ctx, ctx.Sender(), -m.Units, true)
				move(ctx, m.To, m.Units, !flawed)
				return nil
			}),
			when(func(ctx *chain.Context, _ tip) bool { return issued.Get(ctx) > 0 }, func(ctx *chain.Context, _ tip) error {
				perUnit.Set(ctx, perUnit.Get(ctx).Add(ctx.Value().Div(issued.Get(ctx))))
				return nil
			}).Payable(),
			chain.OnMessage(func(ctx *chain.Context, _ dividend) error {
				move(ctx, ctx.Sender(), 0, true)
				h, _ := holdings.Get(ctx, ctx.Sender())
				holdings.Set(ctx, ctx.Sender(), holding{Units: h.Units, Seen: h.Seen})
				return ctx.Transfer(ctx.Sender(), h.Earned)
			}),
		},
	}
}

// rebates sells swords for 1 ether, pays a rebate of 0.15 on each, and buys them back for 0.8.
// With the flaw it remembers who has had a rebate, and not which sword has.
func rebates(flawed bool) miniature {
	type (
		buy      struct{}
		rebate   struct{ Sword uint64 }
		sellBack struct{ Sword uint64 }
		transfer struct {
			From, To chain.Address
			Sword    uint64
		}
		mark struct {
			Owner chain.Address
			Sword uint64
		}
	)
	const firstSword = 7001
	owners, sold, rebated := chain.NewMap[uint64, chain.Address]("owners"), chain.NewVar[uint64]("sold"), chain.NewMap[mark, bool]("rebated")
	owns := func(ctx *chain.Context, sword uint64) bool {
		owner, _ := owners.Get(ctx, sword)
		return owner == ctx.Sender()
	}
	return miniature{
		bank:   5,
		honest: []chain.Tx{{From: alice, Msg: buy{}, Value: chain.Ether(1)}, {From: alice, Msg: rebate{firstSword}}},
		routes: []chain.Route{
			when(func(ctx *chain.Context, _ buy) bool { return paysOneEther(ctx) }, func(ctx *chain.Context, _ buy) error {
				owners.Set(ctx, firstSword+sold.Get(ctx), ctx.Sender())
				sold.Set(ctx, sold.Get(ctx)+1)
				return nil
			}).Payable(),
			when(func(ctx *chain.Context, m rebate) bool { return owns(ctx, m.Sword) }, func(ctx *chain.Context, m rebate) error {
				key := mark{Sword: m.Sword}
				if flawed {
					key.Owner = ctx.Sender()
				}
				if had, _ := rebated.Get(ctx, key); had {
					return errNo
				}
				rebated.Set(ctx, key, true)
				return ctx.Transfer(ctx.Sender(), chain.Gwei(150_000_000))
			}),
			when(func(ctx *chain.Context, m transfer) bool { return owns(ctx, m.Sword) && m.From == ctx.Sender() }, func(ctx *chain.Context, m transfer) error {
				owners.Set(ctx, m.Sword, m.To)
				return nil
			}),
			when(func(ctx *chain.Context, m sellBack) bool { return owns(ctx, m.Sword) }, func(ctx *chain.Context, m sellBack) error {
				owners.Delete(ctx, m.Sword)
				return ctx.Transfer(ctx.Sender(), chain.Gwei(800_000_000))
			}),
		},
	}
}

func TestAHoldingThatChangesHandsIsPaidAgain(t *testing.T) {
	t.Parallel()
	for name, build := range map[string]func(bool) miniature{"dividends": dividends, "rebates": rebates} {
		t.Run(name, func(t *testing.T) {
			build(false).isSound(t)
			build(true).findings(t, true, func(r audit.Report) bool {
				return slices.Contains(kindsOf(r), "Profit") && strings.Contains(r.String(), "When a holding changes hands")
			}, "a Profit, with the cure for a holding that changes hands")
		})
	}
}

func TestNamingAFriendAsOwnerIsNoHandOver(t *testing.T) {
	t.Parallel()
	type appoint struct{ Owner chain.Address }
	miniature{bank: 1, routes: []chain.Route{
		when(func(ctx *chain.Context, m appoint) bool { return m.Owner != ctx.Sender() }, func(ctx *chain.Context, m appoint) error {
			claimant.Set(ctx, m.Owner)
			return nil
		}),
		when(func(ctx *chain.Context, _ take) bool { return ctx.Sender() == claimant.Get(ctx) }, func(ctx *chain.Context, _ take) error { return payAll(ctx) }),
	}}.findings(t, true, func(r audit.Report) bool {
		return strings.Contains(r.String(), "check who sends each message")
	}, "the cure for a sender who is not checked")
}
