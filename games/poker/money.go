package poker

import (
	"cmp"
	"slices"

	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/chain"
)

// Stake returns what [Join] must carry: the ante plus a deposit of
// seats × (seats-2) antes. 0 seats means 3.
//
// That is (seats-1)² antes, so one lost stake pays each other seat the seats-1
// antes that it would have gained by winning.
//
// Like all arithmetic on amounts it panics with [chain.ErrOverflow] if the
// result does not fit, which cannot happen for terms that [Create] accepts.
func Stake(seats int, ante chain.Amount) chain.Amount {
	others := uint64(max(cmp.Or(seats, defaultSeats), minSeats) - 1)
	return ante.Mul(others).Mul(others)
}

// maxAnte returns the highest ante for which all the stakes fit in an Amount.
func maxAnte(seats int) chain.Amount {
	most := chain.FromUint256(new(uint256.Int).SetAllOne())
	return most.MulDiv(chain.Wei(1), Stake(seats, chain.Wei(1)).Mul(uint64(seats)))
}

// payouts divides the stakes of a game with a result among its seats.
func payouts(g *Game) []chain.Amount {
	stake := Stake(g.Seats, g.Ante)
	paid := slices.Repeat([]chain.Amount{stake}, len(g.Players))
	switch {
	case len(g.Winners) > 0:
		for seat := range paid {
			paid[seat] = stake.Sub(g.Ante)
		}
		split(paid, g.Ante.Mul(uint64(len(paid))), g.Winners)
	case len(g.AtFault) < len(paid):
		var others []int
		for seat := range paid {
			if slices.Contains(g.AtFault, seat) {
				paid[seat] = chain.Amount{}
			} else {
				others = append(others, seat)
			}
		}
		split(paid, stake.Mul(uint64(len(g.AtFault))), others)
	}
	return paid
}

// split adds an even share of pot to each of seats, and the odd wei to the first.
func split(paid []chain.Amount, pot chain.Amount, seats []int) {
	share := pot.Div(uint64(len(seats)))
	for _, seat := range seats {
		paid[seat] = paid[seat].Add(share)
		pot = pot.Sub(share)
	}
	paid[seats[0]] = paid[seats[0]].Add(pot)
}
