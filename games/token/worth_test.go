package token_test

import (
	"errors"
	"fmt"
	"log"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
)

func ExampleWorth() {
	c := chain.New()
	smith, alice := c.NewAccount("smith", chain.Ether(1)), c.NewAccount("alice", chain.Ether(1))
	gold, err := token.Deploy(c, smith, token.Config{Name: "gold"})
	if err != nil {
		log.Fatal(err)
	}
	fund := token.Faucet(gold.Address, 500)
	worth := token.Worth(gold.Address, chain.Ether(1).Div(1000))

	if err := fund(c, alice); err != nil {
		log.Fatal(err)
	}
	fmt.Println(worth(c, alice))
	// Output: 1.5 ether
}

func TestWorthAndFaucetRefuseAnAddressWithNoToken(t *testing.T) {
	c := chain.New()
	if err := token.Faucet(alice, 1)(c, bob); !errors.Is(err, chain.ErrNoProgram) {
		t.Errorf("the faucet returned %v, want ErrNoProgram", err)
	}
	defer func() {
		if err, _ := recover().(error); !errors.Is(err, chain.ErrNoProgram) {
			t.Errorf("Worth panicked with %v, want ErrNoProgram", err)
		}
	}()
	token.Worth(alice, chain.Wei(1))(c, bob)
}
