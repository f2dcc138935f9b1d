package gamechain_test

import (
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// One move against a bundled game's bot, on a chain that is just a Go value.
func Example() {
	c := chain.New()
	alice := c.NewAccount("alice", chain.Ether(1))
	game, err := tictactoe.Deploy(c, alice, tictactoe.DefaultConfig(), tictactoe.Perfect())
	if err != nil {
		log.Fatal(err)
	}
	if _, err := game.StartGame(alice); err != nil {
		log.Fatal(err)
	}
	g, err := game.Turn(alice, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Board[0] == g.PlayerMark, g.Result)
	// Output: true in progress
}
