package main

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain/explore"
)

func TestVerdicts(t *testing.T) {
	if testing.Short() {
		t.Skip("searches every model to its end")
	}
	var out strings.Builder
	if err := run(t.Context(), nil, &out); err != nil {
		t.Fatal(err)
	}
	const unseen = "holds: no handler panics, and no timer or Reply handler fails (proved)"
	const stalls = " stalls, the others can get the escrow emptied, and end no poorer (proved)"
	want := []string{
		"holds: the copier never loses (proved)",
		"holds: the copier wins (after 6 steps)",
		unseen,
		"broken: the copier never loses (after 6 steps)",
		"broken: the copier wins (it is so in no state)",
		unseen,
		"broken: once both have bet, alice alone can get the escrow paid out (after 2 steps, the goal is more than 4 actions away)",
		"broken: once both have bet, bob alone can get the escrow paid out (after 2 steps, the goal is more than 4 actions away)",
		"broken: no bet is ever locked (after 1 step, the goal is more than 4 actions away)",
		unseen,
		"holds: once both have bet, alice alone can get the escrow paid out (proved)",
		"holds: once both have bet, bob alone can get the escrow paid out (proved)",
		"holds: no bet is ever locked (proved)",
		unseen,
		"broken: no player can beat the bot (after 5 steps)", // a start and 4 turns, as in the recorded games
		unseen,
		"holds: no player can beat the bot (proved)",
		unseen,
		"holds: waiting removes every finished game (proved)",
		"holds: no finished game outstays its interval (proved)",
		"holds: no game is removed early (proved)",
		unseen,
		"holds: if alice" + stalls, "holds: if bob" + stalls, "holds: if carl" + stalls,
		unseen,
		"holds: if alice" + stalls, "holds: if bob" + stalls,
		unseen,
	}
	got := regexp.MustCompile(`(?m)^(holds|broken|unknown): .*`).FindAllString(out.String(), -1)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// Workers call a model's functions at the same time, so those must change nothing that they share.
func TestModelsGiveOneReportForAnyNumberOfWorkers(t *testing.T) {
	for _, a := range audits {
		report := func(workers int) string {
			model, err := a.model()
			if err != nil {
				t.Fatal(err)
			}
			r, err := explore.Exhaust(t.Context(), model, explore.WithWorkers(workers), explore.WithMaxStates(12))
			if err != nil {
				t.Fatal(err)
			}
			return r.String()
		}
		if diff := cmp.Diff(report(1), report(4)); diff != "" {
			t.Errorf("%s (-one worker +four):\n%s", a.title, diff)
		}
	}
}

func TestArgumentsAndInterruptsAreErrors(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), []string{"morra"}, &out); err == nil {
		t.Error("an argument was taken")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := run(ctx, nil, &out); !errors.Is(err, context.Canceled) || strings.Contains(out.String(), "holds:") {
		t.Errorf("got %v, and the output %q", err, &out)
	}
}
