// Audit searches the bundled games for exploits with package explore, and
// prints each verdict with its story. The models only say what players may
// try and what to ask: every answer comes from the search.
//
// Usage:
//
//	go run ./examples/audit
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/gamechain-go/gamechain/chain/explore"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// audit is a model of a game, under a heading.
type audit struct {
	title string
	model func() (explore.Model, error)
}

var audits = []audit{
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

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "audit:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	if len(args) > 0 {
		return fmt.Errorf("it takes no arguments, and got %q", args)
	}
	fmt.Fprint(out, "Each statement either holds or is broken. Some are an attacker's hopes, and should be broken.\n\n")
	for _, a := range audits {
		report, err := a.search(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", a.title, err)
		}
		fmt.Fprintf(out, "%s\n%s\nAll %d states were searched.\n\n", a.title, strings.Repeat("─", len(a.title)), report.States)
		for _, result := range report.Results {
			fmt.Fprintln(out, result)
		}
		fmt.Fprintln(out)
	}
	return nil
}

func (a audit) search(ctx context.Context) (explore.Report, error) {
	model, err := a.model()
	if err != nil {
		return explore.Report{}, err
	}
	report, err := explore.Exhaust(ctx, model)
	if err == nil && !report.Complete {
		err = errors.New("the search is incomplete: " + report.Limit)
	}
	return report, err
}

// must is for queries inside a model, where a panic becomes the search's error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
