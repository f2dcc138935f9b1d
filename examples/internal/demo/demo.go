// Package demo holds what the example commands share: reading the command
// line, drawing from a seed, recording to a file, showing progress, and printing
// transactions, balances and cards.
package demo

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
	"github.com/gamechain-go/gamechain/crypto/commitment"
)

// Parse reads the flags, which may come before or after the other arguments,
// and returns the other arguments. For -h it writes the usage and the flags to
// stdout, and returns [flag.ErrHelp].
func Parse(flags *flag.FlagSet, args []string, usage string, stdout io.Writer) (operands []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		switch err := flags.Parse(args); {
		case errors.Is(err, flag.ErrHelp):
			var defaults strings.Builder
			flags.SetOutput(&defaults)
			if flags.PrintDefaults(); defaults.Len() > 0 {
				usage += "\n\nFlags:\n" + strings.TrimSuffix(defaults.String(), "\n")
			}
			fmt.Fprintln(stdout, usage)
			return nil, err
		case err != nil:
			return nil, fmt.Errorf("%w (try -h)", err)
		case flags.NArg() == 0:
			return operands, nil
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
}

// ParseFlags is Parse for a command that takes flags alone. It reports whether
// the command should go on, which it should not after -h or an error.
func ParseFlags(flags *flag.FlagSet, args []string, usage string, stdout io.Writer) (goOn bool, err error) {
	switch operands, err := Parse(flags, args, usage, stdout); {
	case errors.Is(err, flag.ErrHelp):
		return false, nil
	case err != nil:
		return false, err
	case len(operands) > 0:
		return false, fmt.Errorf("unexpected argument %q (try -h)", operands[0])
	}
	return true, nil
}

// ParseBet reads an amount as a person types it. Unlike [chain.ParseAmount], it
// takes a number with no unit as ether.
func ParseBet(text string) (chain.Amount, error) {
	if text = strings.TrimSpace(text); strings.TrimRight(text, "0123456789.") != text {
		text += " ether"
	}
	return chain.ParseAmount(text)
}

// Record writes all that happens on a new chain to a file, until stop is
// called. With no path it does nothing.
func Record(c *chain.Chain, path string) (stop func() error, err error) {
	if path == "" {
		return func() error { return nil }, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("-record: %w", err)
	}
	finish, err := record.Start(c, file)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("-record: %w", err), file.Close())
	}
	return func() error { return errors.Join(finish(), file.Close()) }, nil
}

// Dice gives the players' choices, secrets and keys. A seed gives the same ones
// on every platform, so anyone who knows the seed knows them all.
type Dice struct{ *rand.Rand }

// NewDice returns the dice for a seed.
func NewDice(seed uint64) Dice {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	return Dice{rand.New(rand.NewChaCha8(key))}
}

// Read fills p, and never fails. It does not use ChaCha8's own Read, whose
// output is unspecified when calls to it are mixed with other draws.
func (d Dice) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(d.Uint64())
	}
	return len(p), nil
}

// Secret returns a Morra secret for a move, as morra.NewSecret would.
func (d Dice) Secret(move int) string {
	secret, _ := commitment.NewSecret(d, fmt.Sprint(move, "-")) // Read never fails
	return secret
}
