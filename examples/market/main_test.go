package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(args, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "world.jsonl") }

func read(path string) string { return string(must(os.ReadFile(path))) }

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTheNextRunFightsTheDuelThatWasSaved(t *testing.T) {
	path := newPath(t)
	for _, wanted := range [][]string{
		{"A new market", "Day 1\n", "Sold{", "arena deploys duel", "staked", "Saved the world"},
		{"resumes after 1 day, with 1 duel", "Day 2\n", "Won{", "Sold{", "Saved the world"},
	} {
		text := output(t, "-world", path)
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("want %q in:\n%s", want, text)
			}
		}
	}
}

func TestManyRunsEndWhereOneLongRunDoes(t *testing.T) {
	stepwise, atOnce := newPath(t), newPath(t)
	for range 5 {
		output(t, "-world", stepwise)
	}
	output(t, "-world", atOnce, "-days", "5")
	if diff := cmp.Diff(read(atOnce), read(stepwise)); diff != "" {
		t.Error(diff)
	}
	if files := must(os.ReadDir(filepath.Dir(stepwise))); len(files) != 1 {
		t.Errorf("saving left these files: %v", files)
	}
}

func TestPlayersWithNoGoldSitTheDayOut(t *testing.T) {
	market := must(found())
	for _, name := range players {
		if err := market.Token().Burn(chain.AddressOf(name), startingGold); err != nil {
			t.Fatal(err)
		}
	}
	if err := playDay(market); err != nil || len(market.Chain.Pending()) != 0 {
		t.Errorf("got %v, and the timers %v", err, market.Chain.Pending())
	}
}

func TestACrashWhileSavingLosesNothing(t *testing.T) {
	path := newPath(t)
	output(t, "-world", path)
	saved := read(path)
	errDiskFull := errors.New("the disk is full")
	err := replaceFile(path, func(w io.Writer) error {
		must(io.WriteString(w, saved[:100]))
		// A process that is killed now leaves the files as they are here.
		if read(path) != saved {
			t.Error("the world's file changed before the new one was complete")
		}
		return errDiskFull
	})
	if files := must(os.ReadDir(filepath.Dir(path))); !errors.Is(err, errDiskFull) || read(path) != saved || len(files) != 1 {
		t.Errorf("got %v, and the files %v", err, files)
	}
}

func TestAWorldAsAnEditorSavesItResumesTheSame(t *testing.T) {
	clean, edited := newPath(t), newPath(t)
	output(t, "-world", clean)
	write(t, edited, "\ufeff"+strings.ReplaceAll(read(clean), "\n", "\r\n\r\n"))
	output(t, "-world", clean)
	output(t, "-world", edited)
	if diff := cmp.Diff(read(clean), read(edited)); diff != "" {
		t.Error(diff)
	}
}

func TestAFileThatCannotBeLoadedIsNeverOverwritten(t *testing.T) {
	path := newPath(t)
	if err := save(path, chain.New()); err != nil {
		t.Fatal(err)
	}
	another := read(path)
	whole := newPath(t)
	output(t, "-world", whole)
	for name, text := range map[string]string{
		"empty":         "",
		"not a world":   "milk\neggs\n",
		"another world": another,
		"cut off":       read(whole)[:len(read(whole))/2],
		"edited":        strings.Replace(read(whole), "sword", "wand", 1),
	} {
		write(t, path, text)
		if err := run([]string{"-world", path}, io.Discard); err == nil || !strings.Contains(err.Error(), "loading "+path) || read(path) != text {
			t.Errorf("%s: got %v, want an error and the file unchanged", name, err)
		}
	}
}

func TestBadArgumentsNameTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	for args, want := range map[string]string{
		"-days 0":                    "-days is 0, want 1 to 1000",
		"-days 1001":                 "-days is 1001",
		"-world=":                    "-world is empty",
		"-world missing/world.jsonl": "saving missing/world.jsonl",
		"tomorrow":                   `unexpected argument "tomorrow"`,
	} {
		if err := run(strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
