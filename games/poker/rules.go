package poker

import (
	"cmp"
	"fmt"
	"slices"
)

// Rules say how many cards each seat gets and which hand wins. The protocol is
// the same for all of them.
type Rules struct {
	// Name becomes part of the program's name.
	Name string
	// HandSize is the number of cards dealt to each seat, from 1 to 26.
	HandSize int
	// Compare returns a positive number if a beats b, a negative one if b
	// beats a, and 0 for a tie. It gets copies of the hands, in the order
	// dealt. It must depend on nothing else, and must not panic: a game that
	// it cannot judge cannot be settled.
	Compare func(a, b []Card) int
}

// HighCard deals one card to each seat, and the higher number wins. So suits
// break ties, and there is always one winner.
func HighCard() Rules {
	return Rules{Name: "high-card", HandSize: 1, Compare: func(a, b []Card) int {
		return cmp.Compare(highest(a), highest(b))
	}}
}

// FiveCard deals five cards to each seat, and the usual ranking decides, from
// a straight flush down to a high card. Ace to five is the lowest straight.
// Suits do not break ties, so a pot may be split.
//
// Given more than five cards, its Compare judges the best five.
func FiveCard() Rules {
	return Rules{Name: "five-card", HandSize: 5, Compare: func(a, b []Card) int {
		return strengthOf(a).compare(strengthOf(b))
	}}
}

func highest(hand []Card) Card {
	if len(hand) == 0 {
		return 0
	}
	return slices.Max(hand)
}

func (r Rules) check() error {
	switch {
	case r.HandSize < 1 || r.HandSize > DeckSize/minSeats:
		return fmt.Errorf("%w: a hand of %d cards, want 1 to %d", ErrBadRules, r.HandSize, DeckSize/minSeats)
	case r.Compare == nil:
		return fmt.Errorf("%w: Compare is nil", ErrBadRules)
	}
	return nil
}

// winners returns the seats with the best hand. There is at least one, even if
// Compare is no proper order.
func (r Rules) winners(hands [][]Card) []int {
	best := []int{0}
	for seat := 1; seat < len(hands); seat++ {
		switch order := r.Compare(slices.Clone(hands[seat]), slices.Clone(hands[best[0]])); {
		case order > 0:
			best = []int{seat}
		case order == 0:
			best = append(best, seat)
		}
	}
	return best
}
