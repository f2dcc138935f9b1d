// Replay checks a recording against the bundled programs, and prints its trace.
// It also opens a saved world, and checks any changes that follow its state. It
// exits 1 on a difference, or on a line that it cannot read. A recording that is
// cut off among its changes is checked up to the cut, and the last line printed
// says so.
//
// Usage:
//
//	go run ./examples/replay FILE
package main

import (
	"bufio"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
	"github.com/gamechain-go/gamechain/chain/trace"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

const usage = "usage: replay FILE"

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout io.Writer) error {
	const about = "\n\nChecks a recording or a saved world against the bundled programs, and prints its trace."
	paths, err := demo.Parse(flag.NewFlagSet("replay", flag.ContinueOnError), args, usage+about, stdout)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return nil
	case err != nil:
		return err
	case len(paths) == 0:
		return fmt.Errorf("no recording given (%s)", usage)
	case len(paths) > 1:
		return fmt.Errorf("unexpected argument %q (%s)", paths[1], usage)
	}
	file, err := os.Open(paths[0])
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It is only read.

	out := bufio.NewWriter(stdout) // keeps a write's error for Flush
	err = replay(file, out)
	return cmp.Or(err, out.Flush())
}

func replay(recording io.Reader, out io.Writer) error {
	c, err := record.ReplayWith(recording, func(c *chain.Chain) {
		if accounts := c.Accounts(); len(accounts) > 0 || c.Height() > 0 {
			fmt.Fprintf(out, "saved world at height %s, with %s and %s\n", pretty.Count(c.Height()),
				pretty.Plural(uint64(len(accounts)), "account"), pretty.Plural(uint64(len(c.Pending())), "pending message"))
		}
		trace.Log(c, out)
	}, catalog.Programs()...)
	switch {
	case errors.Is(err, record.ErrCutOff):
		fmt.Fprintf(out, "\n%v; up to there, every outcome is as recorded\n", err)
	case err != nil:
		return err
	default:
		fmt.Fprintf(out, "\nOK: every outcome is as recorded, and the final state is %v\n", c.StateHash())
	}
	return nil
}
