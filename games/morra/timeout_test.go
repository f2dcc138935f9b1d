package morra_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/games/morra"
)

func TestATimeoutPaysWhoeverIsAheadOrElseRefunds(t *testing.T) {
	aliceRefunded, bobRefunded := morra.Refunded{Player: alice, Bet: aliceBet}, morra.Refunded{Player: bob, Bet: bobBet}
	aliceWins, bobWins := morra.Forfeited{Winner: alice, Prize: pot}, morra.Forfeited{Winner: bob, Prize: pot}
	tests := []struct {
		name           string
		before         steps
		toAlice, toBob chain.Amount
		events         []any
	}{
		{"a lone player", round[:1], aliceBet, nothing, []any{aliceRefunded}},
		{"neither committed", round[:2], aliceBet, bobBet, []any{aliceRefunded, bobRefunded}},
		{"player 1 committed", round[:3], pot, nothing, []any{aliceWins}},
		{"player 2 committed", steps{aliceJoins, bobJoins, bobCommits}, nothing, pot, []any{bobWins}},
		{"neither revealed", round[:4], aliceBet, bobBet, []any{aliceRefunded, bobRefunded}},
		{"player 1 revealed", round[:5], pot, nothing, []any{aliceWins}},
		{"player 2 revealed", steps{aliceJoins, bobJoins, aliceCommits, bobCommits, bobReveals}, nothing, pot, []any{bobWins}},
	}
	for _, test := range tests {
		for _, claimant := range []string{"alice", "bob", "carl"} {
			t.Run(test.name+"/"+claimant+" claims", func(t *testing.T) {
				tb := newTable(t, morra.Config{Timeout: 10})
				for _, tx := range test.before { // each one restarts the clock
					tb.Wait(7)
					tb.play(tx)
					tb.Equal(tb.game().Deadline, tb.Height()+10)
				}
				tb.Wait(9)
				tb.refuses(claim(tb.Account(claimant)), morra.ErrTooEarly)
				tb.Wait(1)
				outcome := tb.Do(func() error { return tb.client.ClaimTimeout(tb.Account(claimant)) })
				tb.pays(outcome.Emits(test.events...), test.toAlice, test.toBob)
				tb.play(round...)
			})
		}
	}
}

func TestLateMoveCountsUntilClaimed(t *testing.T) {
	tb := newTable(t, guarded)
	for _, tx := range round[:5] {
		tb.Wait(1000)
		tb.play(tx)
		tb.refuses(claim(carl), morra.ErrTooEarly)
	}
	tb.Wait(1000)
	tb.send(bobReveals).Emits(morra.Won{Winner: alice, Prize: pot, Moves: [2]int{3, 4}})
}

func TestAMoveAfterTheClaimIsAStrangers(t *testing.T) {
	tb := newTable(t, guarded)
	tb.play(round[:5]...)
	tb.Wait(100)
	tb.play(claim(alice))
	tb.refuses(bobReveals, morra.ErrNotPlayer)
}

func TestAClaimOnAnEmptyTableIsRefused(t *testing.T) {
	tb := newTable(t, guarded)
	tb.refuses(claim(alice), morra.ErrEmptyTable)
	tb.play(round...)
	tb.Wait(1000)
	tb.refuses(claim(alice), morra.ErrEmptyTable)
}

func TestUnguardedALoserLocksBothBets(t *testing.T) {
	tb := newTable(t, unguarded)
	tb.play(round[:5]...)
	tb.Wait(10_000_000)
	tb.refuses(claim(alice), morra.ErrNoTimeout)
	tb.Equal(tb.game().Deadline, uint64(0))
	tb.Equal(must(tb.client.Balance()), pot)
}

func TestTheTimeoutIsTheConfigs(t *testing.T) {
	for given, want := range map[uint64]uint64{0: 100, 1: 1, 1_000_000: 1_000_000} {
		tb := newTable(t, morra.Config{Timeout: given})
		tb.Equal(tb.game(), morra.Game{Config: morra.Config{Timeout: want}})
		tb.play(aliceJoins)
		tb.Wait(want - 1)
		tb.refuses(claim(alice), morra.ErrTooEarly)
		tb.Wait(1)
		tb.pays(tb.send(claim(alice)), aliceBet, nothing)
	}
}

func TestAnEarlyClaimSaysHowEarly(t *testing.T) {
	tb := newTable(t, guarded)
	tb.play(aliceJoins)
	tb.Wait(40)
	if err := tb.refuses(claim(alice), morra.ErrTooEarly).Err; !strings.HasSuffix(err.Error(), "40 of 100 blocks") {
		t.Errorf("the error is %q", err)
	}
}

func TestTooLongATimeoutIsRefused(t *testing.T) {
	for _, timeout := range []uint64{1_000_001, math.MaxUint64} {
		c := chaintest.New(t)
		client, err := morra.Deploy(c.Chain, c.Account("alice"), morra.Config{Timeout: timeout})
		if !errors.Is(err, morra.ErrBadConfig) {
			t.Errorf("a timeout of %d: got %v, want ErrBadConfig", timeout, err)
		}
		if _, err := client.Game(); !errors.Is(err, chain.ErrNoProgram) {
			t.Errorf("after the failed deployment: got %v, want ErrNoProgram", err)
		}
	}
}

func TestTheDeadlineDoesNotOverflow(t *testing.T) {
	tb := newTable(t, guarded, chain.WithBlockTime(time.Nanosecond))
	tb.Wait(math.MaxUint64 - 10)
	tb.play(round[:3]...)
	tb.Equal(tb.game().Deadline, uint64(math.MaxUint64))
	tb.refuses(claim(alice), morra.ErrTooEarly)
	tb.Wait(10)
	tb.refuses(claim(alice), morra.ErrTooEarly)
}
