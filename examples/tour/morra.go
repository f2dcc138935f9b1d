package main

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/games/morra"
)

func (t *tour) morra() error {
	t.chapter("Morra")
	t.say("Alice shows 0 to 5 fingers, and Bob wins both bets if he guesses how many.")
	t.say("Everything on a chain is public, so each first commits to a hidden move.\n")
	table, err := morra.Deploy(t.Chain, t.host, morra.Config{})
	if err != nil {
		return err
	}
	t.did("deploys %s", t.Name(table.Address))
	players := []chain.Address{t.alice, t.bob}
	books := demo.OpenBooks(t.Chain, players...)

	t.say("\nBet. The program holds the money in escrow.")
	for _, player := range players {
		id, err := table.Initialize(player, chain.Ether(1))
		if err != nil {
			return err
		}
		t.did("bets %v, and is player %d", t.last.Value, id)
	}

	t.say("\nCommit. Each sends the SHA-256 of a secret that starts with the move.")
	secrets := []string{t.dice.Secret(catalog.MorraMove(t.dice.Rand)), t.dice.Secret(catalog.MorraMove(t.dice.Rand))}
	for i, player := range players {
		if player == t.bob {
			if err := t.copyCommitment(table, morra.Commitment(secrets[0])); err != nil {
				return err
			}
		}
		hash := morra.Commitment(secrets[i])
		if _, err := table.CommitMove(player, hash); err != nil {
			return err
		}
		t.did("commits to %s", demo.Short(hash))
	}

	t.say("\nReveal. The program checks each secret against its hash, and pays.")
	for i, player := range players {
		if _, err := table.RevealMove(player, secrets[i]); err != nil {
			return err
		}
		t.did("reveals %q", secrets[i])
	}
	won := chain.Events[morra.Won](t.last)[0]
	t.say("\nAlice showed %d and Bob guessed %d, so %s wins the %v.\n", won.Moves[0], won.Moves[1], t.person(won.Winner), won.Prize)
	t.say("%v", books)
	return nil
}

// copyCommitment has Bob try the cheat that always wins under the original rules.
func (t *tour) copyCommitment(table morra.Client, hash chain.Hash) error {
	_, err := table.CommitMove(t.bob, hash)
	if !errors.Is(err, morra.ErrCopiedCommitment) {
		return errors.Join(errors.New("a copied commitment was not refused as one"), err)
	}
	t.did("tries to copy %s, which would be a sure win", demo.Short(hash))
	t.note("refused: %v", err)
	return nil
}
