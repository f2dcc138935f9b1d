package record

import (
	"fmt"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/codec"
)

// engineCauses gives the engine's errors names that outlast their wording. The
// list is part of the format: an error that is added later is an engineCause.
var engineCauses = []struct {
	err  error
	name string
}{
	{chain.ErrInsufficientFunds, "chain.ErrInsufficientFunds"},
	{chain.ErrNoProgram, "chain.ErrNoProgram"},
	{chain.ErrProgramSender, "chain.ErrProgramSender"},
	{chain.ErrNotData, "chain.ErrNotData"},
	{chain.ErrOutOfGas, "chain.ErrOutOfGas"},
	{chain.ErrPanic, "chain.ErrPanic"},
	{chain.ErrOverflow, "chain.ErrOverflow"},
	{chain.ErrUnknownMessage, "chain.ErrUnknownMessage"},
	{chain.ErrNotPayable, "chain.ErrNotPayable"},
	{chain.ErrSelfOnly, "chain.ErrSelfOnly"},
	{chain.ErrGasLimit, "chain.ErrGasLimit"},
	{chain.ErrReplyType, "chain.ErrReplyType"},
	{chain.ErrLimit, "chain.ErrLimit"},
}

// engineCause stands for any other error that is in the engine's words.
const engineCause = "chain"

// causeOf returns what replay compares of an error: which of the engine's it
// is, or else the text of the innermost error, which is a program's sentinel
// where it has them.
func causeOf(err error) string {
	for byEngine := false; ; {
		for _, cause := range engineCauses {
			if err == cause.err { //nolint:errorlint // This loop does the unwrapping.
				return cause.name
			}
		}
		text, inner := errorText(err), firstWrapped(err)
		byEngine = byEngine || strings.HasPrefix(text, "chain: ")
		switch {
		case inner != nil:
			err = inner
		case byEngine:
			return engineCause
		default:
			// A program may have quoted the engine with %v.
			own, _, _ := strings.Cut(text, " chain: ")
			return own
		}
	}
}

func firstWrapped(err error) error {
	switch err := err.(type) { //nolint:errorlint // It takes one step, where errors.As would take all.
	case interface{ Unwrap() error }:
		return err.Unwrap()
	case interface{ Unwrap() []error }:
		if all := err.Unwrap(); len(all) > 0 {
			return all[0]
		}
	}
	return nil
}

const maxErrorText = 1000

// errorText returns an error's first line. What follows may be a stack, whose
// paths differ between machines.
func errorText(err error) string {
	first, _, _ := strings.Cut(fmt.Sprint(err), "\n") // fmt survives an Error method that panics
	return codec.Clip(first, maxErrorText)
}
