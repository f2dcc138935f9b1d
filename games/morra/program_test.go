package morra_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/games/morra"
	"github.com/google/go-cmp/cmp"
)

var nothing chain.Amount

func TestARoundStepByStep(t *testing.T) {
	tb := newTable(t, guarded)
	escrow := tb.client.Address
	tb.send(aliceJoins).Replies(1).Moves(chaintest.Loss(alice, aliceBet), chaintest.Gain(escrow, aliceBet))
	tb.Wait(1)
	tb.send(bobJoins).Replies(2).Moves(chaintest.Loss(bob, bobBet), chaintest.Gain(escrow, bobBet))
	tb.send(bobCommits).Replies(true).Moves()
	tb.send(aliceCommits).Replies(true).Moves()
	tb.Wait(2)
	tb.send(bobReveals).Replies(4).Moves().Emits()

	tb.Answers(escrow, morra.GetBalance{}, pot)
	for player, id := range map[chain.Address]int{alice: 1, bob: 2, carl: 0} {
		tb.Answers(escrow, morra.GetPlayerID{Player: player}, id)
	}
	tb.Answers(escrow, morra.GetGame{}, morra.Game{
		Config: morra.Config{Timeout: 100},
		Seats: [2]morra.Seat{
			{Player: alice, Bet: aliceBet, Hash: morra.Commitment(aliceSecret), ActedAt: 1},
			{Player: bob, Bet: bobBet, Hash: morra.Commitment(bobSecret), ActedAt: 3, Revealed: true, Move: 4},
		},
		Deadline: 103,
	})

	last := tb.send(aliceReveals).Replies(3).Emits(morra.Won{Winner: alice, Prize: pot, Moves: [2]int{3, 4}})
	tb.pays(last, pot, nothing)
}

func TestPlayerTwoWinsOnlyByAnEqualMove(t *testing.T) {
	tb := newTable(t, guarded)
	tb.play(aliceJoins, bobJoins)
	seated := tb.Snapshot()
	for move := range 6 {
		for guess := range 6 {
			first, second := fmt.Sprint(move, "-a"), fmt.Sprint(guess, "-b")
			reveals := steps{reveal(alice, first), reveal(bob, second)}
			for range 2 { // in either order
				tb.Revert(seated)
				tb.play(commit(alice, first), commit(bob, second), reveals[0])
				if last := tb.send(reveals[1]); move == guess {
					tb.pays(last.Emits(morra.Won{Winner: bob, Prize: pot, Moves: [2]int{move, guess}}), nothing, pot)
				} else {
					tb.pays(last.Emits(morra.Won{Winner: alice, Prize: pot, Moves: [2]int{move, guess}}), pot, nothing)
				}
				slices.Reverse(reveals)
			}
		}
	}
}

func TestAFinishedRoundLeavesOnlyTheConfig(t *testing.T) {
	tb := newTable(t, guarded)
	tb.play(round...)
	tb.Equal(must(tb.Storage(tb.client.Address)), []chain.Slot{{Name: "config", Value: morra.Config{Timeout: 100}}})
	tb.send(join(bob, aliceBet)).Replies(1)
	tb.send(join(alice, aliceBet)).Replies(2)
}

func TestTheLowestBetsAllowed(t *testing.T) {
	tb := newTable(t, guarded)
	lowest := milliether.Add(chain.Wei(1))
	tb.send(join(alice, lowest)).Replies(1)
	tb.send(join(bob, lowest)).Replies(2)
}

func TestAllTheMoneyThereIsCanBeBet(t *testing.T) {
	c := chaintest.New(t, chain.WithGasPrice(nothing))
	all := must(chain.ParseAmount("115792089237316195423570985008687907853269984665640564039457584007913129639935"))
	half := all.Div(2)
	c.NewAccount("alice", half)
	c.NewAccount("bob", all.Sub(half))
	tb := table{c, t, must(morra.Deploy(c.Chain, alice, guarded))}
	tb.play(join(alice, half), join(bob, all.Sub(half)), aliceCommits, bobCommits, aliceReveals)
	tb.pays(tb.send(bobReveals), all, nothing)
}

func TestTheMoveIsTheSecretsFirstByte(t *testing.T) {
	for secret, move := range map[string]int{"35-abc": 3, "0": 0, "5": 5, "2 no dash": 2, "1-密码": 1, "4\x00": 4} {
		tb := newTable(t, guarded)
		tb.play(aliceJoins, bobJoins, commit(alice, secret), bobCommits)
		tb.send(reveal(alice, secret)).Replies(move)
	}
}

