package spectator_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/examples/internal/spectator"
	"github.com/gamechain-go/gamechain/games/poker"
)

// shuffled returns a deck under two layers, and the cards in it.
func shuffled(cipher commutative.Cipher, seed byte) (deck []commutative.Block, cards []poker.Card) {
	for _, i := range rand.New(rand.NewPCG(uint64(seed), 0)).Perm(poker.DeckSize) {
		deck, cards = append(deck, cipher.Encode(i+1)), append(cards, poker.Card(i+1))
	}
	for _, key := range []commutative.Key{{seed, 1}, {seed, 2}} {
		var err error
		if deck, err = cipher.Encrypt(key, deck); err != nil {
			log.Fatal(err)
		}
	}
	return deck, cards
}

func ExampleDeck() {
	deck, cards := shuffled(commutative.RC4(), 1)
	guess, sure := spectator.Deck(deck)
	fmt.Println(sure, slices.Equal(guess, cards))
	// Output: true true
}

func TestEveryCardIsReadUnderRC4(t *testing.T) {
	for seed := range byte(255) {
		deck, want := shuffled(commutative.RC4(), seed)
		got, sure := spectator.Deck(deck)
		if diff := cmp.Diff(want, got); diff != "" || !sure {
			t.Fatalf("seed %d: sure is %t, cards (-want +got):\n%s", seed, sure, diff)
		}
	}
}

func TestGuessesAreChanceUnderRistretto(t *testing.T) {
	const decks = 20
	right := 0
	for seed := range byte(decks) {
		deck, cards := shuffled(commutative.Ristretto(), seed)
		guess, sure := spectator.Deck(deck)
		if sure || !slices.Equal(slices.Sorted(slices.Values(guess)), slices.Sorted(slices.Values(cards))) {
			t.Fatalf("seed %d: got %v, %t; want an unsure guess that names each card once", seed, guess, sure)
		}
		for i := range guess {
			if guess[i] == cards[i] {
				right++
			}
		}
	}
	// Chance gets one card a deck, with a variance of one.
	if right > 2*decks {
		t.Errorf("%d cards right in %d decks", right, decks)
	}
}

func TestATamperedDeckIsNotSure(t *testing.T) {
	deck, _ := shuffled(commutative.RC4(), 1)
	deck[30][0]++
	if _, sure := spectator.Deck(deck); sure {
		t.Error("sure of a deck with a block that is no card")
	}
}

func TestHandsAreKnownFromTheLastShuffleToTheFinish(t *testing.T) {
	deck, cards := shuffled(commutative.RC4(), 2)
	for _, tc := range []struct {
		phase poker.Phase
		deck  []commutative.Block
		want  [][]poker.Card
	}{
		{poker.Shuffling, deck, nil},
		{poker.Dealing, deck, [][]poker.Card{cards[:5], cards[5:10]}},
		{poker.Settling, deck, [][]poker.Card{cards[:5], cards[5:10]}},
		{poker.Finished, nil, nil},
	} {
		got, sure := spectator.Hands(poker.Game{Phase: tc.phase, Seats: 2, HandSize: 5, Deck: tc.deck})
		if diff := cmp.Diff(tc.want, got); diff != "" || sure != (tc.want != nil) {
			t.Errorf("%v: sure is %t, hands (-want +got):\n%s", tc.phase, sure, diff)
		}
	}
}
