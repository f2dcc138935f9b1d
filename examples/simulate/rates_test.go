package main

import (
	"encoding/json"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
)

// agrees plays a game, and holds each count within 3.5 standard deviations of
// what the exact rates make it.
func agrees(t *testing.T, game string, games int, exact map[string]float64) simulate.Result {
	t.Helper()
	if testing.Short() {
		games /= 10
	}
	result := resultOf(t, "-game", game, "-n", strconv.Itoa(games), "-seed", "1")
	for outcome, p := range exact {
		got, want := float64(result.Outcomes[outcome]), p*float64(games)
		if math.Abs(got-want) > 3.5*math.Sqrt(want*(1-p)) {
			t.Errorf("%s: %.0f of %d games, want about %.0f", outcome, got, games, want)
		}
	}
	return result
}

func TestMorrasGuesserWinsOneInSix(t *testing.T) {
	result := agrees(t, "morra", 50_000, map[string]float64{"player 1": 5.0 / 6, "player 2": 1.0 / 6})
	guesser := result.Players[1]
	winnings := (2*result.Rate("player 2").Value - 1) * 1e18
	fees := guesser.Gas.Mean(result.Games) * 1e9
	if gain := guesser.Gain.Mean(result.Games); math.Abs(gain-(winnings-fees)) > 1e6 {
		t.Errorf("the guesser's mean gain is %g wei, want %g less %g in fees", gain, winnings, fees)
	}
}

func TestPokerFavoursNoSeat(t *testing.T) {
	// Split pots are too rare to show at this size.
	agrees(t, "poker", 1500, map[string]float64{"seat 0": 1.0 / 3, "seat 1": 1.0 / 3, "seat 2": 1.0 / 3})
}

func TestTicTacToeRatesFollowFromTheOriginalsGames(t *testing.T) {
	text, err := os.ReadFile("../../games/tictactoe/testdata/tictactoe-games.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	exact, sum := map[string]float64{}, 0.0
	for line := range strings.Lines(string(text)) {
		var game struct {
			Player, Result string
			Steps          []struct{ Board string }
		}
		if err := json.Unmarshal([]byte(line), &game); err != nil {
			t.Fatal(err)
		}
		chance, free := 0.5, 9 // of the player's mark
		if game.Player == "O" {
			free = 8
		}
		for _, step := range game.Steps {
			chance /= float64(free)
			free = strings.Count(step.Board, ".")
		}
		exact[game.Result] += chance
		sum += chance
	}
	if math.Abs(sum-1) > 1e-9 || len(exact) != 3 {
		t.Fatalf("the recorded games are not all the games: %v", exact)
	}
	t.Log("exact rates:", exact)
	agrees(t, "tictactoe", 50_000, exact)
}

func TestReuseChangesNoBundledGamesResult(t *testing.T) {
	for _, game := range catalog.Games {
		s, err := game.RandomPlay()
		if err != nil {
			t.Fatal(err)
		}
		fresh, reused := mustRun(t, s, simulate.Options{Games: 60}), mustRun(t, s, simulate.Options{Games: 60, Reuse: true})
		fresh.Elapsed, reused.Elapsed = 0, 0
		if diff := cmp.Diff(fresh, reused); diff != "" {
			t.Errorf("%s (-fresh +reused)\n%s", game.Name, diff)
		}
	}
}
