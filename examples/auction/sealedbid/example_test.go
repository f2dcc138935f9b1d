package sealedbid_test

import (
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
)

func Example() {
	c := chain.New()
	seller, alice := c.NewAccount("seller", chain.Ether(1)), c.NewAccount("alice", chain.Ether(10))
	terms := sealedbid.Terms{Deposit: chain.Ether(1), BidBlocks: 20, RevealBlocks: 10}
	auction, err := sealedbid.Deploy(c, seller, terms)
	if err != nil {
		log.Fatal(err)
	}

	salt := sealedbid.NewSalt()
	if err := auction.Bid(alice, chain.Ether(3), salt, terms.Deposit); err != nil {
		log.Fatal(err)
	}
	c.Advance(20)
	fmt.Println(auction.Reveal(alice, chain.Ether(3), salt))
	closed := chain.Events[sealedbid.Closed](c.Advance(10)...)[0]
	fmt.Println(c.Name(closed.Winner), "pays", closed.Price)
	// Output:
	// true <nil>
	// alice pays 3 ether
}
