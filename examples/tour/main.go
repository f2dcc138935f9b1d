// Tour plays one game each of Morra, mental poker and tic-tac-toe on one
// simulated chain, and narrates them with the gas and the balances.
//
// The same seed always gives the same output and the same recording.
//
// Usage:
//
//	go run ./examples/tour [-seed number] [-record file]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
)

const usage = `Usage: tour [flags]

Plays and narrates one game each of Morra, mental poker and tic-tac-toe.`

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "tour:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout io.Writer) error {
	flags := flag.NewFlagSet("tour", flag.ContinueOnError)
	seed := flags.Uint64("seed", 0, "`number` that all moves, secrets and keys follow from (default 0)")
	path := flags.String("record", "", "write a recording to this `file`, for examples/replay")
	if goOn, err := demo.ParseFlags(flags, args, usage, stdout); !goOn {
		return err
	}
	c := chain.New(chain.WithSeed(*seed))
	stopRecording, err := demo.Record(c, *path)
	if err != nil {
		return err
	}
	return errors.Join(narrate(c, stdout), stopRecording())
}
