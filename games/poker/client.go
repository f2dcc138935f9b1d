package poker

import (
	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
)

// Client sends typed messages to one deployment, which holds any number of games.
type Client struct {
	Chain   *chain.Chain
	Address chain.Address
}

// Deploy deploys [Program] and returns a client for it.
func Deploy(c *chain.Chain, from chain.Address, cipher commutative.Cipher, rules Rules) (Client, error) {
	address, err := c.Deploy(from, Program(cipher, rules), nil)
	if err != nil {
		return Client{}, err
	}
	return Client{Chain: c, Address: address}, nil
}

// Create opens a game on the given terms.
func (g Client) Create(from chain.Address, terms Create) error {
	return g.send(from, terms)
}

// Join pays stake and takes the next free seat. See [KeyHash] and [Stake].
func (g Client) Join(from chain.Address, gameID string, keyHash chain.Hash, stake chain.Amount) error {
	_, err := g.Chain.Send(chain.Tx{From: from, To: g.Address, Msg: Join{GameID: gameID, KeyHash: keyHash}, Value: stake})
	return err
}

// Shuffle sends the deck, encrypted and reordered.
func (g Client) Shuffle(from chain.Address, gameID string, deck []commutative.Block) error {
	return g.send(from, Shuffle{GameID: gameID, Deck: deck})
}

// Deal takes the next hand from the top of the deck.
func (g Client) Deal(from chain.Address, gameID string) error {
	return g.send(from, Deal{GameID: gameID})
}

// Decrypt sends every hand, with the sender's layer off all but its own.
func (g Client) Decrypt(from chain.Address, gameID string, hands [][]commutative.Block) error {
	return g.send(from, Decrypt{GameID: gameID, Hands: hands})
}

// UploadKey makes the sender's key public.
func (g Client) UploadKey(from chain.Address, gameID string, key commutative.Key) error {
	return g.send(from, UploadKey{GameID: gameID, Key: key})
}

// Settle audits a game and pays.
func (g Client) Settle(from chain.Address, gameID string) error {
	return g.send(from, Settle{GameID: gameID})
}

// ClaimTimeout ends a game that has timed out, and pays.
func (g Client) ClaimTimeout(from chain.Address, gameID string) error {
	return g.send(from, ClaimTimeout{GameID: gameID})
}

// Game returns the whole public state of a game.
func (g Client) Game(gameID string) (Game, error) {
	return chain.Ask[Game](g.Chain, g.Address, GetGame{GameID: gameID})
}

func (g Client) send(from chain.Address, msg any) error {
	_, err := g.Chain.Send(chain.Tx{From: from, To: g.Address, Msg: msg})
	return err
}
