package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain/simulate"
)

func seriesOf(t *testing.T, args ...string) (series simulate.Series) {
	t.Helper()
	text, _ := output(t, append(args, "-json")...)
	if err := json.Unmarshal([]byte(text), &series); err != nil {
		t.Fatal(err)
	}
	return series
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestBotWinsOnlyThroughMistakes(t *testing.T) {
	results := seriesOf(t, "-sweep", "Mistakes", "-n", "300").Results
	none, half, all := results[0].Rate("bot"), results[5].Rate("bot"), results[10].Rate("bot")
	if none.Value != 0 || none.High > half.Low || half.High > all.Low {
		t.Errorf("with no, some and only mistakes the bot wins %v, %v and %v", none, half, all)
	}
	if turns := results[10].Measured("turns"); turns.Count != 300 || turns.Min != 2 || turns.Max != 5 {
		t.Errorf("the turns are %+v", turns)
	}
}

func TestFeesEatTheEdgeInMorra(t *testing.T) {
	results := seriesOf(t, "-sweep", "fee", "-n", "1000").Results
	if free, dear := results[0].Gained("player 1"), results[len(results)-1].Gained("player 1"); free.Low < 0.5 || dear.High > 0 {
		t.Errorf("player 1 gains %v with free gas, and %v at the highest price", free.Mean, dear.Mean)
	}
}

func TestPageAndCSVAreWritten(t *testing.T) {
	page, sheet := filepath.Join(t.TempDir(), "a.html"), filepath.Join(t.TempDir(), "a.csv")
	_, status := output(t, "-sweep", "fee", "-n", "10", "-html", page, "-csv", sheet)
	wantAll(t, status, "10 of 70 games", "70 of 70 games")
	wantAll(t, read(t, page), "<svg", "gas price (gwei)")
	wantAll(t, read(t, sheet), "gas price (gwei),games,", "\n6000,10,")

	output(t, "-game", "tictactoe", "-n", "10", "-html", page, "-csv", sheet)
	wantAll(t, read(t, page), "<svg", "turns")
	if text := read(t, sheet); strings.Count(text, "\n") != 2 || !strings.Contains(text, "\ntictactoe,10,") {
		t.Errorf("want a header and one row, got\n%s", text)
	}
}

func TestInterruptedRunLeavesTheFilesAsTheyWere(t *testing.T) {
	page, sheet := filepath.Join(t.TempDir(), "old.html"), filepath.Join(t.TempDir(), "new.csv")
	if err := os.WriteFile(page, []byte("yesterday"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := run(ctx, []string{"-html", page, "-csv", sheet}, io.Discard, io.Discard)
	if _, missing := os.Stat(sheet); err == nil || missing == nil || read(t, page) != "yesterday" {
		t.Errorf("got the error %v, the CSV's error %v, and the page %q", err, missing, read(t, page))
	}
}
