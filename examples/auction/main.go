// Auction shows the game that docs/guide.md builds: it traces one sealed-bid
// auction, prints its gas table, and simulates three ways to bid.
//
// Usage:
//
//	go run ./examples/auction [-n games] [-seed number] [-record FILE] [-inspect ADDRESS]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/chain/trace"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
)

const usage = "usage: auction [-n games] [-seed number] [-record FILE] [-inspect ADDRESS]"

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "auction:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout io.Writer) error {
	flags := flag.NewFlagSet("auction", flag.ContinueOnError)
	games := flags.Uint64("n", 10_000, "number of `games` to simulate")
	seed := flags.Uint64("seed", 0, "`number` that the simulated games follow from")
	path := flags.String("record", "", "write the traced auction to this `file`, for examples/replay")
	addr := flags.String("inspect", "", "only serve an open auction in the inspector, at this `address`, such as 127.0.0.1:8080")
	if goOn, err := demo.ParseFlags(flags, args, usage, stdout); !goOn {
		return err
	}
	switch {
	case *games == 0:
		return errors.New("-n is 0, want 1 or more")
	case *addr != "":
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		return serve(ctx, *addr, stdout)
	}
	if err := show(*path, stdout); err != nil {
		return err
	}
	simulation, err := bidding()
	if err != nil {
		return err
	}
	result, err := simulate.Run(context.Background(), simulation, simulate.Options{Seed: *seed, Games: *games})
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(stdout, "\n", result)
	return err
}

// show prints the trace and the gas table of one auction, and records it if
// there is a path.
func show(path string, stdout io.Writer) error {
	c := chain.New()
	stopRecording, err := demo.Record(c, path)
	if err != nil {
		return err
	}
	stopLog := trace.Log(c, stdout)
	var gas trace.GasTable
	gas.Watch(c)
	if err := errors.Join(story(c), stopLog(), stopRecording()); err != nil {
		return err
	}
	_, err = fmt.Fprint(stdout, "\n", &gas)
	return err
}
