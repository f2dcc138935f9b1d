package poker_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

// sitDown deploys poker, and makes a player for each name.
func sitDown(rules poker.Rules, names ...string) (poker.Client, []*poker.Player) {
	c := chain.New()
	cipher := commutative.Ristretto()
	table, err := poker.Deploy(c, c.NewAccount("host", chain.Ether(1)), cipher, rules)
	if err != nil {
		log.Fatal(err)
	}
	random := rand.NewChaCha8([32]byte{}) // for a repeatable example; nil means crypto/rand
	var players []*poker.Player
	for _, name := range names {
		p, err := poker.NewPlayer(table, "friday", c.NewAccount(name, chain.Ether(10)), cipher, random)
		if err != nil {
			log.Fatal(err)
		}
		players = append(players, p)
	}
	return table, players
}

func Example() {
	c := chain.New()
	cipher := commutative.Ristretto()
	table, err := poker.Deploy(c, c.NewAccount("host", chain.Ether(1)), cipher, poker.FiveCard())
	if err != nil {
		log.Fatal(err)
	}

	random := rand.NewChaCha8([32]byte{}) // for a repeatable example; nil means crypto/rand
	var players []*poker.Player
	for _, name := range []string{"alice", "bob", "carl"} {
		p, err := poker.NewPlayer(table, "friday", c.NewAccount(name, chain.Ether(10)), cipher, random)
		if err != nil {
			log.Fatal(err)
		}
		players = append(players, p)
	}

	game, err := table.Play(chain.Ether(1), players...)
	if err != nil {
		log.Fatal(err)
	}
	for seat, hand := range game.Cards {
		fmt.Printf("%s: %v, %s, is paid %v\n", c.Name(game.Players[seat]), hand, poker.HandName(hand), game.Payouts[seat])
	}
	// Output:
	// alice: [8♦ 3♦ 7♦ 7♠ 5♥], one pair, sevens, is paid 3 ether
	// bob: [5♠ Q♦ 10♥ 2♥ Q♥], one pair, queens, is paid 6 ether
	// carl: [10♦ 4♣ 3♥ 7♥ 9♠], high card, ten, is paid 3 ether
}

// Bob joins and walks away, so his stake goes to Alice.
func ExampleClient_ClaimTimeout() {
	table, players := sitDown(poker.HighCard(), "alice", "bob")
	alice, bob := players[0], players[1]
	if err := table.Create(alice.Account(), poker.Create{GameID: "friday", Seats: 2, Ante: chain.Ether(1)}); err != nil {
		log.Fatal(err)
	}
	for _, p := range []*poker.Player{alice, bob, alice} { // join, join, shuffle
		if _, err := p.Step(table); err != nil {
			log.Fatal(err)
		}
	}

	table.Chain.Advance(99)
	fmt.Println(table.ClaimTimeout(alice.Account(), "friday"))
	table.Chain.Advance(1)
	fmt.Println(table.ClaimTimeout(alice.Account(), "friday"))

	game, err := table.Game("friday")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Ending, game.AtFault, game.Payouts[0])
	// Output:
	// poker: too early to claim: 1 of 100 blocks are left
	// <nil>
	// stalled [1] 2 ether
}

// The lowest total of three ranks wins.
func ExampleRules() {
	total := func(hand []poker.Card) (sum int) {
		for _, card := range hand {
			sum += card.Rank()
		}
		return sum
	}
	lowball := poker.Rules{
		Name:     "lowball",
		HandSize: 3,
		Compare:  func(a, b []poker.Card) int { return total(b) - total(a) },
	}

	table, players := sitDown(lowball, "alice", "bob")
	game, err := table.Play(chain.Ether(1), players...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Chain.Name(table.Address), game.Cards, game.Winners)
	// Output: poker/ristretto/lowball [[5♦ 8♣ 8♦] [J♦ 6♥ Q♣]] [0]
}

func ExampleHandName() {
	var hand []poker.Card
	for _, text := range []string{"Ks", "2♥", "kd", "2C", "K♣"} {
		card, err := poker.ParseCard(text)
		if err != nil {
			log.Fatal(err)
		}
		hand = append(hand, card)
	}
	fmt.Printf("%v %s\n", hand, poker.HandName(hand))
	// Output: [K♠ 2♥ K♦ 2♣ K♣] full house, kings over twos
}
