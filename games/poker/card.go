package poker

import (
	"fmt"
	"slices"
	"strings"
)

// DeckSize is the number of cards in the deck.
const DeckSize = 52

// A Card is a number from 1 to 52, ordered by rank and then by suit: 1 is 2♦,
// 2 is 2♣, and 52 is A♠.
type Card uint8

var (
	rankSymbols = []string{"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"}
	suitSymbols = []string{"♦", "♣", "♥", "♠"}

	// respell turns the other ways to write an upper-case card into the one
	// that String uses. Phones add a variation selector after a suit.
	respell = strings.NewReplacer(
		"T", "10",
		"D", "♦", "C", "♣", "H", "♥", "S", "♠",
		"♢", "♦", "♧", "♣", "♡", "♥", "♤", "♠",
		"\ufe0e", "", "\ufe0f", "",
	)
)

// ParseCard reads a rank (2 to 10, T, J, Q, K or A) followed by a suit (d, c, h,
// s or its symbol), in any letter case: "As", "10♥", "tD". Spaces around it are
// fine. Anything else is [ErrBadCard].
func ParseCard(s string) (Card, error) {
	text := respell.Replace(strings.ToUpper(strings.TrimSpace(s)))
	for suit, symbol := range suitSymbols {
		before, found := strings.CutSuffix(text, symbol)
		if !found {
			continue
		}
		rank := slices.Index(rankSymbols, before)
		if rank < 0 {
			return 0, fmt.Errorf("%w: the rank of %.20q is not 2 to 10, J, Q, K or A", ErrBadCard, s)
		}
		return Card(rank*len(suitSymbols) + suit + 1), nil
	}
	return 0, fmt.Errorf("%w: %.20q does not end in a suit: d, c, h, s, ♦, ♣, ♥ or ♠", ErrBadCard, s)
}

// Rank returns 0 for a two, and so on up to 12 for an ace.
func (c Card) Rank() int { return (int(c) - 1) / len(suitSymbols) }

// Suit returns 0 for ♦, 1 for ♣, 2 for ♥ and 3 for ♠.
func (c Card) Suit() int { return (int(c) - 1) % len(suitSymbols) }

func (c Card) valid() bool { return c >= 1 && c <= DeckSize }

// String returns the rank and the suit's symbol, as in "10♥", or "Card(0)" for
// a number that is no card.
func (c Card) String() string {
	if !c.valid() {
		return fmt.Sprintf("Card(%d)", uint8(c))
	}
	return rankSymbols[c.Rank()] + suitSymbols[c.Suit()]
}

// MarshalText returns what String does, or [ErrBadCard] for a number that is no
// card.
func (c Card) MarshalText() ([]byte, error) {
	if !c.valid() {
		return nil, fmt.Errorf("%w: %d is not from 1 to %d", ErrBadCard, uint8(c), DeckSize)
	}
	return []byte(c.String()), nil
}

// UnmarshalText reads what [ParseCard] does.
func (c *Card) UnmarshalText(text []byte) error {
	card, err := ParseCard(string(text))
	if err != nil {
		return err
	}
	*c = card
	return nil
}
