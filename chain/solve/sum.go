package solve

import "math"

// tieMargin is how far apart two expected payoffs may be and still tie, as a
// share of the terms that make them up. It allows for a few dozen roundings, so
// that three thirds tie with one.
const tieMargin = 0x1p-46

// A sum adds up numbers without building up rounding errors, and keeps track of
// their size.
type sum struct {
	high, low float64 // low is what rounding has left out of high
	size      float64 // of all the terms, without their signs
}

func (s sum) value() float64 { return s.high + s.low }

func (s *sum) add(x float64) { s.addSum(sum{high: x, size: math.Abs(x)}) }

// addSum uses Knuth's two-sum.
func (s *sum) addSum(t sum) {
	high := s.high + t.high
	taken := high - s.high
	s.low += (s.high - (high - taken)) + (t.high - taken) + t.low
	s.high, s.size = high, s.size+t.size
}

func (s sum) times(p float64) sum {
	// The conversion keeps the compiler from fusing this product into a later sum.
	return sum{float64(s.high * p), s.low * p, s.size * p}
}

// shortfall returns how much less s is than top, or 0 if the two tie.
func (s sum) shortfall(top sum) float64 {
	if gap := top.value() - s.value(); gap > tieMargin*max(s.size, top.size) {
		return gap
	}
	return 0
}

// firstBest returns the index of the first sum that ties with the largest, and
// the largest.
func firstBest(sums []sum) (first int, top sum) {
	top = sums[0]
	for _, s := range sums[1:] {
		if s.value() > top.value() {
			top = s
		}
	}
	for sums[first].shortfall(top) > 0 {
		first++
	}
	return first, top
}
