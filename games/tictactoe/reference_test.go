package tictactoe_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/games/tictactoe"
)

func recorded(t *testing.T, file string, want int) []string {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/"+file)))), "\n")
	if len(lines) < want {
		t.Fatalf("%s has %d lines, want %d", file, len(lines), want)
	}
	return lines
}

func TestTheClassicBotMovesAsTheOriginal(t *testing.T) {
	for _, line := range recorded(t, "tictactoe-bot.tsv", 1+610)[1:] {
		fields := strings.Fields(line)
		mark, got := map[string]tictactoe.Mark{"X": x, "O": o}[fields[1]], "-"
		if cell, ok := tictactoe.Classic().Move(board(fields[0]), mark); ok {
			got = strconv.Itoa(cell)
		}
		if got != fields[2] {
			t.Errorf("%v on %s: got %s, want %s", mark, fields[0], got, fields[2])
		}
	}
}

func TestEveryGameGoesAsInTheOriginal(t *testing.T) {
	results := map[string]tictactoe.Result{"player": tictactoe.PlayerWon, "bot": tictactoe.BotWon, "draw": tictactoe.Draw}
	for i, line := range recorded(t, "tictactoe-games.jsonl", 533) {
		t.Run(fmt.Sprint("line ", i+1), func(t *testing.T) {
			var game struct {
				Player tictactoe.Mark
				Result string
				Steps  []struct {
					Op    string
					Cell  uint8
					Board tictactoe.Board
				}
			}
			tb := newTable(t)
			tb.ok(json.Unmarshal([]byte(line), &game))
			want := tb.start(alice, game.Player)
			for i, step := range game.Steps {
				tb.Equal(step.Op, "turn")
				if want.Board = step.Board; i == len(game.Steps)-1 {
					want.Over, want.Result = true, results[game.Result]
				}
				tb.Equal(must(tb.client.Turn(alice, step.Cell)), want)
			}
			tb.Wait(removalBlocks).Emits(removed(alice))
		})
	}
}
