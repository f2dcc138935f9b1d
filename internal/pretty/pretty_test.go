package pretty_test

import (
	"math"
	"testing"

	"github.com/gamechain-go/gamechain/internal/pretty"
)

func TestWording(t *testing.T) {
	for _, tc := range []struct{ got, want string }{
		{pretty.Count(0), "0"},
		{pretty.Count(999), "999"},
		{pretty.Count(21_000), "21,000"},
		{pretty.Count(math.MaxUint64), "18,446,744,073,709,551,615"},
		{pretty.Plural(1, "block"), "1 block"},
		{pretty.Plural(1000, "block"), "1,000 blocks"},
		{pretty.Escape("é\x1b[0m\n\u202e\xff"), `é\x1b[0m\n\u202e\xff`},
		{pretty.Table([][]string{{"name", "gas"}, {"é", "21,000"}}, 1), "name     gas\né     21,000\n"},
	} {
		if tc.got != tc.want {
			t.Errorf("got %q, want %q", tc.got, tc.want)
		}
	}
}
