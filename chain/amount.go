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
type Amount struct {
	// The limbs of a uint256.Int, lowest first. Go keeps fields in registers,
	// and would keep an array in memory.
	w0, w1, w2, w3 uint64
}

// Wei returns n wei.
func Wei(n uint64) Amount { return Amount{w0: n} }

// Gwei returns n × 10^9 wei.
func Gwei(n uint64) Amount { return product(n, 1e9) }

// Ether returns n × 10^18 wei.
func Ether(n uint64) Amount { return product(n, 1e18) }

func product(a, b uint64) Amount {
	hi, lo := bits.Mul64(a, b)
	return Amount{w0: lo, w1: hi}
}

// FromUint256 returns n wei. Nil is 0.
func FromUint256(n *uint256.Int) Amount {
	if n == nil {
		return Amount{}
	}
	return Amount{n[0], n[1], n[2], n[3]}
}

// Uint256 returns a copy of the number of wei.
func (a Amount) Uint256() *uint256.Int { return &uint256.Int{a.w0, a.w1, a.w2, a.w3} }

// Add returns a + b.
func (a Amount) Add(b Amount) Amount {
	sum, carry := a.plus(b)
	if carry != 0 {
		panic(fmt.Errorf("%w: %v + %v does not fit in 256 bits", ErrOverflow, a, b))
	}
	return sum
}

// Sub returns a - b.
func (a Amount) Sub(b Amount) Amount {
	difference, borrow := a.minus(b)
	if borrow != 0 {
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

// Div returns a / n, rounded down.
func (a Amount) Div(n uint64) Amount {
	if n == 0 {
		panic(fmt.Errorf("%w: %v divided by zero", ErrOverflow, a))
	}
	return FromUint256(new(uint256.Int).Div(a.Uint256(), uint256.NewInt(n)))
}

// MulDiv returns a × b / c, rounded down. The product may take 512 bits.
func (a Amount) MulDiv(b, c Amount) Amount {
	if c.IsZero() {
		panic(fmt.Errorf("%w: %v × %v divided by zero", ErrOverflow, a, b))
	}
	result, overflow := new(uint256.Int).MulDivOverflow(a.Uint256(), b.Uint256(), c.Uint256())
	if overflow {
		panic(fmt.Errorf("%w: %v × %v / %v does not fit in 256 bits", ErrOverflow, a, b, c))
	}
	return FromUint256(result)
}

// Cmp returns -1 if a < b, 0 if a == b, and 1 if a > b.
func (a Amount) Cmp(b Amount) int {
	difference, borrow := a.minus(b)
	switch {
	case borrow != 0:
		return -1
	case difference.IsZero():
		return 0
	}
	return 1
}

// Equal reports whether a == b. It lets go-cmp compare amounts.
func (a Amount) Equal(b Amount) bool { return a == b }

// IsZero reports whether a is 0.
func (a Amount) IsZero() bool { return a.w0|a.w1|a.w2|a.w3 == 0 }

// The ledger's own arithmetic reports overflow and does not panic. Every
// transaction adds and subtracts, so those two stay in registers.

func (a Amount) plus(b Amount) (_ Amount, carry uint64) {
	a.w0, carry = bits.Add64(a.w0, b.w0, 0)
	a.w1, carry = bits.Add64(a.w1, b.w1, carry)
	a.w2, carry = bits.Add64(a.w2, b.w2, carry)
	a.w3, carry = bits.Add64(a.w3, b.w3, carry)
	return a, carry
}

func (a Amount) minus(b Amount) (_ Amount, borrow uint64) {
	a.w0, borrow = bits.Sub64(a.w0, b.w0, 0)
	a.w1, borrow = bits.Sub64(a.w1, b.w1, borrow)
	a.w2, borrow = bits.Sub64(a.w2, b.w2, borrow)
	a.w3, borrow = bits.Sub64(a.w3, b.w3, borrow)
	return a, borrow
}

func (a Amount) less(b Amount) bool {
	_, borrow := a.minus(b)
	return borrow != 0
}

func (a Amount) isUint64() bool { return a.w1|a.w2|a.w3 == 0 }

func (a Amount) times(n uint64) (_ Amount, ok bool) {
	if a.isUint64() {
		return product(a.w0, n), true
	}
	result, overflow := new(uint256.Int).MulOverflow(a.Uint256(), uint256.NewInt(n))
	return FromUint256(result), !overflow
}
