package main

import (
	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
)

// bidder bids a fixed share of what the item is worth to them.
type bidder struct {
	account chain.Address
	percent uint64
}

// bidding sets three bidders against each other.
func bidding() (simulate.Simulation, error) {
	c := chain.New()
	account := func(name string) chain.Address { return c.NewAccount(name, chain.Ether(100)) }
	seller := account("seller")
	bidders := []bidder{{account("eager"), 100}, {account("careful"), 67}, {account("stingy"), 33}}
	auction, err := sealedbid.Deploy(c, seller, terms)
	return simulate.Simulation{
		Name:    "auction",
		Start:   c,
		Players: []chain.Address{seller, bidders[0].account, bidders[1].account, bidders[2].account},
		Play: func(g *simulate.Game) (string, error) {
			return play(g, sealedbid.Client{Chain: g.Chain, Address: auction.Address}, bidders)
		},
	}, err
}

// play runs one auction, and names the winner.
func play(g *simulate.Game, auction sealedbid.Client, bidders []bidder) (string, error) {
	worth, bids := map[chain.Address]chain.Amount{}, map[chain.Address]chain.Amount{}
	for _, b := range bidders {
		worth[b.account] = chain.Gwei(g.Rand.Uint64N(10e9)) // up to 10 ether
		bids[b.account] = worth[b.account].Mul(b.percent).Div(100)
		if err := auction.Bid(b.account, bids[b.account], sealedbid.Salt{}, terms.Deposit); err != nil {
			return "", err
		}
	}
	g.Chain.Advance(uint64(terms.BidBlocks))
	for _, b := range bidders {
		if _, err := auction.Reveal(b.account, bids[b.account], sealedbid.Salt{}); err != nil {
			return "", err
		}
	}
	g.Chain.Advance(uint64(terms.RevealBlocks))
	end, err := auction.Auction()
	// The item is off the chain. Minting its worth puts it in the winner's gain.
	g.Chain.Mint(end.Best.Bidder, worth[end.Best.Bidder])
	return g.Chain.Name(end.Best.Bidder), err
}
