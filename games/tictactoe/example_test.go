package tictactoe_test

import (
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

func Example() {
	c := chain.New()
	alice := c.NewAccount("alice", chain.Ether(1))
	table, err := tictactoe.Deploy(c, alice, tictactoe.DefaultConfig(), tictactoe.Perfect())
	if err != nil {
		log.Fatal(err)
	}

	// Alice always takes the first free cell.
	game, err := table.StartGame(alice)
	for err == nil && !game.Over {
		game, err = table.Turn(alice, uint8(slices.Index(game.Board[:], tictactoe.Empty)))
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Result)

	c.Advance(20) // the program's timer removes the game
	fmt.Println(table.Game(alice))
	// Output:
	// bot won
	// <nil> <nil>
}

func ExampleBot() {
	last := tictactoe.Bot{Name: "last", Move: func(b tictactoe.Board, _ tictactoe.Mark) (int, bool) {
		for cell, mark := range slices.Backward(b[:]) {
			if mark == tictactoe.Empty {
				return cell, true
			}
		}
		return 0, false
	}}
	fmt.Println(tictactoe.Program(last).Metadata().Name)
	// Output: tictactoe/last
}

func ExampleClient_Skip() {
	c := chain.New()
	alice := c.NewAccount("alice", chain.Ether(1))
	table, err := tictactoe.Deploy(c, alice, tictactoe.DefaultConfig(), tictactoe.Classic())
	if err != nil {
		log.Fatal(err)
	}
	if _, err := table.StartGame(alice); err != nil {
		log.Fatal(err)
	}

	c.AdvanceTime(time.Minute)
	_, err = table.Turn(alice, 0)
	fmt.Println(err)
	_, err = table.Skip(alice)
	fmt.Println(err)
	// Output:
	// tictactoe: the turn's deadline has passed, so it must be skipped: it was 30s ago
	// <nil>
}

// More idle games than one sweep has gas for are cleared in batches.
func ExampleClient_RemoveGameInstances() {
	c := chain.New()
	admin := c.NewAccount("admin", chain.Ether(1))
	cfg := tictactoe.DefaultConfig()
	table, err := tictactoe.Deploy(c, admin, cfg, tictactoe.Classic())
	if err != nil {
		log.Fatal(err)
	}
	for i := range 6000 {
		if _, err := table.StartGame(c.NewAccount(fmt.Sprint("player", i), chain.Ether(1))); err != nil {
			log.Fatal(err)
		}
	}
	c.AdvanceTime(time.Hour)

	entries, err := table.AllGames() // a query costs no gas
	if err != nil {
		log.Fatal(err)
	}
	var idle []chain.Address
	for _, entry := range entries {
		if c.Now().Sub(entry.Game.LastTime) >= time.Minute {
			idle = append(idle, entry.Player)
		}
	}
	for batch := range slices.Chunk(idle, 2000) {
		if err := table.RemoveGameInstances(admin, tictactoe.RemoveGameInstances{Accounts: batch}); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(table.AllGames())
	// Output: [] <nil>
}
