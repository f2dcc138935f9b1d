package morra_test

import (
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/games/morra"
)

// Alice is player 1 and bob is player 2. Their moves and their bets differ.
const (
	aliceSecret = "3-abc"
	bobSecret   = "4-xyz"
)

var (
	alice, bob, carl = chain.AddressOf("alice"), chain.AddressOf("bob"), chain.AddressOf("carl")

	aliceBet, bobBet, pot = chain.Ether(1), chain.Ether(2), chain.Ether(3)
	milliether            = chain.Gwei(1_000_000)

	guarded, unguarded = morra.Config{}, morra.Config{Unguarded: true}
)

// The six steps of a round. A transaction's To is filled in when it is sent.
var (
	aliceJoins   = join(alice, aliceBet)
	bobJoins     = join(bob, bobBet)
	aliceCommits = commit(alice, aliceSecret)
	bobCommits   = commit(bob, bobSecret)
	aliceReveals = reveal(alice, aliceSecret)
	bobReveals   = reveal(bob, bobSecret)

	round = steps{aliceJoins, bobJoins, aliceCommits, bobCommits, aliceReveals, bobReveals}
)

type steps = []chain.Tx

func join(from chain.Address, bet chain.Amount) chain.Tx {
	return chain.Tx{From: from, Msg: morra.Initialize{}, Value: bet}
}

func commit(from chain.Address, secret string) chain.Tx {
	return chain.Tx{From: from, Msg: morra.CommitMove{Hash: morra.Commitment(secret)}}
}

func reveal(from chain.Address, secret string) chain.Tx {
	return chain.Tx{From: from, Msg: morra.RevealMove{Secret: secret}}
}

func claim(from chain.Address) chain.Tx { return chain.Tx{From: from, Msg: morra.ClaimTimeout{}} }

// table is a deployment on a chain under test.
type table struct {
	*chaintest.Chain
	t      *testing.T
	client morra.Client
}

func newTable(t *testing.T, cfg morra.Config, opts ...chain.Option) table {
	t.Helper()
	c := chaintest.New(t, opts...)
	for _, name := range []string{"alice", "bob", "carl"} {
		c.Account(name)
	}
	client, err := morra.Deploy(c.Chain, carl, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return table{c, t, client}
}

func (tb table) send(tx chain.Tx) *chaintest.Outcome {
	tx.To = tb.client.Address
	return tb.Try(tx)
}

func (tb table) play(txs ...chain.Tx) {
	tb.t.Helper()
	for _, tx := range txs {
		tb.send(tx).Succeeds()
	}
}

// refuses checks that a transaction fails, and changes nothing but for its fee.
func (tb table) refuses(tx chain.Tx, want error) *chaintest.Outcome {
	tb.t.Helper()
	before := tb.game()
	outcome := tb.send(tx).Fails(want).Moves().Emits()
	tb.Equal(tb.game(), before)
	return outcome
}

// pays checks that an outcome moved these sums from the escrow to alice and
// bob, and left the table as new.
func (tb table) pays(o *chaintest.Outcome, toAlice, toBob chain.Amount) {
	tb.t.Helper()
	o.Succeeds().Moves(chaintest.Gain(alice, toAlice), chaintest.Gain(bob, toBob), chaintest.Loss(tb.client.Address, toAlice.Add(toBob)))
	tb.Answers(tb.client.Address, morra.GetBalance{}, chain.Amount{})
	tb.Equal(tb.game(), morra.Game{Config: tb.game().Config})
}

func (tb table) game() morra.Game { return must(tb.client.Game()) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
