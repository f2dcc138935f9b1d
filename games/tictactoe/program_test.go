package tictactoe_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

func TestXMovesFirstAndTheBotAsXTakesTheCentre(t *testing.T) {
	tb := newTable(t)
	tb.Wait(5)
	tb.Equal(tb.start(alice, x), tictactoe.Game{PlayerMark: x, BotMark: o, LastTime: tb.Now()})
	want := tictactoe.Game{Board: board("....X...."), PlayerMark: o, BotMark: x, LastTime: tb.Now()}
	tb.Equal(tb.start(bob, o), want)
	tb.Equal(must(tb.client.Game(bob)), &want)
}

func TestMarksAreDrawnEvenly(t *testing.T) {
	tb := newTable(t)
	asX := 0
	for _, player := range crowd(tb.Chain.Chain, 400) {
		if must(tb.client.StartGame(player)).PlayerMark == x {
			asX++
		}
	}
	if asX < 160 || asX > 240 { // four standard deviations
		t.Errorf("%d of 400 players drew X", asX)
	}
}

func TestATurnIsAnsweredAtOnce(t *testing.T) {
	tb := newTable(t)
	tb.start(alice, x)
	tb.Wait(2)
	want := tictactoe.Game{Board: board("....O...X"), PlayerMark: x, BotMark: o, LastTime: tb.Now()}
	tb.send(alice, turn(8)).Replies(tictactoe.MoveMade{Game: want}).Emits()
	tb.Equal(must(tb.client.Game(alice)), &want)
	tb.Equal(len(tb.Pending()), 0)
}

func TestEndings(t *testing.T) {
	tests := []struct {
		name   string
		bot    tictactoe.Bot
		cells  []uint8
		board  string
		result tictactoe.Result
	}{
		{"the bot wins", tictactoe.Classic(), losing, "XXOXO.O..", tictactoe.BotWon},
		{"a win that fills the board", tictactoe.Classic(), winning, "XOOXOXXXO", tictactoe.PlayerWon},
		{"the bot has no move", tictactoe.Classic(), drawing, "XXOOOXX..", tictactoe.Draw},
		{"a win is not answered", firstFree, []uint8{6, 7, 8}, "OO....XXX", tictactoe.PlayerWon},
		{"a full board is not answered", firstFree, []uint8{1, 3, 4, 6, 8}, "OXOXXOXOX", tictactoe.Draw},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tb := customTable(t, tictactoe.DefaultConfig(), test.bot)
			last := len(test.cells) - 1
			tb.play(alice, test.cells[:last]...)
			want := tictactoe.Game{Board: board(test.board), PlayerMark: x, BotMark: o, LastTime: tb.Now(), Over: true, Result: test.result}
			tb.send(alice, turn(test.cells[last])).
				Replies(tictactoe.MoveMade{Game: want}).
				Emits(tictactoe.GameEnded{Player: alice, Result: test.result})
			tb.Wait(removalBlocks).Emits(removed(alice))
		})
	}
}

func TestStartGameIsRefusedUntilTheGameIsOver(t *testing.T) {
	tb := newTable(t)
	tb.play(alice, 0, 1)
	tb.refuses(alice, tictactoe.StartGame{}, tictactoe.ErrGameInProgress)
	tb.send(alice, turn(3))
	tb.Equal(tb.start(alice, x), tictactoe.Game{PlayerMark: x, BotMark: o, LastTime: tb.Now()})
	tb.Wait(1000)
	tb.refuses(alice, tictactoe.StartGame{}, tictactoe.ErrGameInProgress)
}

// Each case is also wrong in all the later ways that it can be.
func TestTurnRefusalsComeInOrder(t *testing.T) {
	tests := []struct {
		name   string
		player chain.Address
		cells  []uint8
		step   uint8
		want   error
		text   string
	}{
		{"no game", bob, nil, 9, tictactoe.ErrNoGame, ""},
		{"game over, off the board", alice, losing, 9, tictactoe.ErrGameOver, "bot won"},
		{"game over, a taken cell", alice, losing, 0, tictactoe.ErrGameOver, ""},
		{"game over, a free cell", alice, drawing, 8, tictactoe.ErrGameOver, "draw"},
		{"step 9", alice, nil, 9, tictactoe.ErrBadCell, "not 9"},
		{"step 255", alice, nil, 255, tictactoe.ErrBadCell, "not 255"},
		{"the player's cell", alice, []uint8{0}, 0, tictactoe.ErrCellTaken, "0 holds X"},
		{"the bot's cell", alice, []uint8{0}, 4, tictactoe.ErrCellTaken, "4 holds O"},
		{"late", alice, nil, 0, tictactoe.ErrTooLate, "3s ago"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tb := newTable(t)
			tb.play(alice, test.cells...)
			tb.Wait(deadlineBlocks + 1)
			if text := tb.refuses(test.player, turn(test.step), test.want); !strings.HasSuffix(text, test.text) {
				t.Errorf("the error %q does not end in %q", text, test.text)
			}
		})
	}
}

