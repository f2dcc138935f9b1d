// Jar is a whole game: the last to bet takes the jar, once nobody has bet for a while.
package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/chain"
)

type bet struct{} // a message is a plain Go struct
type expire struct{}

var quiet uint64 = 1000 // blocks with no bet that end the game

var leader = chain.NewVar[chain.Address]("leader") // a handle; the data lives in the chain

var jar = chain.NewProgram("jar",
	chain.OnMessage(func(ctx *chain.Context, _ bet) error {
		if ctx.Value() != chain.Ether(1) {
			return errors.New("a bet is 1 ether") // an error undoes everything
		}
		leader.Set(ctx, ctx.Sender())
		// The key makes each bet replace the timer of the one before.
		return ctx.Send(chain.Message{To: ctx.Self(), Msg: expire{}, Delay: quiet, GasLimit: 100_000, Key: "expire"})
	}).Payable(),
	chain.OnMessage(func(ctx *chain.Context, _ expire) error {
		return ctx.Transfer(leader.Get(ctx), ctx.Balance())
	}).SelfOnly(),
)

func main() {
	c := chain.New()
	alice, bob := c.NewAccount("alice", chain.Ether(10)), c.NewAccount("bob", chain.Ether(10))
	game, err := c.Deploy(alice, jar, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, player := range []chain.Address{alice, bob} {
		if _, err := c.Send(chain.Tx{From: player, To: game, Msg: bet{}, Value: chain.Ether(1)}); err != nil {
			log.Fatal(err)
		}
	}
	c.Advance(quiet) // the timer runs here
	fmt.Println("bob has", c.Balance(bob))
}
