package chain

import (
	"fmt"
	"math/bits"

	"github.com/holiman/uint256"
)

// Amount is a sum of money: a 256-bit number of wei. Amounts compare with ==,
// and the zero value is 0.
//
// Arithmetic is checked, as in Solidity 0.8. Overflow, a negative result or
// division by zero panics with an error that wraps [ErrOverflow], which inside
// a handler fails that message.
type Amount struct{ n uint256.Int }

// Wei returns n wei.
func Wei(n uint64) Amount { return Amount{uint256.Int{n}} }

// Gwei returns n × 10^9 wei.
func Gwei(n uint64) Amount { return product(n, 1e9) }

// Ether returns n × 10^18 wei.
func Ether(n uint64) Amount { return product(n, 1e18) }

func product(a, b uint64) Amount {
	hi, lo := bits.Mul64(a, b)
	return Amount{uint256.Int{lo, hi}}
}

// FromUint256 returns n wei. Nil is 0.
func FromUint256(n *uint256.Int) Amount {
	if n == nil {
		return Amount{}
	}
	return Amount{*n}
}

// Uint256 returns a copy of the number of wei.
func (a Amount) Uint256() *uint256.Int { return &a.n }

// Add returns a + b.
func (a Amount) Add(b Amount) (sum Amount) {
	if _, overflow := sum.n.AddOverflow(&a.n, &b.n); overflow {
		panic(fmt.Errorf("%w: %v + %v does not fit in 256 bits", ErrOverflow, a, b))
	}
	return sum
}

// Sub returns a - b.
func (a Amount) Sub(b Amount) (difference Amount) {
	if _, negative := difference.n.SubOverflow(&a.n, &b.n); negative {
		panic(fmt.Errorf("%w: %v - %v is negative", ErrOverflow, a, b))
	}
	return difference
}

// Mul returns a × n.
func (a Amount) Mul(n uint64) Amount {
	result, ok := a.times(n)
	if !ok {
		panic(fmt.Errorf("%w: %v × %d does not fit in 256 bits", ErrOverflow, a, n))
	}
	return result
}

// times is Mul that reports overflow.
func (a Amount) times(n uint64) (result Amount, ok bool) {
	if a.n.IsUint64() {
		return product(a.n[0], n), true
	}
	_, overflow := result.n.MulOverflow(&a.n, &uint256.Int{n})
	return result, !overflow
}

// Div returns a / n, rounded down.
func (a Amount) Div(n uint64) (quotient Amount) {
	if n == 0 {
		panic(fmt.Errorf("%w: %v divided by zero", ErrOverflow, a))
	}
	quotient.n.Div(&a.n, &uint256.Int{n})
	return quotient
}

// MulDiv returns a × b / c, rounded down. The product may take 512 bits.
func (a Amount) MulDiv(b, c Amount) (result Amount) {
	if c.IsZero() {
		panic(fmt.Errorf("%w: %v × %v divided by zero", ErrOverflow, a, b))
	}
	if _, overflow := result.n.MulDivOverflow(&a.n, &b.n, &c.n); overflow {
		panic(fmt.Errorf("%w: %v × %v / %v does not fit in 256 bits", ErrOverflow, a, b, c))
	}
	return result
}

// Cmp returns -1 if a < b, 0 if a == b, and 1 if a > b.
func (a Amount) Cmp(b Amount) int { return a.n.Cmp(&b.n) }

// Equal reports whether a == b. It lets go-cmp compare amounts.
func (a Amount) Equal(b Amount) bool { return a == b }

// IsZero reports whether a is 0.
func (a Amount) IsZero() bool { return a.n.IsZero() }
