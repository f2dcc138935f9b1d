package simulate_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
)

func TestAGainIsTheChangeInWorth(t *testing.T) {
	c := chain.New()
	alice, safe := c.NewAccount("alice", chain.Ether(1)), c.NewAccount("safe", chain.Ether(5))
	s := simulate.Simulation{
		Start:   c,
		Players: []chain.Address{alice},
		Play: func(g *simulate.Game) (string, error) {
			g.Chain.Mint(safe, chain.Ether(2))
			return "saved", nil
		},
		Worth: func(c *chain.Chain, player chain.Address) chain.Amount { return c.Balance(player).Add(c.Balance(safe)) },
	}
	for _, reuse := range []bool{false, true} {
		if got := exact(t, s, simulate.Options{Games: 100, Reuse: reuse}).Gained("alice"); got.Min != 2 || got.Max != 2 {
			t.Errorf("with Reuse %v, alice gains from %v to %v ether, want 2", reuse, got.Min, got.Max)
		}
	}

	s.Worth = func(*chain.Chain, chain.Address) chain.Amount { panic("no token") }
	_, err := simulate.Run(t.Context(), s, simulate.Options{First: 7, Games: 100})
	if failure, ok := errors.AsType[*simulate.Failure](err); !ok || failure.Game != 7 || !strings.Contains(err.Error(), "no token") {
		t.Errorf("got %v, want the panic as a failure of game 7", err)
	}
}
