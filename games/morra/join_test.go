package morra_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/morra"
)

func joinAs(from chain.Address, seat int, least, bet chain.Amount) chain.Tx {
	return chain.Tx{From: from, Msg: morra.Join{Seat: seat, Least: least}, Value: bet}
}

func TestABetOfDustThatLandsFirstCostsAJoinerNothing(t *testing.T) {
	tb := newTable(t, guarded)
	dust, bet := milliether.Add(chain.Wei(1)), chain.Ether(1)
	tb.play(join(carl, dust))
	tb.refuses(joinAs(bob, 1, nothing, bet), morra.ErrWrongSeat)
	tb.refuses(joinAs(bob, 2, bet, bet), morra.ErrFirstBetTooLow)
	tb.send(join(bob, bet)).Replies(2) // Initialize has no such guard
}

func TestJoinStoresWhatInitializeDoes(t *testing.T) {
	for _, cfg := range []morra.Config{guarded, unguarded} {
		initialized, joined := newTable(t, cfg), newTable(t, cfg)
		initialized.play(aliceJoins, bobJoins)
		joined.send(joinAs(alice, 1, chain.Ether(1000), aliceBet)).Replies(1) // an empty table has no bet to compare
		joined.send(joinAs(bob, 2, aliceBet, bobBet)).Replies(2)
		joined.Equal(must(joined.Storage(joined.client.Address)), must(initialized.Storage(initialized.client.Address)))
		joined.play(round[2:5]...)
		joined.pays(joined.send(bobReveals), pot, nothing)
	}
}

func TestRefusalsOfJoin(t *testing.T) {
	for _, test := range []struct {
		name   string
		before steps
		tx     chain.Tx
		want   error
		text   string
	}{
		{"no seat given", nil, joinAs(alice, 0, nothing, aliceBet), morra.ErrBadSeat, "not 0"},
		{"a third seat", round[:2], joinAs(carl, 3, nothing, pot), morra.ErrBadSeat, "not 3"},
		{"a negative seat", nil, joinAs(alice, -1, nothing, aliceBet), morra.ErrBadSeat, "not -1"},
		{"a full table", round[:2], joinAs(carl, 2, nothing, pot), morra.ErrTableFull, ""},
		{"seat 2 at an empty table", nil, joinAs(bob, 2, nothing, bobBet), morra.ErrWrongSeat, "would be player 1, and wants to be player 2"},
		{"seat 1 once it is taken", round[:1], joinAs(bob, 1, nothing, bobBet), morra.ErrWrongSeat, "would be player 2"},
		{"a first bet a wei short", round[:1], joinAs(bob, 2, aliceBet.Add(chain.Wei(1)), bobBet), morra.ErrFirstBetTooLow, "1 ether, the sender wants at least 1.000000000000000001 ether"},
		{"the same player twice", round[:1], joinAs(alice, 2, nothing, aliceBet), morra.ErrAlreadyJoined, ""},
		{"a first bet of just the minimum", nil, joinAs(alice, 1, nothing, milliether), morra.ErrBetTooLow, ""},
		{"a second bet below the first", round[:1], joinAs(bob, 2, nothing, aliceBet.Div(2)), morra.ErrBetTooLow, ""},
	} {
		for _, cfg := range []morra.Config{guarded, unguarded} {
			t.Run(fmt.Sprintf("%s/unguarded=%t", test.name, cfg.Unguarded), func(t *testing.T) {
				tb := newTable(t, cfg)
				tb.play(test.before...)
				if err := tb.refuses(test.tx, test.want).Err; !strings.Contains(err.Error(), test.text) {
					t.Errorf("the error %q lacks %q", err, test.text)
				}
			})
		}
	}
}

func TestClientJoinSendsItsTermsAndItsBet(t *testing.T) {
	tb := newTable(t, guarded)
	tb.Equal(must(tb.client.Join(alice, 1, nothing, aliceBet)), 1)
	if seat, err := tb.client.Join(bob, 2, bobBet, bobBet); seat != 0 || !errors.Is(err, morra.ErrFirstBetTooLow) {
		t.Errorf("got seat %d and %v, want 0 and ErrFirstBetTooLow", seat, err)
	}
	tb.Equal(must(tb.client.Join(bob, 2, aliceBet, bobBet)), 2)
	tb.Equal(must(tb.client.Balance()), pot)
}
