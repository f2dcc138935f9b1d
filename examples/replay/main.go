// Replay checks a recording against the bundled programs, and prints its trace.
// It exits 1 on a difference, or on a line that it cannot read. A recording that
// is cut off is checked up to the cut, and the last line printed says so.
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
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
	"github.com/gamechain-go/gamechain/games/morra"
	"github.com/gamechain-go/gamechain/games/poker"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

const usage = "usage: replay FILE"

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout io.Writer) error {
	flags := flag.NewFlagSet("replay", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		_, err := fmt.Fprintf(stdout, "%s\n\nChecks a recording against the bundled programs, and prints its trace.\n", usage)
		return err
	case err != nil:
		return fmt.Errorf("%w (%s)", err, usage)
	case flags.NArg() == 0:
		return fmt.Errorf("no recording given (%s)", usage)
	case flags.NArg() > 1:
		return fmt.Errorf("unexpected argument %q (%s)", flags.Arg(1), usage)
	}
	file, err := os.Open(flags.Arg(0))
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It is only read.

	out := bufio.NewWriter(stdout) // keeps a write's error for Flush
	err = replay(file, out)
	return cmp.Or(err, out.Flush())
}

func replay(recording io.Reader, out io.Writer) error {
	c, err := record.ReplayWith(recording, func(c *chain.Chain) { trace.Log(c, out) }, programs()...)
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

// programs returns every bundled program.
func programs() []chain.Program {
	all := []chain.Program{
		morra.Program(),
		tictactoe.Program(tictactoe.Classic()),
		tictactoe.Program(tictactoe.Perfect()),
		sealedbid.Program(),
	}
	for _, cipher := range []commutative.Cipher{commutative.RC4(), commutative.Ristretto()} {
		all = append(all, poker.Program(cipher, poker.HighCard()), poker.Program(cipher, poker.FiveCard()))
	}
	return all
}
