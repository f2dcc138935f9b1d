package main

import (
	"math/rand/v2"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/explore"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/games/poker"
)

const (
	gameID       = "audit"
	pokerTimeout = 20
)

var bankroll = chain.Ether(10)

// pokerTable is one game, and the players who may join it.
type pokerTable struct {
	poker.Client
	players []*poker.Player
}

func newPokerTable(cipher commutative.Cipher, names []string) (t pokerTable, err error) {
	c, keys := chain.New(), rand.NewChaCha8([32]byte{})
	host := c.NewAccount("host", chain.Ether(1))
	if t.Client, err = poker.Deploy(c, host, cipher, poker.HighCard()); err != nil {
		return t, err
	}
	if t.players, err = catalog.SeatPoker(t.Client, gameID, cipher, keys, catalog.NewAccounts(c, bankroll, names...)...); err != nil {
		return t, err
	}
	return t, t.Create(host, poker.Create{GameID: gameID, Seats: len(names), Ante: chain.Ether(1), Timeout: pokerTimeout})
}

func (t pokerTable) game(c *chain.Chain) poker.Game {
	return must(chain.Ask[poker.Game](c, t.Address, poker.GetGame{GameID: gameID}))
}

// moves lists the next step of each of the players who has one.
func moves(g poker.Game, players []*poker.Player) (actions []explore.Action) {
	for _, player := range players {
		tx, ok, err := player.Next(g)
		if must(ok, err) {
			actions = append(actions, explore.Send(tx))
		}
	}
	return actions
}

// pokerStaller plays the game in every order, with a long silence at any step.
// From each state it asks what the others can do if one player sends no more.
func pokerStaller(cipher commutative.Cipher, names ...string) func() (explore.Model, error) {
	return func() (explore.Model, error) {
		t, err := newPokerTable(cipher, names)
		model := explore.Model{Start: t.Chain, Actions: func(c *chain.Chain) []explore.Action {
			actions := moves(t.game(c), t.players)
			if c.Height() == 0 {
				actions = append(actions, explore.Wait(pokerTimeout))
			}
			return actions
		}}
		for i := range t.players {
			model.Checks = append(model.Checks, t.canDoWithout(i))
		}
		return model, err
	}
}

func (t pokerTable) canDoWithout(staller int) explore.Check {
	others := slices.Delete(slices.Clone(t.players), staller, staller+1)
	safe := func(c *chain.Chain) bool {
		poorer := slices.ContainsFunc(others, func(p *poker.Player) bool { return c.Balance(p.Account()).Cmp(bankroll) < 0 })
		// After a player's last step there is nothing to stall, and the cards decide.
		return c.Balance(t.Address).IsZero() && (!poorer || t.game(c).Ending == poker.Showdown)
	}
	using := func(c *chain.Chain) []explore.Action {
		g := t.game(c)
		next := explore.Send(chain.Tx{From: others[0].Account(), To: t.Address, Msg: poker.ClaimTimeout{GameID: gameID}})
		if left := g.BlocksLeft(c.Height()); left > 0 {
			next = explore.Wait(left)
		}
		return append(moves(g, others), next)
	}
	name := "if " + t.Chain.Name(t.players[staller].Account()) + " stalls, the others can get the escrow emptied, and end no poorer"
	return explore.Recoverable(name, safe, using, len(others)+2)
}
