package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/games/poker"
)

const (
	pokerTimeout = 120 // blocks
	maxTables    = 1000
)

var errNoTable = errors.New("you have no poker game")

// A pokerRoom holds a deployment for each cipher and rules, and the keys of
// the games created here.
type pokerRoom struct {
	ciphers map[string]pokerCipher
	bots    []chain.Address
	// tables are each player's games, oldest first. Going back to a snapshot
	// takes none away, since a later snapshot may bring it back.
	tables  map[chain.Address][]*pokerTable
	created int
}

type pokerCipher struct {
	commutative.Cipher
	rules map[string]poker.Client
}

// A pokerTable is the off-chain side of one game.
type pokerTable struct {
	client poker.Client
	id     string
	cipher commutative.Cipher
	human  *poker.Player
	bots   []*poker.Player
}

func openPoker(c *chain.Chain, house chain.Address, bots []chain.Address) (room *pokerRoom, err error) {
	room = &pokerRoom{ciphers: map[string]pokerCipher{}, bots: bots, tables: map[chain.Address][]*pokerTable{}}
	for _, cipher := range catalog.PokerCiphers.All() {
		clients := map[string]poker.Client{}
		for _, rules := range catalog.PokerRules.All() {
			if clients[rules.Name], err = poker.Deploy(c, house, cipher, rules); err != nil {
				return nil, err
			}
		}
		room.ciphers[cipher.Name()] = pokerCipher{cipher, clients}
	}
	return room, nil
}

// current returns the latest of a player's games that the chain knows, or nil.
func (room *pokerRoom) current(player chain.Address) (*pokerTable, poker.Game) {
	for _, t := range slices.Backward(room.tables[player]) {
		if game, err := t.client.Game(t.id); err == nil {
			return t, game
		}
	}
	return nil, poker.Game{}
}

func (room *pokerRoom) create(player chain.Address, cipherName, rules, amount string) error {
	cipher, err := choose("cipher", cipherName, room.ciphers)
	if err != nil {
		return err
	}
	client, err := choose("rules", rules, cipher.rules)
	if err != nil {
		return err
	}
	ante, err := parseAmount(amount)
	if err != nil {
		return err
	}
	_, game := room.current(player)
	if _, seated := game.Seat(player); seated && game.Phase != poker.Finished {
		return fmt.Errorf("your stake is still in the game %s", game.GameID)
	}

	// No ID is used twice, even after going back, so no key is either.
	room.created++
	id := fmt.Sprintf("game-%d", room.created)
	seats, err := catalog.SeatPoker(client, id, cipher.Cipher, nil, slices.Concat([]chain.Address{player}, room.bots)...)
	if err != nil {
		return err
	}
	if err := client.Create(player, poker.Create{GameID: id, Seats: len(seats), Ante: ante, Timeout: pokerTimeout}); err != nil {
		return err
	}
	tables := room.tables[player]
	room.tables[player] = append(tables[max(0, len(tables)+1-maxTables):], &pokerTable{client, id, cipher.Cipher, seats[0], seats[1:]})
	return nil
}

// step sends the player's next message, whichever that is.
func (room *pokerRoom) step(player chain.Address) error {
	t, _ := room.current(player)
	if t == nil {
		return errNoTable
	}
	moved, err := t.human.Step(t.client)
	if err == nil && !moved {
		return errors.New("it is not your turn")
	}
	return err
}

func (room *pokerRoom) claim(player chain.Address) error {
	t, _ := room.current(player)
	if t == nil {
		return errNoTable
	}
	return t.client.ClaimTimeout(player, t.id)
}

func (room *pokerRoom) moveBots() {
	for _, name := range players {
		if t, game := room.current(chain.AddressOf(name)); t != nil {
			t.moveBot(game)
		}
	}
}

// moveBot sends one bot's message. The bots let the person join, upload a key
// and settle first, so that each step is theirs to watch.
func (t *pokerTable) moveBot(game poker.Game) {
	seat, seated := game.Seat(t.human.Account())
	if !seated || game.Phase >= poker.Settling || game.Phase == poker.Revealing && game.Keys[seat] == nil {
		return
	}
	c := t.client.Chain
	for _, bot := range t.bots {
		tx, ok, _ := bot.Next(game) // an error means that a stranger took its seat
		if !ok {
			continue
		}
		// A refused message, as at a table that has timed out, would be sent and paid for again and again.
		if _, err := c.Simulate(tx); err == nil {
			_, _ = c.Send(tx) // it does as simulated
			return
		}
	}
}
