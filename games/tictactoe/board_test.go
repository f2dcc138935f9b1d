package tictactoe_test

import (
	"encoding"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/games/tictactoe"
	"github.com/google/go-cmp/cmp"
)

func TestAGameMarshalsAsReadableText(t *testing.T) {
	game := tictactoe.Game{
		Board: tictactoe.Board{0: x, 2: o}, PlayerMark: x, BotMark: o,
		LastTime: time.Date(2025, 1, 1, 0, 0, 3, 0, time.UTC), Over: true, Result: tictactoe.BotWon,
	}
	const text = `{"Board":"X.O......","PlayerMark":"X","BotMark":"O","LastTime":"2025-01-01T00:00:03Z","Over":true,"Result":"bot won"}`
	if diff := cmp.Diff(text, string(must(json.Marshal(game)))); diff != "" {
		t.Error(diff)
	}
	for _, text := range []string{text, strings.NewReplacer("X", "x", "O", "o", "bot won", "Bot Won").Replace(text)} {
		var read tictactoe.Game
		if err := json.Unmarshal([]byte(text), &read); err != nil || !cmp.Equal(read, game) {
			t.Errorf("%s reads as %v, %v", text, read, err)
		}
	}
}

func TestEveryMarkAndResultReadsBack(t *testing.T) {
	for want, text := range []string{".", "X", "O"} {
		mark := tictactoe.Mark(9)
		if err := mark.UnmarshalText([]byte(text)); err != nil || int(mark) != want || string(must(mark.MarshalText())) != text {
			t.Errorf("%q reads as %v, %v", text, mark, err)
		}
	}
	for want, text := range []string{"in progress", "player won", "bot won", "draw"} {
		result := tictactoe.Result(9)
		if err := result.UnmarshalText([]byte(text)); err != nil || int(result) != want || string(must(result.MarshalText())) != text {
			t.Errorf("%q reads as %v, %v", text, result, err)
		}
	}
}

func TestBadTextIsRefusedAndChangesNothing(t *testing.T) {
	tests := map[encoding.TextUnmarshaler][]string{
		new(x):                  {"", "XO", ".X", "0", "?", "\xff", strings.Repeat("X", 1000)},
		new(board("XO.......")): {"", "........", "..........", "OOOOOOOO?", "OOOOOOOé"},
		new(tictactoe.Draw):     {"", "won", "3", "\x1b[2J"},
	}
	for value, texts := range tests {
		before := fmt.Sprint(value)
		for _, text := range texts {
			err := value.UnmarshalText([]byte(text))
			if err == nil || len(err.Error()) > 120 || strings.Contains(err.Error(), "\x1b") || fmt.Sprint(value) != before {
				t.Errorf("%T from %.20q: got %v, and the error %v", value, text, value, err)
			}
		}
	}
}

func TestAnUnknownValuePrintsButDoesNotMarshal(t *testing.T) {
	for want, value := range map[string]encoding.TextMarshaler{
		"?": tictactoe.Mark(3), "X?.......": tictactoe.Board{x, 3}, "Result(4)": tictactoe.Result(4),
	} {
		if text, err := value.MarshalText(); err == nil || fmt.Sprint(value) != want {
			t.Errorf("want %s and an error, got %v, %q and %v", want, value, text, err)
		}
	}
}
