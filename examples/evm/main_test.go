package main

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Each runner checks its own rounds, so this also shows that all of them play properly.
func TestCommandPrintsGasAndSpeed(t *testing.T) {
	var out strings.Builder
	check(t, run(t.Context(), &out, time.Nanosecond))
	for _, row := range []string{
		"write 32 new words", "the whole round", "add up 1,000 numbers",
		"a plain Go struct", "this engine", "geth's bare EVM", "geth's simulated backend",
	} {
		if !strings.Contains(out.String(), "\n"+row+" ") {
			t.Errorf("no row %q in:\n%s", row, &out)
		}
	}
}

func Example_figure() {
	fmt.Println(figure(0.12345), figure(31.25), figure(1_002_003.6))
	// Output: 0.123 31.2 1,002,004
}