func TestRefusals(t *testing.T) {
	committedTo := func(secret string) steps { return steps{aliceJoins, bobJoins, commit(alice, secret), bobCommits} }
	paying := func(tx chain.Tx) chain.Tx { tx.Value = chain.Wei(1); return tx }
	tests := []struct {
		name   string
		before steps
		tx     chain.Tx
		want   error
		text   string
	}{
		{"no bet", nil, join(alice, nothing), morra.ErrBetTooLow, ""},
		{"a first bet of just the minimum", nil, join(alice, milliether), morra.ErrBetTooLow, "0.001 ether, the first bet must exceed 0.001 ether"},
		{"a second bet a wei short", round[:1], join(bob, aliceBet.Sub(chain.Wei(1))), morra.ErrBetTooLow, "0.999999999999999999 ether, the first player bet 1 ether"},
		{"no second bet", round[:1], join(bob, nothing), morra.ErrBetTooLow, "the first player bet 1 ether"},
		{"the same player twice", round[:1], aliceJoins, morra.ErrAlreadyJoined, ""},
		{"a third player", round[:2], join(carl, pot), morra.ErrTableFull, ""},
		{"a seated player at a full table", round[:2], bobJoins, morra.ErrTableFull, ""},

		{"a commitment at an empty table", nil, aliceCommits, morra.ErrNotPlayer, ""},
		{"a commitment with no opponent", round[:1], aliceCommits, morra.ErrNoOpponent, ""},
		{"a stranger's commitment", round[:2], commit(carl, "1-c"), morra.ErrNotPlayer, ""},
		{"the same commitment again", round[:3], aliceCommits, morra.ErrAlreadyCommitted, ""},
		{"a changed commitment", round[:5], commit(bob, "3-late"), morra.ErrAlreadyCommitted, ""},
		{"the zero hash first", round[:2], chain.Tx{From: alice, Msg: morra.CommitMove{}}, morra.ErrZeroHash, ""},
		{"the zero hash second", round[:3], chain.Tx{From: bob, Msg: morra.CommitMove{}}, morra.ErrZeroHash, ""},
		{"a commitment with value", round[:2], paying(aliceCommits), chain.ErrNotPayable, ""},

		{"a reveal with no opponent", round[:1], aliceReveals, morra.ErrNotCommitted, ""},
		{"a reveal before any commitment", round[:2], aliceReveals, morra.ErrNotCommitted, ""},
		{"a reveal before the other's commitment", round[:3], aliceReveals, morra.ErrNotCommitted, ""},
		{"a reveal before one's own commitment", round[:3], bobReveals, morra.ErrNotCommitted, ""},
		{"a stranger's reveal", round[:4], reveal(carl, aliceSecret), morra.ErrNotPlayer, ""},
		{"a second reveal", round[:5], aliceReveals, morra.ErrAlreadyRevealed, ""},
		{"a reveal after the end", round, bobReveals, morra.ErrNotPlayer, ""},
		{"another move", round[:4], reveal(alice, "4-abc"), morra.ErrWrongSecret, ""},
		{"the other's secret", round[:5], reveal(bob, aliceSecret), morra.ErrWrongSecret, ""},
		{"a move of 6", committedTo("6-abc"), reveal(alice, "6-abc"), morra.ErrBadMove, `starts with "6"`},
		{"the byte before 0", committedTo("/-abc"), reveal(alice, "/-abc"), morra.ErrBadMove, ""},
		{"a control character", committedTo("\x1b[2J"), reveal(alice, "\x1b[2J"), morra.ErrBadMove, `starts with "\x1b"`},
		{"an empty secret", committedTo(""), reveal(alice, ""), morra.ErrBadMove, ""},
		{"a reveal with value", round[:4], paying(aliceReveals), chain.ErrNotPayable, ""},

		{"a claim with value", round[:1], paying(claim(alice)), chain.ErrNotPayable, ""},
		{"money alone", nil, chain.Tx{From: alice, Value: aliceBet}, chain.ErrUnknownMessage, ""},
	}
	for _, test := range tests {
		for _, cfg := range []morra.Config{guarded, unguarded} {
			t.Run(fmt.Sprintf("%s/unguarded=%t", test.name, cfg.Unguarded), func(t *testing.T) {
				tb := newTable(t, cfg)
				tb.play(test.before...)
				tb.Wait(1) // so that a refusal which restarted the clock would show
				if err := tb.refuses(test.tx, test.want).Err; !strings.Contains(err.Error(), test.text) {
					t.Errorf("the error %q lacks %q", err, test.text)
				}
			})
		}
	}
}

func TestTheZeroAddressIsAPlayerOnlyOnceSeated(t *testing.T) {
	tb := newTable(t, guarded)
	var zero chain.Address
	tb.Mint(zero, chain.Ether(10))
	tb.Equal(must(tb.client.PlayerID(zero)), 0)
	tb.play(aliceJoins)
	tb.refuses(commit(zero, bobSecret), morra.ErrNotPlayer)
	tb.send(join(zero, bobBet)).Replies(2)
	tb.Equal(must(tb.client.PlayerID(zero)), 2)
}

func TestTablesAreIndependent(t *testing.T) {
	first := newTable(t, guarded)
	second := table{first.Chain, t, must(morra.Deploy(first.Chain.Chain, carl, guarded))}
	first.play(round[:5]...)
	second.play(round...)
	first.pays(first.send(bobReveals), pot, nothing)
	first.Equal(first.Name(first.client.Address), "morra")
}

func TestCommitmentIsSHA256(t *testing.T) {
	want := "0xece458be434fa064057f04ecfadb9e538ca0edd6b3a4fe3184845d7b617e005a"
	if diff := cmp.Diff(want, morra.Commitment("3-abc").String()); diff != "" {
		t.Error(diff)
	}
}

func TestNewSecretIsTheMoveAnd128FreshBits(t *testing.T) {
	for move := range 6 {
		secret, again := must(morra.NewSecret(move)), must(morra.NewSecret(move))
		if !regexp.MustCompile(fmt.Sprintf("^%d-[0-9a-f]{32}$", move)).MatchString(secret) || secret == again {
			t.Errorf("NewSecret(%d) gave %q and %q", move, secret, again)
		}
	}
	for _, move := range []int{-1, 6, 35} {
		if secret, err := morra.NewSecret(move); secret != "" || !errors.Is(err, morra.ErrBadMove) {
			t.Errorf("NewSecret(%d) = %q, %v; want ErrBadMove", move, secret, err)
		}
	}
}
