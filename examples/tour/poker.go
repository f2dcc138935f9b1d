package main

import (
	"fmt"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/games/poker"
)

const gameID = "friday"

// deal is a game of poker on the tour.
type deal struct {
	*tour
	table   poker.Client
	players []*poker.Player
	game    poker.Game // as it stands
}

func (t *tour) poker() (err error) {
	t.chapter("Mental poker")
	t.say("High card wins, and there is no dealer. Each player locks the cards with a key")
	t.say("of their own, and the locks come off in any order. Ea(card) is a card under")
	t.say("Alice's key, Eb under Bob's and Ec under Carl's.\n")
	d, cipher := &deal{tour: t}, commutative.Ristretto()
	if d.table, err = poker.Deploy(t.Chain, t.host, cipher, poker.HighCard()); err != nil {
		return err
	}
	t.did("deploys %s", t.Name(d.table.Address))
	accounts := []chain.Address{t.alice, t.bob, t.carl}
	if d.players, err = catalog.SeatPoker(d.table, gameID, cipher, t.dice, accounts...); err != nil {
		return err
	}
	books := demo.OpenBooks(t.Chain, accounts...)

	for i, step := range []struct {
		name string
		play func() error
	}{
		{"Create the game", d.create},
		{"Others join the game", d.join},
		{"Shuffle and encryption", d.shuffle},
		{"Deal cards", d.deal},
		{"Decryption for others", d.decrypt},
		{"All players decrypt for themselves", d.look},
		{"Upload key", d.upload},
		{"Get winner", d.settle},
	} {
		t.say("\n%d. %s", i+1, step.name)
		if err := step.play(); err != nil {
			return fmt.Errorf("poker, step %d: %w", i+1, err)
		}
	}
	t.say("%v", books)
	return nil
}

// each has the seats send their next messages, and calls narrate after each one.
func (d *deal) each(narrate func(seat int), seats ...int) (err error) {
	for _, seat := range seats {
		if _, err = d.players[seat].Step(d.table); err != nil {
			return err
		}
		if d.game, err = d.table.Game(gameID); err != nil {
			return err
		}
		narrate(seat)
	}
	return nil
}

func (d *deal) create() error {
	terms := poker.Create{GameID: gameID, Seats: len(d.players), Ante: chain.Ether(1)}
	if err := d.table.Create(d.alice, terms); err != nil {
		return err
	}
	d.did("creates %q: %d seats, and an ante of %v", gameID, terms.Seats, terms.Ante)
	return d.each(func(int) {
		d.did("joins with the ante and a deposit of %v", d.last.Value.Sub(terms.Ante))
		d.note("whoever cheats or stalls will lose both")
	}, 0)
}

func (d *deal) join() error {
	return d.each(func(seat int) {
		d.did("joins with %v, and commits to a key: %s", d.last.Value, demo.Short(d.game.KeyHashes[seat]))
	}, 1, 2)
}

func (d *deal) shuffle() error {
	return d.each(func(seat int) {
		d.did("locks and shuffles all %d: %s", len(d.game.Deck), locked("abc"[:seat+1]))
		d.note("the deck starts %s %s %s", demo.Short(d.game.Deck[0]), demo.Short(d.game.Deck[1]), demo.Short(d.game.Deck[2]))
	}, 0, 1, 2)
}

func (d *deal) deal() error {
	return d.each(func(seat int) { d.did("takes %s from the top", demo.Short(d.game.Hands[seat][0])) }, 0, 1, 2)
}

func (d *deal) decrypt() error {
	locks := []string{"abc", "abc", "abc"} // on each seat's card
	return d.each(func(seat int) {
		var hands []string
		for owner, player := range d.players {
			if owner != seat {
				locks[owner] = strings.Replace(locks[owner], "abc"[seat:seat+1], "", 1)
			}
			hands = append(hands, d.Name(player.Account())+": "+locked(locks[owner]))
		}
		d.did("takes E%c off the other two cards", "abc"[seat])
		d.note("%s", strings.Join(hands, "  "))
	}, 0, 1, 2)
}

func (d *deal) look() error {
	d.say("  This happens off the chain, so it is free and nobody else sees it.")
	for _, player := range d.players {
		hand, err := player.Hand(d.game)
		if err != nil {
			return err
		}
		d.say("%s", plain.Cards(hand, d.person(player.Account())+" has the "+poker.HandName(hand)))
	}
	return nil
}

func (d *deal) upload() error {
	return d.each(func(seat int) { d.did("publishes the key %s", demo.Short(*d.game.Keys[seat])) }, 0, 1, 2)
}

func (d *deal) settle() error {
	return d.each(func(int) {
		d.did("has the program audit every shuffle and decryption")
		winner := d.game.Winners[0]
		d.say("\nNobody cheated, so the deposits go back. %s's %v wins the %v of antes.\n",
			d.person(d.game.Players[winner]), d.game.Cards[winner][0], d.game.Ante.Mul(uint64(d.game.Seats)))
	}, 0)
}

// locked writes a card under some players' keys, innermost first: "ab" is Eb(Ea(card)).
func locked(keys string) string {
	text := "card"
	for _, key := range keys {
		text = fmt.Sprintf("E%c(%s)", key, text)
	}
	return text
}
