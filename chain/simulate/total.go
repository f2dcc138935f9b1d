package simulate

import (
	"cmp"
	"fmt"
	"math/big"
)

// Total is an exact sum over games, of either sign and any size. Totals compare
// with ==, the zero value is 0, and in JSON they are strings of digits.
type Total struct {
	digits string // empty for 0
}

// maxTotalText is above the 171 digits that the squares of 2^53 gains of 256 bits reach.
const maxTotalText = 200

func totalOf(n *big.Int) Total {
	if n.Sign() == 0 {
		return Total{}
	}
	return Total{n.String()}
}

// Big returns the total as a new big.Int.
func (t Total) Big() *big.Int {
	n, _ := new(big.Int).SetString(t.String(), 10)
	return n
}

// Mean returns the total divided by a number of games, or 0 for no games.
func (t Total) Mean(games uint64) float64 {
	if games == 0 {
		return 0
	}
	return ratio(t.Big(), new(big.Int).SetUint64(games))
}

// ratio returns the float nearest to a / b.
func ratio(a, b *big.Int) float64 {
	x, _ := new(big.Rat).SetFrac(a, b).Float64()
	return x
}

func (t Total) compare(other Total) int { return t.Big().Cmp(other.Big()) }

func (t Total) plus(other Total) Total { return totalOf(new(big.Int).Add(t.Big(), other.Big())) }

// Equal reports whether t == other. It lets go-cmp compare totals.
func (t Total) Equal(other Total) bool { return t == other }

// String returns the total in decimal.
func (t Total) String() string { return cmp.Or(t.digits, "0") }

// MarshalText writes the total as String does.
func (t Total) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a decimal integer of at most 200 characters.
func (t *Total) UnmarshalText(text []byte) error {
	if len(text) <= maxTotalText {
		if n, ok := new(big.Int).SetString(string(text), 10); ok {
			*t = totalOf(n)
			return nil
		}
	}
	return fmt.Errorf("simulate: a total is a decimal integer of at most %d characters, and this is %.40q", maxTotalText, text)
}
