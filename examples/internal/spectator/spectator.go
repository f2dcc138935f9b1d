// Package spectator reads poker cards from public state alone, with no key.
//
// Under RC4 a card's block is its number XORed with a pad that is the same for
// the whole deck, however many layers there are. The number is in the last
// byte, so there are only 256 pads to try, and exactly one of them turns a deck
// into the numbers 1 to 52.
//
// Under a secure cipher, the same method still names a card for every
// block, but is right only by chance.
package spectator

import (
	"cmp"
	"slices"

	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

// last is the index of the byte of a block in which RC4 keeps the card.
const last = len(commutative.Block{}) - 1

// Deck guesses the card under each block of a whole deck, naming each card
// once. The guess is sure if one pad explains every block, as is always so for
// an honest deck under RC4. It returns nil for anything but a whole deck.
func Deck(deck []commutative.Block) (cards []poker.Card, sure bool) {
	if len(deck) != poker.DeckSize {
		return nil, false
	}
	pad := deck[0]
	pad[last] = likeliestPad(deck)

	places := make([]int, len(deck))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int {
		return cmp.Compare(deck[a][last]^pad[last], deck[b][last]^pad[last])
	})

	cards, sure = make([]poker.Card, len(deck)), true
	card := poker.Card(1)
	for _, place := range places {
		cards[place] = card
		want := pad
		want[last] ^= byte(card)
		sure = sure && deck[place] == want
		card++
	}
	return cards, sure
}

// Hands guesses the cards that each seat holds or is about to be dealt. It
// returns nil before the last shuffle, and once the game is finished.
func Hands(game poker.Game) (hands [][]poker.Card, sure bool) {
	cards, sure := Deck(game.Deck)
	if game.Phase < poker.Dealing || cards == nil {
		return nil, false
	}
	return slices.Collect(slices.Chunk(cards[:game.Seats*game.HandSize], game.HandSize)), sure
}

// likeliestPad returns the byte that turns the most blocks' last bytes into
// card numbers.
func likeliestPad(deck []commutative.Block) byte {
	var votes [256]int
	for _, b := range deck {
		for card := byte(1); card <= poker.DeckSize; card++ {
			votes[b[last]^card]++
		}
	}
	return byte(slices.Index(votes[:], slices.Max(votes[:])))
}
