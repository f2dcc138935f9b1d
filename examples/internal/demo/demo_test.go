package demo_test

import (
	"flag"
	"fmt"
	"io"
	"log"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/games/morra"
	"github.com/gamechain-go/gamechain/games/poker"
	"github.com/gamechain-go/gamechain/games/tictactoe"
	"github.com/gamechain-go/gamechain/internal/pretty"
	"github.com/google/go-cmp/cmp"
)

func ExampleColour_Cards() {
	fmt.Println("hand:\n" + demo.Colour(false).Cards([]poker.Card{35, 52}, "ace high"))
	// Output:
	// hand:
	//     ┌───┐ ┌───┐
	//     │A  │ │10 │  ace high
	//     │  ♠│ │  ♥│
	//     └───┘ └───┘
}

func ExampleBooks() {
	c := chain.New(chain.WithGasPrice(chain.Wei(0)), chain.WithGasSchedule(chain.GasSchedule{Transaction: 1000}))
	alice := c.NewAccount("alice", chain.Ether(10))
	table, err := morra.Deploy(c, alice, morra.Config{})
	if err != nil {
		log.Fatal(err)
	}
	books := demo.OpenBooks(c, alice)
	c.Mint(alice, chain.Ether(5)) // is no win
	if _, err := table.Initialize(alice, chain.Ether(1)); err != nil {
		log.Fatal(err)
	}
	fmt.Println("books:\n" + books.String())
	// Output:
	// books:
	//                    won or lost       gas paid                          balance
	//   alice               -1 ether          1,000                         14 ether
	//   escrow                                                               1 ether
}

func TestGasIsNoLossEvenWhileATimerHoldsIt(t *testing.T) {
	c := chain.New()
	alice := c.NewAccount("alice", chain.Ether(1))
	books := demo.OpenBooks(c, alice)
	table, _ := tictactoe.Deploy(c, alice, tictactoe.DefaultConfig(), tictactoe.Classic())
	game, err := table.StartGame(alice)
	for err == nil && !game.Over {
		c.Advance(11)
		game, err = table.Skip(alice)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, timer := range []string{" timer 20000 gwei", ""} {
		want := fmt.Sprint("won or lost gas paid balance alice 0 ", pretty.Count(c.Supply().Fees.Div(1e9).Uint256().Uint64()), " ", c.Balance(alice), timer)
		if diff := cmp.Diff(want, strings.Join(strings.Fields(books.String()), " ")); diff != "" {
			t.Error(diff)
		}
		c.Advance(20)
	}
}

func TestFlagsMayStandAnywhere(t *testing.T) {
	flags := flag.NewFlagSet("test", flag.ContinueOnError)
	a, b, c := flags.String("a", "", ""), flags.String("b", "", ""), flags.String("c", "", "")
	operands, err := demo.Parse(flags, strings.Fields("-a 1 x -b=2 y z --c 3"), "", io.Discard)
	if diff := cmp.Diff(strings.Fields("x y z 1 2 3"), append(operands, *a, *b, *c)); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestABetWithNoUnitIsInEther(t *testing.T) {
	for text, want := range map[string]string{
		"2": "2 ether", " 0.5 ": "0.5 ether", "3.": "3 ether", "2 ETH": "2 ether", "7 wei": "7 wei", "1e3": "1000 ether",
		"": "it is empty", "1,5": "it has a comma", "1e70": "does not fit", "2 euros": "is not a unit",
	} {
		bet, err := demo.ParseBet(text)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && bet.String() != want {
			t.Errorf("ParseBet(%q) = %v, %v; want %s", text, bet, err, want)
		}
	}
}