func TestExactlyOnTheDeadlineIsInTime(t *testing.T) {
	for _, ms := range []uint64{1, 999, 1000, 1001, 30_000} {
		cfg := tictactoe.DefaultConfig()
		cfg.TurnDeadlineMS = ms
		tb := customTable(t, cfg, tictactoe.Classic(), chain.WithBlockTime(time.Nanosecond))
		tb.Wait(999_999_999) // so that the nanoseconds carry
		tb.start(alice, x)
		tb.start(bob, x)
		tb.Wait(ms * 1e6)
		tb.Equal(cfg.Deadline(*must(tb.client.Game(alice))), tb.Now())
		tb.refuses(alice, tictactoe.Skip{}, tictactoe.ErrTooEarly)
		tb.send(alice, turn(0))
		tb.Wait(1)
		tb.refuses(bob, turn(0), tictactoe.ErrTooLate)
		tb.send(bob, tictactoe.Skip{})
		tb.send(alice, turn(1)) // her turn restarted her clock
	}
}

func TestSkipGivesTheBotAMoveAndRestartsTheClock(t *testing.T) {
	tb := newTable(t)
	tb.start(alice, x)
	tb.Wait(deadlineBlocks + 1)
	tb.Equal(must(tb.client.Skip(alice)), tictactoe.Game{Board: board("....O...."), PlayerMark: x, BotMark: o, LastTime: tb.Now()})
	tb.Wait(1)
	tb.Equal(tb.refuses(alice, tictactoe.Skip{}, tictactoe.ErrTooEarly), tictactoe.ErrTooEarly.Error()+": 27s is left")
	tb.send(alice, turn(0))
}

func TestASkipCanEndTheGame(t *testing.T) {
	tb := newTable(t)
	tb.start(alice, o)
	tb.Wait(deadlineBlocks + 1)
	tb.send(alice, tictactoe.Skip{}).Emits()
	tb.Wait(deadlineBlocks + 1)
	tb.send(alice, tictactoe.Skip{}).Emits(tictactoe.GameEnded{Player: alice, Result: tictactoe.BotWon})
	tb.Wait(deadlineBlocks + 1)
	tb.refuses(alice, tictactoe.Skip{}, tictactoe.ErrGameOver)
	tb.Wait(removalBlocks).Emits(removed(alice))
	tb.refuses(alice, tictactoe.Skip{}, tictactoe.ErrNoGame)
}

func TestAHugeDeadlineNeverPasses(t *testing.T) {
	for _, ms := range []uint64{1 << 49, math.MaxInt64, math.MaxInt64 + 1, math.MaxUint64} {
		cfg := tictactoe.DefaultConfig()
		cfg.TurnDeadlineMS = ms
		tb := customTable(t, cfg, tictactoe.Classic(), chain.WithGenesisTime(time.Time{}), chain.WithBlockTime(24*time.Hour))
		tb.start(alice, x)
		tb.Wait(9998 * 365)
		tb.refuses(alice, tictactoe.Skip{}, tictactoe.ErrTooEarly)
		tb.send(alice, turn(0))
		tb.send(alice, turn(1))
	}
}

func TestAllGamesComeByAddress(t *testing.T) {
	tb := newTable(t)
	tb.holds()
	var want []tictactoe.Entry
	for _, player := range crowd(tb.Chain.Chain, 20) {
		want = append(want, tictactoe.Entry{Player: player, Game: must(tb.client.StartGame(player))})
	}
	slices.SortFunc(want, func(a, b tictactoe.Entry) int { return bytes.Compare(a.Player[:], b.Player[:]) })
	tb.Equal(must(tb.client.AllGames()), want)
	tb.Equal(must(tb.client.Game(alice)), (*tictactoe.Game)(nil))
}

func TestNoMessageTakesMoney(t *testing.T) {
	for _, message := range tictactoe.Program(tictactoe.Classic()).Metadata().Messages {
		if message.Payable {
			t.Errorf("%v is payable, and the game never pays out", message.In)
		}
	}
}

func TestTheProgramIsNamedForItsBot(t *testing.T) {
	for want, bot := range map[string]tictactoe.Bot{"tictactoe/classic": tictactoe.Classic(), "tictactoe/perfect": tictactoe.Perfect()} {
		if got := tictactoe.Program(bot).Metadata().Name; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestACustomBotsIllegalCellFailsTheMessage(t *testing.T) {
	for _, cell := range []int{-1, 9, 0, 4} { // off the board, the player's, its own
		t.Run(fmt.Sprint(cell), func(t *testing.T) {
			bot := tictactoe.Bot{Name: "stubborn", Move: func(tictactoe.Board, tictactoe.Mark) (int, bool) { return cell, true }}
			tb := customTable(t, tictactoe.DefaultConfig(), bot)
			tb.start(alice, o)
			tb.refuses(alice, turn(0), tictactoe.ErrBadBot)
		})
	}
}

func TestABotWithoutAMoveFunctionIsRefused(t *testing.T) {
	tb := newTable(t)
	if _, err := tictactoe.Deploy(tb.Chain.Chain, admin, tictactoe.DefaultConfig(), tictactoe.Bot{Name: "empty"}); !errors.Is(err, tictactoe.ErrBadBot) {
		t.Errorf("got %v, want ErrBadBot", err)
	}
}

// firstFree counts on never being asked about a full board.
var firstFree = tictactoe.Bot{Name: "first-free", Move: func(b tictactoe.Board, _ tictactoe.Mark) (int, bool) {
	return slices.Index(b[:], tictactoe.Empty), true
}}

func crowd(c *chain.Chain, n int) []chain.Address {
	players := make([]chain.Address, n)
	for i := range players {
		players[i] = c.NewAccount(fmt.Sprint("player", i), chain.Ether(1))
	}
	return players
}
