package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
)

func output(t *testing.T, args ...string) (stdout, status string) {
	t.Helper()
	var out, bar strings.Builder
	if err := run(t.Context(), args, &out, &bar); err != nil {
		t.Fatal(err)
	}
	return out.String(), bar.String()
}

func resultOf(t *testing.T, args ...string) (result simulate.Result) {
	t.Helper()
	text, _ := output(t, append(args, "-json")...)
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in\n%s", part, text)
		}
	}
}

func TestJSONIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	for _, game := range catalog.Games {
		name := game.Name
		one, _ := output(t, "-game", name, "-n", "30", "-seed", "5", "-workers", "1", "-json")
		many, _ := output(t, "-game", name, "-n", "30", "-seed", "5", "-workers", "7", "-json")
		if diff := cmp.Diff(one, many); diff != "" {
			t.Errorf("%s (-one worker +seven)\n%s", name, diff)
		}
	}
}

func TestJSONListsOutcomesThatNeverCame(t *testing.T) {
	outcomes := resultOf(t, "-game", "tictactoe", "-n", "1").Outcomes
	if diff := cmp.Diff([]string{"bot", "draw", "player"}, slices.Sorted(maps.Keys(outcomes))); diff != "" {
		t.Error(diff)
	}
}

func TestTableHasBarsAndTheProgressBarIsErased(t *testing.T) {
	table, status := output(t, "-game", "morra", "-n", "1000")
	wantAll(t, table, "morra: 1,000 games, seed 0", "games per second", "95% interval", "████", "mean gain", "mean gas")
	wantAll(t, status, "100%  1000 of 1000 games\r ")
	if strings.Contains(table, "\r") || !strings.HasSuffix(status, " \r") {
		t.Errorf("the progress bar is left behind: %q and %q", table, status)
	}
}

func TestTracedGamesAreThoseOfTheRun(t *testing.T) {
	traced := map[string]uint64{}
	for i := range 30 {
		text, _ := output(t, "-seed", "3", "-trace", strconv.Itoa(i))
		_, outcome, _ := strings.Cut(strings.TrimSpace(text), "outcome of game "+strconv.Itoa(i)+": ")
		wantAll(t, text, "Won{Winner: "+outcome)
		traced[outcome]++
	}
	if diff := cmp.Diff(resultOf(t, "-seed", "3", "-n", "30").Outcomes, traced); diff != "" {
		t.Error(diff)
	}
}

func TestInterruptStopsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := run(ctx, []string{"-n", "1000000000000"}, io.Discard, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want that it was cancelled", err)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"-game chess":                 `-game is "chess"`,
		"-n 0":                        "-n is 0",
		"-n -5":                       `invalid value "-5" for flag -n`,
		"-n 18446744073709551615":     "below 2^53",
		"-workers -1":                 "-workers is -1",
		"-workers 100000":             "0 to 4096 workers",
		"-fast":                       "not defined: -fast",
		"poker":                       `unexpected argument "poker"`,
		"-sweep luck":                 `-sweep is "luck"`,
		"-sweep mistakes -game poker": "is for tictactoe",
		"-html a -csv ./a":            "want a file for each",
		"-html missing/a.html":        "-html: open missing/a.html",
		"-csv .":                      "-csv: open .",
		"-trace 0 -sweep fee":         "does not go with",
		"-trace 0 -json":              "does not go with -json",
	} {
		var out strings.Builder
		err := run(t.Context(), strings.Fields(args), &out, &out)
		if err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: got the error %v and the output %q, want only an error with %q", args, err, &out, want)
		}
	}
}

func TestHelpListsTheFlags(t *testing.T) {
	help, _ := output(t, "-h")
	wantAll(t, help, "-game", "-n", "-seed", "-workers", "-json", "-trace", "-sweep", "-html", "-csv")
}
