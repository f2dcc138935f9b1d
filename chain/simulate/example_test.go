package simulate_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/chain/trace"
)

type Guess struct{ Side int }

// dice pays five times the bet for the right side of six.
var dice = chain.NewProgram("dice",
	chain.OnCall(func(ctx *chain.Context, m Guess) (won bool, err error) {
		if ctx.Random(6) != m.Side {
			return false, nil
		}
		return true, ctx.Transfer(ctx.Sender(), ctx.Value().Mul(5))
	}).Payable(),
)

// guessing has alice bet 1 ether on any side.
func guessing(opts ...chain.Option) simulate.Simulation {
	c := chain.New(opts...)
	alice := c.NewAccount("alice", chain.Ether(10))
	house, err := c.Deploy(c.NewAccount("host", chain.Ether(1)), dice, nil)
	if err != nil {
		log.Fatal(err)
	}
	c.Mint(house, chain.Ether(100))
	return simulate.Simulation{
		Name:    "dice",
		Start:   c,
		Players: []chain.Address{alice, house},
		Play: func(g *simulate.Game) (string, error) {
			won, err := chain.Call[bool](g.Chain, chain.Tx{From: alice, To: house, Msg: Guess{g.Rand.IntN(6)}, Value: chain.Ether(1)})
			if won {
				return "won", err
			}
			return "lost", err
		},
	}
}

func Example() {
	result, err := simulate.Run(context.Background(), guessing(), simulate.Options{Seed: 1, Games: 10_000})
	if err != nil {
		log.Fatal(err)
	}
	result.Elapsed = 0 // leaves out the speed, which varies
	fmt.Print(result)
	// Output:
	// dice: 10,000 games, seed 1
	//
	// outcome  games    rate      95% interval
	// lost     8,341  83.41%  82.67% to 84.13%  █████████████████████████
	// won      1,659  16.59%  15.87% to 17.33%  █████
	//
	// per game        mean gain  mean gas
	// alice     -0.170523 ether    22,847
	// dice      +0.170500 ether         0
	// all                          22,847
}

func ExampleMerge() {
	var parts []simulate.Result
	for _, first := range []uint64{5000, 0} { // each could run on a machine of its own
		part, err := simulate.Run(context.Background(), guessing(), simulate.Options{Seed: 1, First: first, Games: 5000})
		if err != nil {
			log.Fatal(err)
		}
		parts = append(parts, part)
	}
	merged, err := simulate.Merge(parts...)
	fmt.Println(merged.Ranges, merged.Outcomes, err)
	// Output:
	// [{0 10000}] map[lost:8341 won:1659] <nil>
}

// Game 17 is played again by itself, with a trace.
func ExampleOptions_watch() {
	_, err := simulate.Run(context.Background(), guessing(), simulate.Options{
		Seed: 1, First: 17, Games: 1,
		Watch: func(c *chain.Chain) { trace.Log(c, os.Stdout) },
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// #2 alice → dice: Guess{Side: 1} with 1 ether (21,668 gas)
	// └─ reply false
}
