// Simulate plays a bundled game many times with uniformly random legal moves,
// and prints how the games ended, with each player's mean gain and gas.
//
// Usage:
//
//	go run ./examples/simulate -game morra|poker|tictactoe [-n games] [-seed number] [-workers count] [-json]
//	go run ./examples/simulate -game morra|poker|tictactoe [-seed number] -trace game
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/chain/trace"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
)

const usage = "usage: simulate -game morra|poker|tictactoe [flags]"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, demo.Terminal(os.Stderr))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// request is what the command line asks for.
type request struct {
	game        catalog.Game
	options     simulate.Options
	json, trace bool
}

// run writes the result to stdout, and the progress bar to status.
func run(ctx context.Context, args []string, stdout, status io.Writer) error {
	req, err := parse(args, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return nil
	} else if err != nil {
		return fmt.Errorf("simulate: %w", err)
	}
	simulation, err := req.game.RandomPlay()
	if err != nil {
		return err
	}
	if req.trace {
		return traceGame(ctx, simulation, req.options, stdout)
	}

	progress := demo.NewProgress(status)
	req.options.Progress = func(done uint64) { progress.Bar(done, req.options.Games, "games") }
	result, err := simulate.Run(ctx, simulation, req.options)
	if progress.Erase(); err != nil {
		return err
	}
	for _, outcome := range req.game.Outcomes {
		result.Outcomes[outcome] += 0 // list it even if it never came
	}
	if req.json {
		encoder := json.NewEncoder(stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(result)
	}
	_, err = fmt.Fprint(stdout, result)
	return err
}

func traceGame(ctx context.Context, simulation simulate.Simulation, options simulate.Options, stdout io.Writer) error {
	var stop func() error
	options.Watch = func(c *chain.Chain) { stop = trace.Log(c, stdout) }
	result, err := simulate.Run(ctx, simulation, options)
	if err != nil {
		return err
	}
	for outcome := range result.Outcomes {
		_, err = fmt.Fprintf(stdout, "\noutcome of game %d: %s\n", options.First, outcome)
	}
	return cmp.Or(stop(), err)
}

func parse(args []string, stdout io.Writer) (req request, err error) {
	flags := flag.NewFlagSet("simulate", flag.ContinueOnError)
	name := flags.String("game", "morra", "`name` of the game: morra, poker or tictactoe")
	flags.Uint64Var(&req.options.Games, "n", 10_000, "number of `games`")
	flags.Uint64Var(&req.options.Seed, "seed", 0, "`number` that all the games follow from")
	flags.IntVar(&req.options.Workers, "workers", 0, "`count` of games played at once (default: one for each core)")
	flags.BoolVar(&req.json, "json", false, "print the exact tallies as JSON")
	flags.Uint64Var(&req.options.First, "trace", 0, "play only the `game` with this number, from 0, and print its trace")
	operands, err := demo.Parse(flags, args, usage, stdout)
	if err != nil {
		return req, err
	}
	flags.Visit(func(f *flag.Flag) { req.trace = req.trace || f.Name == "trace" })

	var known bool
	switch req.game, known = catalog.Find(*name); {
	case len(operands) > 0:
		return req, fmt.Errorf("unexpected argument %q (try -h)", operands[0])
	case !known:
		return req, fmt.Errorf("-game is %q, want morra, poker or tictactoe", *name)
	case req.options.Games == 0:
		return req, errors.New("-n is 0, want 1 or more")
	case req.options.Workers < 0:
		return req, fmt.Errorf("-workers is %d, want 1 or more, or 0 for one for each core", req.options.Workers)
	case req.trace && req.json:
		return req, errors.New("-trace prints text, so it does not go with -json")
	case req.trace:
		req.options.Games = 1
	}
	return req, nil
}
