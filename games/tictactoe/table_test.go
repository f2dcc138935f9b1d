package tictactoe_test

import (
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

const x, o = tictactoe.X, tictactoe.O

// Under the default config, and with blocks of 3 seconds.
const (
	deadlineBlocks = 10
	removalBlocks  = 20
)

var (
	admin, alice, bob = chain.AddressOf("admin"), chain.AddressOf("alice"), chain.AddressOf("bob")

	// Whole games as X against the classic bot.
	losing  = []uint8{0, 1, 3}
	drawing = []uint8{0, 1, 6, 5}
	winning = []uint8{0, 5, 7, 6, 3}
)

// table is a deployment on a chain under test.
type table struct {
	*chaintest.Chain
	t      *testing.T
	client tictactoe.Client
}

func newTable(t *testing.T, opts ...chain.Option) table {
	t.Helper()
	return customTable(t, tictactoe.DefaultConfig(), tictactoe.Classic(), opts...)
}

func customTable(t *testing.T, cfg tictactoe.Config, bot tictactoe.Bot, opts ...chain.Option) table {
	t.Helper()
	c := chaintest.New(t, opts...)
	for _, name := range []string{"admin", "alice", "bob"} {
		c.Account(name)
	}
	client, err := tictactoe.Deploy(c.Chain, admin, cfg, bot)
	if err != nil {
		t.Fatal(err)
	}
	return table{c, t, client}
}

func (tb table) tx(from chain.Address, msg any) chain.Tx {
	return chain.Tx{From: from, To: tb.client.Address, Msg: msg}
}

func (tb table) send(from chain.Address, msg any) *chaintest.Outcome { return tb.Try(tb.tx(from, msg)) }

// ok stops the test on a client's error.
func (tb table) ok(err error) {
	tb.t.Helper()
	if err != nil {
		tb.t.Fatal(err)
	}
}

// start starts a game in which the player has that mark. Any transaction
// changes the next draw, so it sends empty ones until that suits.
func (tb table) start(player chain.Address, mark tictactoe.Mark) tictactoe.Game {
	tb.t.Helper()
	for range 100 {
		foreseen, err := tb.Simulate(tb.tx(player, tictactoe.StartGame{}))
		tb.ok(err)
		if foreseen.Reply.(tictactoe.GameStarted).Game.PlayerMark == mark {
			return must(tb.client.StartGame(player))
		}
		must(tb.Send(chain.Tx{From: player, To: player}))
	}
	tb.t.Fatalf("the player never draws %v", mark)
	return tictactoe.Game{}
}

// play starts a game as X and takes those turns.
func (tb table) play(player chain.Address, cells ...uint8) tictactoe.Game {
	tb.t.Helper()
	g := tb.start(player, x)
	for _, cell := range cells {
		var err error
		g, err = tb.client.Turn(player, cell)
		tb.ok(err)
	}
	return g
}

// refuses checks that a message fails and changes nothing, and returns the error's text.
func (tb table) refuses(from chain.Address, msg any, want error) string {
	tb.t.Helper()
	storage, timers := must(tb.Storage(tb.client.Address)), tb.Pending()
	outcome := tb.send(from, msg).Fails(want).Moves().Emits()
	tb.Equal(must(tb.Storage(tb.client.Address)), storage)
	tb.Equal(tb.Pending(), timers)
	return outcome.Err.Error()
}

// holds checks that just these players have a game.
func (tb table) holds(players ...chain.Address) {
	tb.t.Helper()
	got, want := map[string]bool{}, map[string]bool{}
	for _, entry := range must(tb.client.AllGames()) {
		got[tb.Name(entry.Player)] = true
	}
	for _, player := range players {
		want[tb.Name(player)] = true
	}
	tb.Equal(got, want)
}

func turn(cell uint8) tictactoe.Turn { return tictactoe.Turn{Step: cell} }

func removed(player chain.Address) tictactoe.GameRemoved {
	return tictactoe.GameRemoved{Player: player}
}

func board(text string) (b tictactoe.Board) {
	if err := b.UnmarshalText([]byte(text)); err != nil {
		panic(err)
	}
	return b
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
