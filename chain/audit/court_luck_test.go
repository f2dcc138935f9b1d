package audit_test

import (
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/audit"
)

// instantBet takes 1 ether, and pays at once what a draw is worth.
func instantBet(outcomes int, prize func(draw int) chain.Amount) miniature {
	return miniature{bank: 5, routes: []chain.Route{
		when(func(ctx *chain.Context, _ pay) bool { return paysOneEther(ctx) }, func(ctx *chain.Context, _ pay) error {
			return ctx.Transfer(ctx.Sender(), prize(ctx.Random(outcomes)))
		}).Payable(),
	}}
}

func TestGainUnderAWideDrawSaysThatItWasSampled(t *testing.T) {
	t.Parallel()
	h := instantBet(1<<30, func(int) chain.Amount { return chain.Ether(2) }).hear(t)
	h.finds(h.Gain(h.send(pay{}, 1, 0)), "Profit", "lose under none of the thousands of outcomes")
}

func TestUndoingARareLossIsAProfit(t *testing.T) {
	t.Parallel()
	// The house has its edge: it pays a twenty-thousandth more, and wins one bet in ten thousand.
	h := instantBet(10_000, func(draw int) chain.Amount {
		if draw == 777 {
			return chain.Amount{}
		}
		return chain.Ether(1).Add(chain.Gwei(50_000))
	}).hear(t)
	h.finds(h.Gain(audit.CallsOrUndoes(h.tx(pay{}, 1), 0)), "Profit", "it undoes the transaction")
	h.finds(h.Gain(audit.Calls(h.tx(pay{}, 1))), "")
}

func TestStakeThatCanBeUndoneIsNotAtRisk(t *testing.T) {
	t.Parallel()
	// No sample could show that so small a prize is worth a stake that may be lost.
	h := instantBet(1<<30, func(draw int) chain.Amount { return chain.Ether(1).Add(chain.Gwei(1)).Mul(uint64(draw % 2)) }).hear(t)
	h.finds(h.Gain(audit.CallsOrUndoes(h.tx(pay{}, 1), 1)), "Profit", "it undoes the transaction")
}

func TestRefundAfterALostDrawMakesABetSafe(t *testing.T) {
	t.Parallel()
	bet := func(refund chain.Route) audit.Report {
		h := miniature{bank: 5, routes: []chain.Route{refund,
			when(func(ctx *chain.Context, _ pay) bool { return paysOneEther(ctx) }, func(ctx *chain.Context, m pay) error {
				if ctx.Random(2) == 0 {
					return ctx.Transfer(ctx.Sender(), chain.Ether(2))
				}
				return keepDeposit(ctx, m)
			}).Payable(),
		}}.hear(t)
		return h.Gain(h.send(pay{}, 1, 0))
	}
	contains(t, bet(chain.OnMessage(returnDeposit[take])).String(), "Profit: strangers gain 1 ether", "stranger 1 → game: take{}")
	wantKinds(t, bet(chain.OnMessage(noEffect[take])))
}

func TestDrawThatNobodyCouldMakeIsNoBadLuck(t *testing.T) {
	t.Parallel()
	// After a press alice's step that draws is refused, and she gets nothing back.
	m := spoiled(0, 0, when(func(ctx *chain.Context, _ veto) bool { return !isClaimed(ctx) && ctx.Random(6) >= 0 }, noEffect))
	m.honest = append(m.honest, chain.Tx{From: alice, Msg: veto{}})
	h := m.hear(t)
	h.finds(h.Locking(honest, h.send(press{}, 0), honest, honest), "Locked")
}
