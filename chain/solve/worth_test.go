package solve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/solve"
)

// savings lets alice put 1 or 2 ether into an account that is not hers.
func savings() solve.Game {
	return solve.Game{Start: newChain(), Players: []chain.Address{alice}, Play: func(r *solve.Round) error {
		saved := chain.Ether(uint64(1 + r.Choose(alice, "1", "2")))
		_, err := r.Chain.Send(chain.Tx{From: alice, To: bob, Value: saved})
		return err
	}}
}

func TestThePayoffIsTheGainInWorth(t *testing.T) {
	g := savings()
	equal(t, "the values by balance", solved(t, g).Values, []float64{-1})
	g.Worth = func(c *chain.Chain, player chain.Address) chain.Amount {
		return c.Balance(player).Add(c.Balance(bob).Mul(3))
	}
	equal(t, "the values by worth", solved(t, g).Values, []float64{4})
}

func TestAFaultyWorthIsAnError(t *testing.T) {
	g := savings()
	g.Worth = func(*chain.Chain, chain.Address) chain.Amount { panic("no token") }
	if _, err := solve.Solve(t.Context(), g); err == nil || !strings.Contains(err.Error(), "Worth panicked") {
		t.Errorf("got %v, want the panic in Worth", err)
	}
	g.Payoff = func(*chain.Chain, chain.Address) float64 { return 0 }
	if _, err := solve.Solve(t.Context(), g); err == nil || !strings.Contains(err.Error(), "both Payoff and Worth") {
		t.Errorf("got %v, want a refusal of both", err)
	}
}

func TestAGameWithNoStakesIsNotCalledAnEquilibrium(t *testing.T) {
	text := solved(t, matrix([][][]float64{{{0, 0}, {0, 0}}})).String()
	if !strings.Contains(text, "nobody gains or loses") || strings.Contains(text, "equilibrium") {
		t.Errorf("the result reads:\n%s", text)
	}
}

func TestProgressCountsUpToAllTheEndings(t *testing.T) {
	var counts []int
	g := scored(1, func(r *solve.Round) []float64 { return []float64{float64(r.Chance(3000) % 2)} })
	solved(t, g, solve.WithProgress(func(endings int) { counts = append(counts, endings) }))
	if len(counts) < 3 || !slices.IsSorted(counts) || counts[len(counts)-1] != 3000 {
		t.Errorf("progress went %v, want it to rise to 3000", counts)
	}
}
