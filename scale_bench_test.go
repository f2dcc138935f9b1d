package gamechain_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/tictactoe"
	"github.com/gamechain-go/gamechain/internal/morrabench"
)

// reportRatio times top and bottom in turns of so many calls, so that both
// meet the same machine. It reports their ratio, and top's time.
func reportRatio(b *testing.B, unit string, calls int, top, bottom func()) {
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
	b.ReportMetric(float64(times[0])/float64(times[1]), unit)
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// crowd is a chain of accounts that each have an entry in a map.
type crowd struct {
	*chain.Chain
	program chain.Address
	players []chain.Address // in another order than they were made
	turn    int
}

func newCrowd(accounts, timers int) *crowd {
	c, _, program := deployTiny()
	players := make([]chain.Address, accounts)
	for i := range players {
		players[i] = c.NewAccount("player "+strconv.Itoa(i), rich)
		must(c.Send(chain.Tx{From: players[i], To: program, Msg: store{1}}))
		if i < timers {
			must(c.Send(chain.Tx{From: players[i], To: program, Msg: arm{}}))
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(accounts, func(i, j int) { players[i], players[j] = players[j], players[i] })
	return &crowd{Chain: c, program: program, players: players}
}

// send has the next player change their entry, on the given chain.
func (c *crowd) send(on *chain.Chain) {
	c.turn = (c.turn + 1) % len(c.players)
	must(on.Send(chain.Tx{From: c.players[c.turn], To: c.program, Msg: store{1}}))
}

// BenchmarkLargeState compares a chain of 200,000 accounts and entries and
// 20,000 timers with one of 1,000 and 100.
func BenchmarkLargeState(b *testing.B) {
	large, small := newCrowd(200_000, 20_000), newCrowd(1_000, 100)
	for _, op := range []struct {
		name string
		do   func(*crowd)
	}{
		{"send", func(c *crowd) { c.send(c.Chain) }},
		{"snapshot-send-revert", func(c *crowd) {
			s := c.Snapshot()
			c.send(c.Chain)
			c.Revert(s)
		}},
		{"fork-send", func(c *crowd) { c.send(c.Fork()) }},
		{"send-hash", func(c *crowd) {
			before := c.StateHash()
			if c.send(c.Chain); c.StateHash() == before {
				panic("the hash did not change")
			}
		}},
	} {
		b.Run(op.name, func(b *testing.B) {
			op.do(large) // the first hash is of the whole state
			op.do(small)
			reportRatio(b, "x-small", 5_000, func() { op.do(large) }, func() { op.do(small) })
		})
	}
}

// BenchmarkMillionAccounts reports the heap of a million accounts with an entry
// and a timer each, and what a timer costs to drain there against smaller
// crowds. For n log n that is 1.2 against 100,000, and 1.5 against 10,000.
func BenchmarkMillionAccounts(b *testing.B) {
	drain := func(c *crowd) float64 {
		began, ran := time.Now(), 0
		for range 256 {
			ran += len(c.Advance(1))
		}
		if ran != len(c.players) || must(chain.Ask[int](c.Chain, c.program, count{})) != ran {
			b.Fatalf("%d timers ran", ran)
		}
		return float64(time.Since(began)) / float64(ran)
	}
	for b.Loop() {
		medium := drain(newCrowd(100_000, 100_000))
		var small float64
		for range 20 {
			small += drain(newCrowd(10_000, 10_000)) / 20
		}
		before := liveHeap()
		c := newCrowd(1_000_000, 1_000_000)
		b.ReportMetric((liveHeap()-before)/(1<<20), "MiB")
		large := drain(c)
		b.ReportMetric(large, "ns/timer")
		b.ReportMetric(large/medium, "x-100k")
		b.ReportMetric(large/small, "x-10k")
	}
}

// BenchmarkMillionGames reports the live heap after a million finished games,
// against that after the first thousand.
func BenchmarkMillionGames(b *testing.B) {
	run := func(b *testing.B, play func()) {
		for b.Loop() {
			var early float64
			for i := range 1_000_000 {
				if play(); i == 1_000 {
					early = liveHeap()
				}
			}
			b.ReportMetric(liveHeap()/early, "x-heap")
			runtime.KeepAlive(play)
		}
	}
	b.Run("morra", func(b *testing.B) {
		engine := must(morrabench.NewEngine())
		run(b, func() { check(engine.Round()) })
	})
	b.Run("tictactoe", func(b *testing.B) {
		game, player := deployTicTacToe()
		run(b, func() {
			playTicTacToe(game, player)
			game.Chain.Advance(20)
		})
	})
}

// BenchmarkTicTacToeCrowd compares a move among 100,000 players with one among
// 10,000. Each has a finished game and its timer, and plays another in their turn.
func BenchmarkTicTacToeCrowd(b *testing.B) {
	newHall := func(n int) (nextMove func()) {
		game, _ := deployTicTacToe()
		players := make([]chain.Address, n)
		for i := range players {
			players[i] = game.Chain.NewAccount("player "+strconv.Itoa(i), rich)
			playTicTacToe(game, players[i])
		}
		if timers := len(game.Chain.Pending()); timers != n {
			b.Fatalf("%d players have %d timers", n, timers)
		}
		slices.SortFunc(players, func(a, b chain.Address) int { return slices.Compare(a[10:], b[10:]) }) // a shuffle
		var g tictactoe.Game
		turn := 0
		return func() {
			if move(game, players[turn], &g); g.Over {
				turn = (turn + 1) % n
			}
		}
	}
	reportRatio(b, "x-small", 5_000, newHall(100_000), newHall(10_000))
}
