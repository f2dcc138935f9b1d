package gamechain_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/morra"
	"github.com/gamechain-go/gamechain/games/poker"
	"github.com/gamechain-go/gamechain/internal/bench"
	"github.com/gamechain-go/gamechain/internal/morrabench"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// reportGas reports the gas of an iteration, from the fees paid since before.
func reportGas(b *testing.B, c *chain.Chain, before chain.Supply) {
	gas := c.Supply().Fees.Sub(before.Fees).MulDiv(chain.Wei(1), c.Settings().GasPrice)
	b.ReportMetric(float64(gas.Uint256().Uint64())/float64(b.N), "gas/op")
}

func BenchmarkMorraRound(b *testing.B) {
	b.ReportAllocs()
	engine := must(morrabench.NewEngine())
	before := engine.Game.Chain.Supply()
	for b.Loop() {
		check(engine.Round())
	}
	reportGas(b, engine.Game.Chain, before)
	if escrow := must(engine.Game.Balance()); !escrow.IsZero() {
		b.Fatalf("%v is left in escrow", escrow)
	}
}

// BenchmarkMorraFloor is the same round on a plain Go struct.
func BenchmarkMorraFloor(b *testing.B) {
	b.ReportAllocs()
	var floor morrabench.Floor
	for b.Loop() {
		check(floor.Round())
	}
}

func BenchmarkMorraAgainstFloor(b *testing.B) {
	engine := must(morrabench.NewEngine())
	var floor morrabench.Floor
	bench.ReportRatio(b, "x-floor", 500, func() { check(engine.Round()) }, func() { check(floor.Round()) })
}

// BenchmarkTicTacToeGame includes the timer that removes the game.
func BenchmarkTicTacToeGame(b *testing.B) {
	b.ReportAllocs()
	game, player := bench.DeployTicTacToe()
	before := game.Chain.Supply()
	for b.Loop() {
		bench.PlayTicTacToe(game, player)
		if timers := game.Chain.Advance(20); len(timers) != 1 || timers[0].Err != nil {
			b.Fatalf("the cleanup went wrong: %v", timers)
		}
	}
	reportGas(b, game.Chain, before)
}

// BenchmarkPokerGame is high card for three, with the players' own work.
func BenchmarkPokerGame(b *testing.B) {
	for _, cipher := range []commutative.Cipher{commutative.RC4(), commutative.Ristretto()} {
		b.Run(cipher.Name(), func(b *testing.B) {
			b.ReportAllocs()
			c, random := chain.New(), rand.NewChaCha8([32]byte{})
			accounts := []chain.Address{c.NewAccount("alice", bench.Rich), c.NewAccount("bob", bench.Rich), c.NewAccount("carl", bench.Rich)}
			game := must(poker.Deploy(c, accounts[0], cipher, poker.HighCard()))
			before := c.Supply()
			for id := 0; b.Loop(); id++ {
				var players []*poker.Player
				for _, account := range accounts {
					players = append(players, must(poker.NewPlayer(game, strconv.Itoa(id), account, cipher, random)))
				}
				if g := must(game.Play(chain.Ether(1), players...)); len(g.Winners) != 1 {
					b.Fatalf("the game ended as %v", g.Ending)
				}
			}
			reportGas(b, c, before)
		})
	}
}

func BenchmarkDispatch(b *testing.B) {
	b.ReportAllocs()
	c, alice, program := bench.DeployTiny()
	for b.Loop() {
		if _, err := c.Send(chain.Tx{From: alice, To: program, Msg: bench.Ping{}}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkInvoke reports what a call that does nothing adds to a transaction,
// in transactions that do nothing. Send builds a receipt, and Call does not.
func BenchmarkInvoke(b *testing.B) {
	c, alice, program := bench.DeployTiny()
	plain := chain.Tx{From: alice, To: program, Msg: bench.Ping{}}
	calling := chain.Tx{From: alice, To: program, Msg: bench.Relay{To: bench.DeployCallee(c, alice)}}
	measure := func(name string, send func(*chain.Tx)) {
		b.Run(name, func(b *testing.B) {
			ratio := bench.ReportRatio(b, "x-plain", 1000, func() { send(&calling) }, func() { send(&plain) })
			b.ReportMetric(ratio-1, "x-plain/call")
		})
	}
	measure("Send", func(tx *chain.Tx) { must(c.Send(*tx)) })
	measure("Call", func(tx *chain.Tx) { must(chain.Call[any](c, *tx)) })
}

func BenchmarkTransfer(b *testing.B) {
	b.ReportAllocs()
	c, alice, _ := bench.DeployTiny()
	bob := c.NewAccount("bob", chain.Amount{})
	for b.Loop() {
		must(c.Send(chain.Tx{From: alice, To: bob, Value: chain.Wei(1)}))
	}
	if got := c.Balance(bob); got != chain.Wei(uint64(b.N)) {
		b.Fatalf("bob has %v after %d transfers", got, b.N)
	}
}

// BenchmarkTimer sets a timer, and advances until it has run.
func BenchmarkTimer(b *testing.B) {
	b.ReportAllocs()
	c, alice, program := bench.DeployTiny()
	for b.Loop() {
		must(c.Send(chain.Tx{From: alice, To: program, Msg: bench.Arm{}}))
		if timers := c.Advance(256); len(timers) != 1 || timers[0].Err != nil {
			b.Fatalf("the timer went wrong: %v", timers)
		}
	}
}

// BenchmarkSnapshotRevert has a transaction between the two.
func BenchmarkSnapshotRevert(b *testing.B) {
	b.ReportAllocs()
	c, alice, program := bench.DeployTiny()
	before := c.StateHash()
	for b.Loop() {
		s := c.Snapshot()
		must(c.Send(chain.Tx{From: alice, To: program, Msg: bench.Store{Value: 1}}))
		c.Revert(s)
	}
	if c.StateHash() != before {
		b.Fatal("the state changed")
	}
}

func BenchmarkNewChainAndDeploy(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		c := chain.New()
		must(morra.Deploy(c, c.NewAccount("alice", bench.Rich), morra.Config{}))
	}
}
