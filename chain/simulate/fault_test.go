package simulate_test

import (
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
)

func TestTimersThatFailUnnoticedAreCounted(t *testing.T) {
	c := chain.New()
	bomb := chain.NewProgram("bomb",
		chain.OnInit(func(ctx *chain.Context, fuse uint64) error {
			return ctx.Send(chain.Message{To: ctx.Self(), Msg: true, Delay: fuse, GasLimit: 10_000})
		}),
		chain.OnMessage(func(*chain.Context, bool) error { panic("boom") }),
	)
	if _, err := c.Deploy(c.NewAccount("alice", chain.Ether(1)), bomb, uint64(2)); err != nil {
		t.Fatal(err)
	}
	result, err := simulate.Run(t.Context(), simulate.Simulation{Start: c, Play: func(g *simulate.Game) (string, error) {
		g.Chain.Advance(g.Number % 3)
		return "done", nil
	}}, simulate.Options{Games: 30, Workers: 4})
	if err != nil || result.Faults != 10 || !strings.Contains(result.String(), "10 faults") {
		t.Errorf("got %v, and:\n%v", err, result)
	}
}
