package morra

import "github.com/gamechain-go/gamechain/chain"

// Client sends the game's messages and queries to one table.
type Client struct {
	Chain   *chain.Chain
	Address chain.Address
}

// Deploy puts a new table on the chain.
func Deploy(c *chain.Chain, from chain.Address, cfg Config) (Client, error) {
	address, err := c.Deploy(from, Program(), cfg)
	return Client{Chain: c, Address: address}, err
}

// Initialize bets and takes a seat. It returns 1 or 2, or 0 with an error.
func (g Client) Initialize(from chain.Address, bet chain.Amount) (int, error) {
	return chain.Call[int](g.Chain, chain.Tx{From: from, To: g.Address, Msg: Initialize{}, Value: bet})
}

// Join bets and takes a seat, but only if that is the given seat, 1 or 2, and
// any bet already on the table is at least least. It returns the seat, or 0
// with an error.
func (g Client) Join(from chain.Address, seat int, least, bet chain.Amount) (int, error) {
	return chain.Call[int](g.Chain, chain.Tx{From: from, To: g.Address, Msg: Join{Seat: seat, Least: least}, Value: bet})
}

// CommitMove commits to a secret's [Commitment]. It returns true, or false
// with an error.
func (g Client) CommitMove(from chain.Address, hash chain.Hash) (bool, error) {
	return chain.Call[bool](g.Chain, chain.Tx{From: from, To: g.Address, Msg: CommitMove{Hash: hash}})
}

// RevealMove reveals a secret. It returns the move, or -1 with an error.
func (g Client) RevealMove(from chain.Address, secret string) (int, error) {
	move, err := chain.Call[int](g.Chain, chain.Tx{From: from, To: g.Address, Msg: RevealMove{Secret: secret}})
	if err != nil {
		return -1, err
	}
	return move, nil
}

// ClaimTimeout ends a round that has stalled.
func (g Client) ClaimTimeout(from chain.Address) error {
	_, err := g.Chain.Send(chain.Tx{From: from, To: g.Address, Msg: ClaimTimeout{}})
	return err
}

// Balance returns the money in escrow.
func (g Client) Balance() (chain.Amount, error) {
	return chain.Ask[chain.Amount](g.Chain, g.Address, GetBalance{})
}

// PlayerID returns a player's number: 1, 2, or 0 for a stranger.
func (g Client) PlayerID(player chain.Address) (int, error) {
	return chain.Ask[int](g.Chain, g.Address, GetPlayerID{Player: player})
}

// Game returns the whole public state.
func (g Client) Game() (Game, error) { return chain.Ask[Game](g.Chain, g.Address, GetGame{}) }
