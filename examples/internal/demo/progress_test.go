package demo_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/examples/internal/demo"
)

func TestProgressLeavesNothingOfAnEarlierLine(t *testing.T) {
	var out strings.Builder
	p := demo.NewProgress(&out)
	p.Erase()
	p.Printf("%d états", 100)
	p.Printf("done")
	p.Erase()
	p.Erase()
	if diff := cmp.Diff("\r100 états\rdone     \r    \r", out.String()); diff != "" {
		t.Error(diff)
	}
}

func TestTheBarFillsInProportion(t *testing.T) {
	for _, test := range []struct {
		done, total uint64
		full        int
		figures     string
	}{{0, 3, 0, "   0%  0 of 3"}, {1, 3, 10, "  33%  1 of 3"}, {3, 3, 30, " 100%  3 of 3"}, {0, 0, 30, " 100%  0 of 0"}} {
		var out strings.Builder
		demo.NewProgress(&out).Bar(test.done, test.total, "games")
		want := "\r" + strings.Repeat("█", test.full) + strings.Repeat("░", 30-test.full) + test.figures + " games"
		if diff := cmp.Diff(want, out.String()); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAFileIsNotATerminal(t *testing.T) {
	for _, path := range []string{filepath.Join(t.TempDir(), "log"), os.DevNull} {
		file, err := os.Create(path)
		if err != nil {
			t.Fatal(err)
		}
		if demo.Terminal(file) != io.Discard {
			t.Errorf("%s counts as a terminal", path)
		}
		if err := file.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
