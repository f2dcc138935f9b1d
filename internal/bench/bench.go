// Package bench holds the programs and helpers that the benchmarks share. Its
// own benchmarks measure large states; the headline ones are in the module's root.
package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// Rich is more than any benchmark can spend.
var Rich = chain.Ether(1e15)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ReportRatio times top and bottom by turns, each turn making the given number
// of calls, so that a change in the machine's load affects both alike. It
// reports top's time for one call, and the ratio of the two times.
func ReportRatio(b *testing.B, unit string, calls int, top, bottom func()) (ratio float64) {
	var times [2]time.Duration
	for b.Loop() {
		for side, f := range []func(){top, bottom} {
			began := time.Now()
			for range calls {
				f()
			}
			times[side] += time.Since(began)
		}
	}
	b.ReportMetric(float64(times[0])/float64(b.N*calls), "ns/op")
	ratio = float64(times[0]) / float64(times[1])
	b.ReportMetric(ratio, unit)
	return ratio
}

// Move makes a player's next move: it starts a game, or takes the first free cell.
func Move(game tictactoe.Client, player chain.Address, g *tictactoe.Game) {
	if g.Over || g.PlayerMark == tictactoe.Empty {
		*g = must(game.StartGame(player))
	} else {
		*g = must(game.Turn(player, uint8(slices.Index(g.Board[:], tictactoe.Empty))))
	}
}

// PlayTicTacToe plays one game to its end.
func PlayTicTacToe(game tictactoe.Client, player chain.Address) {
	var g tictactoe.Game
	for !g.Over {
		Move(game, player, &g)
	}
}

// DeployTicTacToe deploys the game, with its classic bot, on a new chain.
func DeployTicTacToe() (game tictactoe.Client, admin chain.Address) {
	c := chain.New()
	admin = c.NewAccount("admin", Rich)
	return must(tictactoe.Deploy(c, admin, tictactoe.DefaultConfig(), tictactoe.Classic())), admin
}

// The messages of the tiny program.
type (
	// Ping does nothing.
	Ping struct{}
	// Arm sets a timer for the sender, which is due within 256 blocks.
	Arm struct{}
	// Store adds to the sender's entry in a map.
	Store struct{ Value uint64 }
	// Relay invokes a program with a Ping.
	Relay struct{ To chain.Address }
	// Count asks for the number of entries.
	Count struct{}
)

var (
	values = chain.NewMap[chain.Address, uint64]("values")
	tiny   = chain.NewProgram("tiny",
		chain.OnMessage(func(*chain.Context, Ping) error { return nil }),
		chain.OnMessage(func(ctx *chain.Context, _ Arm) error {
			sender := ctx.Sender()
			return ctx.Send(chain.Message{To: ctx.Self(), Msg: Ping{}, Delay: 1 + uint64(sender[0]), GasLimit: 10_000, Key: string(sender[:])})
		}),
		chain.OnMessage(func(ctx *chain.Context, m Store) error {
			old, _ := values.Get(ctx, ctx.Sender())
			values.Set(ctx, ctx.Sender(), old+m.Value)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, m Relay) error {
			_, err := chain.Invoke[any](ctx, chain.Message{To: m.To, Msg: Ping{}})
			return err
		}),
		chain.OnQuery(func(v *chain.View, _ Count) (int, error) { return values.Len(v), nil }),
	)
)

// DeployCallee deploys the tiny program again, for the first to invoke.
func DeployCallee(c *chain.Chain, from chain.Address) chain.Address {
	return must(c.Deploy(from, tiny, nil))
}

// DeployTiny deploys, on a new chain, a program whose handlers do as little as
// they can, so that a benchmark measures the engine.
func DeployTiny() (c *chain.Chain, alice, program chain.Address) {
	c = chain.New()
	alice = c.NewAccount("alice", Rich)
	return c, alice, must(c.Deploy(alice, tiny, nil))
}
