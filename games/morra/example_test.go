package morra_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/morra"
)

func Example() {
	c := chain.New(chain.WithGasPrice(chain.Wei(0)))
	alice := c.NewAccount("alice", chain.Ether(10))
	bob := c.NewAccount("bob", chain.Ether(10))
	table, err := morra.Deploy(c, alice, morra.Config{})
	if err != nil {
		log.Fatal(err)
	}

	// Alice shows 3 fingers, and bob guesses 3.
	players := []chain.Address{alice, bob}
	secrets := make([]string, len(players))
	for _, player := range players {
		if _, err := table.Initialize(player, chain.Ether(1)); err != nil {
			log.Fatal(err)
		}
	}
	for i, player := range players {
		if secrets[i], err = morra.NewSecret(3); err != nil {
			log.Fatal(err)
		}
		if _, err := table.CommitMove(player, morra.Commitment(secrets[i])); err != nil {
			log.Fatal(err)
		}
	}
	for i, player := range players {
		if _, err := table.RevealMove(player, secrets[i]); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("alice has", c.Balance(alice), "and bob has", c.Balance(bob))
	// Output: alice has 9 ether and bob has 11 ether
}

func ExampleClient_ClaimTimeout() {
	c := chain.New(chain.WithGasPrice(chain.Wei(0)))
	alice := c.NewAccount("alice", chain.Ether(10))
	bob := c.NewAccount("bob", chain.Ether(10))
	table, err := morra.Deploy(c, alice, morra.Config{Timeout: 20})
	if err != nil {
		log.Fatal(err)
	}

	// Both bet, and only alice commits.
	_, err1 := table.Initialize(alice, chain.Ether(1))
	_, err2 := table.Initialize(bob, chain.Ether(1))
	_, err3 := table.CommitMove(alice, morra.Commitment("3-abc"))
	if err := errors.Join(err1, err2, err3); err != nil {
		log.Fatal(err)
	}

	c.Advance(19)
	fmt.Println(table.ClaimTimeout(alice))
	c.Advance(1)
	fmt.Println(table.ClaimTimeout(alice), c.Balance(alice))
	// Output:
	// morra: the timeout has not passed: 19 of 20 blocks
	// <nil> 11 ether
}

func ExampleCommitment() {
	fmt.Println(morra.Commitment("3-abc"))
	// Output: 0xece458be434fa064057f04ecfadb9e538ca0edd6b3a4fe3184845d7b617e005a
}
