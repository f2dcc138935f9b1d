package sealedbid_test

import (
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
)

func BenchmarkAuction(b *testing.B) {
	c := chain.New()
	seller, alice := c.NewAccount("seller", chain.Ether(1)), c.NewAccount("alice", chain.Ether(10))
	auction, err := sealedbid.Deploy(c, seller, terms)
	if err != nil {
		b.Fatal(err)
	}
	opened := c.Snapshot()
	for b.Loop() {
		c.Revert(opened)
		if err := auction.Bid(alice, chain.Ether(3), salt, terms.Deposit); err != nil {
			b.Fatal(err)
		}
		c.Advance(20)
		if _, err := auction.Reveal(alice, chain.Ether(3), salt); err != nil {
			b.Fatal(err)
		}
		c.Advance(10)
	}
}
