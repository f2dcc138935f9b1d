package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gamechain-go/gamechain/chain/explore"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// proof is a model of a game, under a heading. It says only what players may try
// and what to ask.
type proof struct {
	title string
	model func() (explore.Model, error)
}

var proofs = []proof{
	{"Morra, original rules: bob copies whatever alice sends", morraCopier(true)},
	{"Morra, guarded: bob copies whatever alice sends", morraCopier(false)},
	{"Morra, original rules: a player stops", morraQuitter(true)},
	{"Morra, guarded: a player stops", morraQuitter(false)},
	{"Tic-tac-toe: every game against the classic bot", beatTheBot(tictactoe.Classic())},
	{"Tic-tac-toe: every game against the perfect bot", beatTheBot(tictactoe.Perfect())},
	{"Tic-tac-toe: cleanup, across restarts and pauses", cleanup},
	{"Poker for three, under RC4: a player stalls", pokerStaller(commutative.RC4(), "alice", "bob", "carl")},
	{"Poker for two, under Ristretto: a player stalls", pokerStaller(commutative.Ristretto(), "alice", "bob")},
}

func proveAll(ctx context.Context, out io.Writer, progress *demo.Progress) error {
	fmt.Fprint(out, "PROOFS FROM MODELS\nEach statement either holds or is broken. Some are an attacker's hopes, and should be broken.\n\n")
	for i, p := range proofs {
		progress.Bar(uint64(i), uint64(len(proofs)), "models")
		report, err := p.search(ctx)
		if progress.Erase(); err != nil {
			return fmt.Errorf("%s: %w", p.title, err)
		}
		heading(out, p.title)
		fmt.Fprintf(out, "All %d states were searched.\n\n", report.States)
		for _, result := range report.Results {
			fmt.Fprintln(out, result)
		}
		fmt.Fprintln(out)
	}
	return nil
}

func (p proof) search(ctx context.Context) (explore.Report, error) {
	model, err := p.model()
	if err != nil {
		return explore.Report{}, err
	}
	report, err := explore.Exhaust(ctx, model)
	if err == nil && !report.Complete {
		err = errors.New("the search is incomplete: " + report.Limit)
	}
	return report, err
}
