package main

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
)

var terms = sealedbid.Terms{Deposit: chain.Ether(1), BidBlocks: 20, RevealBlocks: 10}

// story plays one auction: bob outbids alice, and carol never reveals.
func story(c *chain.Chain) error {
	account := func(name string) chain.Address { return c.NewAccount(name, chain.Ether(100)) }
	seller, alice, bob, carol := account("seller"), account("alice"), account("bob"), account("carol")
	auction, err := sealedbid.Deploy(c, seller, terms)
	if err != nil {
		return err
	}
	// A fixed salt makes the run repeat. A real bidder calls NewSalt.
	salt := sealedbid.Salt{}
	err = errors.Join(
		auction.Bid(alice, chain.Ether(3), salt, terms.Deposit),
		auction.Bid(bob, chain.Ether(5), salt, terms.Deposit),
		auction.Bid(carol, chain.Ether(9), salt, terms.Deposit),
	)
	c.Advance(uint64(terms.BidBlocks))
	_, errAlice := auction.Reveal(alice, chain.Ether(3), salt)
	_, errBob := auction.Reveal(bob, chain.Ether(5), salt)
	c.Advance(uint64(terms.RevealBlocks))
	return errors.Join(err, errAlice, errBob)
}
