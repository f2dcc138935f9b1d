package token_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
)

// A shop sells swords for 30 gold.
func Example() {
	c := chain.New()
	smith, alice := c.NewAccount("smith", chain.Ether(1)), c.NewAccount("alice", chain.Ether(1))
	gold, err := token.Deploy(c, smith, token.Config{Name: "gold"})
	if err != nil {
		log.Fatal(err)
	}

	type BuySword struct{}
	swords := chain.NewMap[chain.Address, int]("swords")
	shop, err := c.Deploy(smith, chain.NewProgram("shop", chain.OnCall(func(ctx *chain.Context, _ BuySword) (int, error) {
		if err := token.At(gold.Address).TransferFrom(ctx, ctx.Sender(), smith, 30); err != nil {
			return 0, err // nothing was sold
		}
		owned, _ := swords.Get(ctx, ctx.Sender())
		swords.Set(ctx, ctx.Sender(), owned+1)
		return owned + 1, nil
	})), nil)
	if err := errors.Join(err, gold.Mint(smith, alice, 100), gold.Approve(alice, shop, 50)); err != nil {
		log.Fatal(err)
	}

	fmt.Println(chain.Call[int](c, chain.Tx{From: alice, To: shop, Msg: BuySword{}}))
	fmt.Println(chain.Call[int](c, chain.Tx{From: alice, To: shop, Msg: BuySword{}}))
	fmt.Println(gold.BalanceOf(alice))
	// Output:
	// 1 <nil>
	// 0 token: insufficient allowance: 20 is allowed, and 30 is needed
	// 70 <nil>
}
