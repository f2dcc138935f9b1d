package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/crypto/commutative"
)

func output(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(args, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestBothAttacksAlwaysWorkUnderRC4(t *testing.T) {
	r, err := attack(commutative.RC4(), 50, 1)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]int{150, 50, 50}, []int{r.named, r.aces, r.passed}); diff != "" {
		t.Errorf("cards named, aces and audits passed (-want +got):\n%s", diff)
	}
}

func TestNeitherAttackBeatsChanceUnderRistretto(t *testing.T) {
	// Chance alone passes each bound in fewer than one run of a hundred.
	games, mostNamed, mostAces := 20, 4, 2
	if testing.Short() {
		games, mostNamed, mostAces = 4, 2, 1
	}
	r, err := attack(commutative.Ristretto(), games, 1)
	if err != nil {
		t.Fatal(err)
	}
	if r.named > mostNamed || r.aces > mostAces || r.passed != games {
		t.Errorf("want at most %d cards named and %d aces, and every audit passed:\n%v", mostNamed, mostAces, r)
	}
}

func TestTheReportFollowsFromTheSeed(t *testing.T) {
	got := output(t, "-n", "1")
	for _, want := range []string{"Under rc4", "3 of 3 (chance: 0.1)", "1 of 1 (chance: 0.0)", "\n\nUnder ristretto"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
	if diff := cmp.Diff(got, output(t, "-n", "1", "-seed", "0")); diff != "" {
		t.Errorf("two runs differ:\n%s", diff)
	}
	if got == output(t, "-n", "1", "-seed", "1") {
		t.Errorf("seeds 0 and 1 both give:\n%s", got)
	}
}

func TestHelpListsTheFlags(t *testing.T) {
	if got := output(t, "-h"); !strings.Contains(got, "-n games") || !strings.Contains(got, "-seed number") {
		t.Errorf("help:\n%s", got)
	}
}

func TestBadArgumentsNameTheCause(t *testing.T) {
	for args, want := range map[string]string{
		"-n 0":      "-n is 0, want 1 to 100000",
		"-n 100001": "-n is 100001",
		"-n many":   `invalid value "many"`,
		"-cipher":   "not defined: -cipher",
		"rc4":       `unexpected argument "rc4"`,
	} {
		var out strings.Builder
		if err := run(strings.Fields(args), &out); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: error %v and output %q; want only an error with %q", args, err, out.String(), want)
		}
	}
}
