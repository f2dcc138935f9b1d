package tictactoe

import "github.com/gamechain-go/gamechain/chain"

// Client sends the game's messages and queries to one deployment.
type Client struct {
	Chain   *chain.Chain
	Address chain.Address
}

// Deploy puts the game on the chain, with from as its first admin.
func Deploy(c *chain.Chain, from chain.Address, cfg Config, bot Bot) (Client, error) {
	address, err := c.Deploy(from, Program(bot), cfg)
	return Client{Chain: c, Address: address}, err
}

// StartGame starts a game, and returns it.
func (g Client) StartGame(from chain.Address) (Game, error) {
	reply, err := chain.Call[GameStarted](g.Chain, g.tx(from, StartGame{}))
	return reply.Game, err
}

// Turn plays a cell, and returns the game after the bot's answer.
func (g Client) Turn(from chain.Address, step uint8) (Game, error) {
	reply, err := chain.Call[MoveMade](g.Chain, g.tx(from, Turn{Step: step}))
	return reply.Game, err
}

// Skip gives up a late turn, and returns the game after the bot's move.
func (g Client) Skip(from chain.Address) (Game, error) {
	reply, err := chain.Call[MoveMade](g.Chain, g.tx(from, Skip{}))
	return reply.Game, err
}

// AddAdmin makes an account an admin.
func (g Client) AddAdmin(from, admin chain.Address) error {
	return g.send(from, AddAdmin{Admin: admin})
}

// RemoveAdmin makes sure that an account is no admin.
func (g Client) RemoveAdmin(from, admin chain.Address) error {
	return g.send(from, RemoveAdmin{Admin: admin})
}

// RemoveGameInstances removes the listed games, the idle ones, or both.
func (g Client) RemoveGameInstances(from chain.Address, which RemoveGameInstances) error {
	return g.send(from, which)
}

// UpdateConfig changes the fields that are not nil.
func (g Client) UpdateConfig(from chain.Address, update UpdateConfig) error {
	return g.send(from, update)
}

// AllowMessages resumes or pauses play.
func (g Client) AllowMessages(from chain.Address, allow bool) error {
	return g.send(from, AllowMessages{Allow: allow})
}

// Game returns a player's game, or nil if there is none.
func (g Client) Game(player chain.Address) (*Game, error) {
	return chain.Ask[*Game](g.Chain, g.Address, GetGame{Player: player})
}

// AllGames returns every game, by address.
func (g Client) AllGames() ([]Entry, error) {
	return chain.Ask[[]Entry](g.Chain, g.Address, GetAllGames{})
}

// Admins returns the admins in the order they were added.
func (g Client) Admins() ([]chain.Address, error) {
	return chain.Ask[[]chain.Address](g.Chain, g.Address, GetAdmins{})
}

// Config returns the config.
func (g Client) Config() (Config, error) { return chain.Ask[Config](g.Chain, g.Address, GetConfig{}) }

// MessagesAllowed returns false during a pause.
func (g Client) MessagesAllowed() (bool, error) {
	return chain.Ask[bool](g.Chain, g.Address, GetMessagesAllowed{})
}

func (g Client) tx(from chain.Address, msg any) chain.Tx {
	return chain.Tx{From: from, To: g.Address, Msg: msg}
}

func (g Client) send(from chain.Address, msg any) error {
	_, err := g.Chain.Send(g.tx(from, msg))
	return err
}
