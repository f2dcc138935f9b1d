package audit_test

import (
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// In these games the answer or the way out is hard to find, and missing it would be a false alarm.

func TestAnswerMayTakeEveryPlayersVote(t *testing.T) {
	t.Parallel()
	votes := chain.NewMap[chain.Address, bool]("votes")
	mayVote := func(ctx *chain.Context, _ veto) bool {
		return (ctx.Sender() == alice || ctx.Sender() == bob) && !claimant.Get(ctx).IsZero()
	}
	vote := func(ctx *chain.Context, m veto) error {
		if votes.Set(ctx, ctx.Sender(), true); votes.Len(ctx) == 2 {
			return cancelClaim(ctx, m)
		}
		return nil
	}
	miniature{bank: 1, honest: []chain.Tx{alicePresses, {From: bob, Msg: press{}}}, routes: []chain.Route{
		chain.OnMessage(noEffect[press]), when(unclaimed[take], openClaim), onTick(payClaimant), when(mayVote, vote),
	}}.isSound(t)
}

func TestWayOutMayLieBeyondATimerThatRenewsItself(t *testing.T) {
	t.Parallel()
	beat := func(ctx *chain.Context) error {
		return ctx.Send(chain.Message{To: ctx.Self(), Msg: tick{}, Delay: 1, GasLimit: 50_000, ProgramPays: true, Key: "tick"})
	}
	m := escrow(bob, settle{}, onTick(beat),
		chain.OnMessage(func(ctx *chain.Context, _ press) error { return beat(ctx) }),
		when(func(ctx *chain.Context, _ take) bool { return ctx.Height() > 57_600 }, returnDeposit))
	m.honest = append([]chain.Tx{alicePresses}, m.honest...)
	m.isSound(t)
}

// Two players take turns to move one knight, and whoever runs out of time loses.
func TestMoveOutsideTheScriptHasAnswersOutsideIt(t *testing.T) {
	t.Parallel()
	type square struct{ X, Y uint8 }
	type jump struct{ From, To square }
	type board struct {
		Players      [2]chain.Address
		Seated, Turn int
		Knight       square
		Until        uint64
	}
	game := chain.NewVar[board]("board")
	sit := func(ctx *chain.Context, _ pay) error {
		b := game.Get(ctx)
		if b.Seated == 2 || ctx.Value() != chain.Ether(1) || b.Players[0] == ctx.Sender() {
			return errNo
		}
		b.Players[b.Seated] = ctx.Sender()
		game.Set(ctx, board{b.Players, b.Seated + 1, 1, square{3, 3}, ctx.Height() + 1000})
		return nil
	}
	move := func(ctx *chain.Context, m jump) error {
		b := game.Get(ctx)
		dx, dy := int(m.To.X)-int(m.From.X), int(m.To.Y)-int(m.From.Y)
		if b.Seated < 2 || b.Players[b.Turn] != ctx.Sender() || m.From != b.Knight || max(m.To.X, m.To.Y) > 7 || dx*dx+dy*dy != 5 {
			return errNo
		}
		game.Set(ctx, board{b.Players, 2, 1 - b.Turn, m.To, ctx.Height() + 1000})
		return nil
	}
	claim := func(ctx *chain.Context, _ take) error {
		b := game.Get(ctx)
		if b.Seated == 0 || ctx.Height() < b.Until {
			return errNo
		}
		game.Set(ctx, board{})
		return ctx.Transfer(b.Players[1-b.Turn], chain.Ether(uint64(b.Seated)))
	}
	miniature{routes: []chain.Route{chain.OnMessage(sit).Payable(), chain.OnMessage(move), chain.OnMessage(claim)}, honest: []chain.Tx{
		alicePays, {From: bob, Msg: pay{}, Value: chain.Ether(1)},
		{From: bob, Msg: jump{square{3, 3}, square{5, 4}}}, {From: alice, Msg: jump{square{5, 4}, square{6, 6}}},
		{From: bob, Msg: jump{square{6, 6}, square{4, 7}}}, {GasLimit: 1000}, {From: bob, Msg: take{}},
	}}.isSound(t)
}
