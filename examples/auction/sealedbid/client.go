package sealedbid

import "github.com/gamechain-go/gamechain/chain"

// Client sends typed messages to one auction.
type Client struct {
	Chain   *chain.Chain
	Address chain.Address
}

// Deploy opens an auction.
func Deploy(c *chain.Chain, seller chain.Address, terms Terms) (Client, error) {
	address, err := c.Deploy(seller, Program(), terms)
	return Client{c, address}, err
}

// Bid seals an amount, and sends the seal with the deposit.
func (a Client) Bid(from chain.Address, amount chain.Amount, salt Salt, deposit chain.Amount) error {
	msg := Bid{Seal(a.Address, from, amount, salt)}
	_, err := a.Chain.Send(chain.Tx{From: from, To: a.Address, Msg: msg, Value: deposit})
	return err
}

// Reveal sends the amount that was sealed, and reports whether it now leads.
func (a Client) Reveal(from chain.Address, amount chain.Amount, salt Salt) (bool, error) {
	return chain.Call[bool](a.Chain, chain.Tx{From: from, To: a.Address, Msg: Reveal{salt}, Value: amount})
}

// Auction returns the whole public state.
func (a Client) Auction() (Auction, error) {
	return chain.Ask[Auction](a.Chain, a.Address, GetAuction{})
}
