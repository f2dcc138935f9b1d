package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/examples/internal/spectator"
	"github.com/gamechain-go/gamechain/games/poker"
)

const (
	seats       = 3
	lastSeat    = seats - 1
	aceOfSpades = poker.Card(52)
	gameID      = "leak"
)

// A result counts how the attacks fared under one cipher.
type result struct {
	cipher string
	games  int // for each attack

	named                  int // cards that the spectator got right
	firstNamed, firstDealt []poker.Card

	aces, passed int // stacked games in which the cheat got the ace, and was not blamed
}

func attack(cipher commutative.Cipher, games int, seed uint64) (result, error) {
	var chachaSeed [32]byte
	binary.LittleEndian.PutUint64(chachaSeed[:], seed)
	random := rand.NewChaCha8(chachaSeed)

	r := result{cipher: cipher.Name(), games: games}
	for range games {
		if err := r.watch(cipher, random); err != nil {
			return result{}, fmt.Errorf("watching under %s: %w", r.cipher, err)
		}
		if err := r.stack(cipher, random); err != nil {
			return result{}, fmt.Errorf("stacking under %s: %w", r.cipher, err)
		}
	}
	return r, nil
}

// watch guesses the cards of an honest game as soon as the deck is shuffled.
func (r *result) watch(cipher commutative.Cipher, random io.Reader) error {
	var named []poker.Card
	end, err := play(cipher, random, func(game poker.Game, _ chain.Tx) {
		if game.Phase == poker.Dealing && named == nil {
			hands, _ := spectator.Hands(game)
			named = slices.Concat(hands...)
		}
	})
	if err != nil {
		return err
	}
	dealt := slices.Concat(end.Cards...)
	for seat, card := range dealt {
		if named[seat] == card {
			r.named++
		}
	}
	if r.firstNamed == nil {
		r.firstNamed, r.firstDealt = named, dealt
	}
	return nil
}

// stack has the last shuffler look for the ace in the deck they are about to
// send, and move it to the place that their own card comes from.
func (r *result) stack(cipher commutative.Cipher, random io.Reader) error {
	end, err := play(cipher, random, func(game poker.Game, tx chain.Tx) {
		if m, ok := tx.Msg.(poker.Shuffle); ok && game.Turn == lastSeat {
			cards, _ := spectator.Deck(m.Deck)
			ace := slices.Index(cards, aceOfSpades)
			m.Deck[lastSeat], m.Deck[ace] = m.Deck[ace], m.Deck[lastSeat]
		}
	})
	if err != nil {
		return err
	}
	if end.Ending == poker.Showdown {
		r.passed++
		if end.Cards[lastSeat][0] == aceOfSpades {
			r.aces++
		}
	}
	return nil
}

// play plays one game on a new chain, and passes each transaction to tamper
// before it is sent.
func play(cipher commutative.Cipher, random io.Reader, tamper func(poker.Game, chain.Tx)) (poker.Game, error) {
	table, players, err := newTable(cipher, random)
	if err != nil {
		return poker.Game{}, err
	}
	// Every phase goes in seat order, so the next seat is always the one to act.
	for turn := 0; ; turn++ {
		game, err := table.Game(gameID)
		if err != nil || game.Phase == poker.Finished {
			return game, err
		}
		tx, _, err := players[turn%seats].Next(game)
		if err != nil {
			return poker.Game{}, err
		}
		tamper(game, tx)
		if _, err := table.Chain.Send(tx); err != nil {
			return poker.Game{}, err
		}
	}
}

func newTable(cipher commutative.Cipher, random io.Reader) (poker.Client, []*poker.Player, error) {
	c := chain.New()
	host := c.NewAccount("host", chain.Ether(1))
	table, err := poker.Deploy(c, host, cipher, poker.HighCard())
	if err != nil {
		return poker.Client{}, nil, err
	}
	players, err := catalog.SeatPoker(table, gameID, cipher, random, catalog.NewAccounts(c, chain.Ether(10), "alice", "bob", "carl")...)
	if err != nil {
		return poker.Client{}, nil, err
	}
	return table, players, table.Create(host, poker.Create{GameID: gameID, Seats: seats, Ante: chain.Ether(1)})
}
