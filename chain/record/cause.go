package record

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/codec"
)

// sentinels gives the engine's errors names that stay the same when they are
// reworded. The names are part of the format.
var sentinels = []struct {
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
	{chain.ErrBadCall, "chain.ErrBadCall"},
}

// engineCause is the cause of an error of the engine's that wraps no sentinel.
const engineCause = "chain"

var (
	// parseError matches those errors, which come from ParseAmount, ParseAddress
	// and ParseHash.
	parseError = regexp.MustCompile(`^chain: bad (amount|address|hash) "(\\.|[^"\\])*"(\.\.\.)?: `)
	// enginePrefix matches the start of every error of the engine's, and of some
	// that are not.
	enginePrefix = regexp.MustCompile(`\bchain: `)
)

// causeOf returns the part of an error that a replay compares. That is the name
// of the engine's sentinel, if the error wraps one. Otherwise it is the text of
// the innermost error, which is usually a program's sentinel.
func causeOf(err error) string {
	name, texts := unwrap(err)
	if name != "" {
		return name
	}
	for _, text := range texts {
		if parseError.MatchString(text) {
			return engineCause
		}
	}
	// A program may have quoted an error of the engine's with %v. Its name replaces its words.
	innermost := texts[len(texts)-1]
	for _, at := range enginePrefix.FindAllStringIndex(innermost, -1) {
		if name := quotedCause(innermost[at[0]:]); name != "" {
			return innermost[:at[0]] + name
		}
	}
	return innermost
}

// quotedCause returns the cause of the engine's error with which a text begins, or "".
func quotedCause(text string) string {
	for _, s := range sentinels {
		if rest, ok := strings.CutPrefix(text, s.err.Error()); ok && (rest == "" || rest[0] == ':') {
			return s.name
		}
	}
	if parseError.MatchString(text) {
		return engineCause
	}
	return ""
}

// causeInVersion1 is causeOf as version 1 of the format defines it. It takes any
// text from "chain: " on to be the engine's, even if a program wrote it.
func causeInVersion1(err error) string {
	name, texts := unwrap(err)
	if name != "" {
		return name
	}
	for _, text := range texts {
		if strings.HasPrefix(text, "chain: ") {
			return engineCause
		}
	}
	own, _, _ := strings.Cut(texts[len(texts)-1], " chain: ")
	return own
}

// hiddenInVersion1 returns a program's own cause if version 1 mistook it for the
// engine's, and otherwise "". Such a recording has that cause only as a part of
// the error's text, so a replay looks for it there.
func hiddenInVersion1(err error) string {
	cause := causeOf(err)
	_, texts := unwrap(err)
	if cause == causeInVersion1(err) || cause != texts[len(texts)-1] || !strings.Contains(texts[0], cause) {
		return ""
	}
	return cause
}

// unwrap follows the first wrapped error to the end. It returns the text of each
// error on the way, and the name of the last if that is one of the engine's sentinels.
func unwrap(err error) (name string, texts []string) {
	for ; err != nil; err = firstWrapped(err) {
		texts = append(texts, errorText(err))
		for _, s := range sentinels {
			if err == s.err { //nolint:errorlint // This loop does the unwrapping.
				return s.name, texts
			}
		}
	}
	return "", texts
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

// errorText returns an error's first line. The rest may be a stack trace, whose
// paths differ between machines.
func errorText(err error) string {
	first, _, _ := strings.Cut(fmt.Sprint(err), "\n") // fmt recovers if Error panics
	return codec.Clip(first, maxErrorText)
}
