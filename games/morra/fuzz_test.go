package morra_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/morra"
)

// A script is a list of three-byte actions: one of these, a sender and an argument.
const (
	actJoin = iota
	actCommit
	actCommitRaw
	actReveal
	actClaim
	actWait
	actJoinOnTerms
	actions
)

func FuzzMessages(f *testing.F) {
	seated := []byte{actJoin, 0, 2, actJoin, 1, 3}
	script := func(rest ...byte) []byte { return append(seated[:6:6], rest...) }
	for _, unguarded := range []bool{false, true} {
		f.Add(unguarded, "-abc", script(actCommit, 0, 3, actCommit, 1, 4, actReveal, 0, 3, actReveal, 1, 4, actJoin, 2, 9))
		f.Add(unguarded, "-abc", script(actCommit, 0, 3, actCommit, 1, 3, actReveal, 0, 3, actReveal, 1, 3))
		f.Add(unguarded, "\x80", script(actCommit, 0, 1, actCommit, 1, 2, actReveal, 1, 2, actWait, 0, 10, actClaim, 2, 0))
		f.Add(unguarded, "", script(actCommitRaw, 0, 0, actCommit, 1, 7, actClaim, 1, 0, actWait, 0, 10, actClaim, 1, 0))
		f.Add(unguarded, "", []byte{actJoin, 0, 1, actJoin, 0, 2, actJoin, 0, 2, actWait, 0, 99, actClaim, 1, 0, actClaim, 1, 0})
		f.Add(unguarded, "", []byte{actJoinOnTerms, 0, 42, actJoinOnTerms, 0, 41, actJoinOnTerms, 1, 254, actJoinOnTerms, 1, 42})
	}
	f.Fuzz(func(t *testing.T, unguarded bool, password string, script []byte) {
		tb := newTable(t, morra.Config{Timeout: 10, Unguarded: unguarded})
		for script = script[:min(len(script), 300)]; len(script) >= 3; script = script[3:] {
			from, arg := []chain.Address{alice, bob, carl}[script[1]%3], script[2]
			secret := fmt.Sprint(arg%8) + password
			switch script[0] % actions {
			case actJoin:
				tb.sendAnything(join(from, milliether.Mul(uint64(arg))))
			case actJoinOnTerms:
				tb.sendAnything(joinAs(from, int(arg%4), milliether.Mul(uint64(arg/8)), milliether.Mul(uint64(arg/4))))
			case actCommit:
				tb.sendAnything(commit(from, secret))
			case actCommitRaw:
				tb.sendAnything(chain.Tx{From: from, Msg: morra.CommitMove{Hash: chain.Hash{arg}}})
			case actReveal:
				tb.sendAnything(reveal(from, secret))
			case actClaim:
				tb.sendAnything(claim(from))
			case actWait:
				tb.Wait(uint64(arg))
			}
		}
		if !unguarded && tb.game().Seats[0].Taken() { // no money can be locked in
			tb.Wait(10)
			tb.play(claim(carl))
			tb.Equal(tb.Balance(tb.client.Address), nothing)
		}
	})
}

// sendAnything sends a transaction that may be refused, and checks what must always hold.
func (tb table) sendAnything(tx chain.Tx) {
	tb.t.Helper()
	before := tb.game()
	if outcome := tb.send(tx); errors.Is(outcome.Err, chain.ErrPanic) {
		tb.t.Fatalf("%+v", outcome.Err)
	} else if outcome.Err != nil {
		outcome.Fails(outcome.Err).Moves()
		tb.Equal(tb.game(), before)
	}
	seats, supply := tb.game().Seats, tb.Supply()
	tb.Equal(must(tb.client.Balance()), seats[0].Bet.Add(seats[1].Bet))
	tb.Equal(supply.Accounts.Add(supply.Fees).Add(supply.Held), supply.Minted)
}
