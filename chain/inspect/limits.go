package inspect

import (
	"time"
	"unicode/utf8"

	"github.com/gamechain-go/gamechain/internal/pretty"
)

// The limits, which docs/inspect.md states.
const (
	maxBody     = 1 << 20  // bytes of a request
	maxDepth    = 64       // of its JSON
	maxMemory   = 16 << 20 // bytes that the message it describes may take up
	maxGasLimit = 1_000_000_000

	maxReceipts  = 200
	maxTree      = 100 // messages and events shown of one receipt
	maxSnapshots = 32

	maxAdvanceMessages = 10_000
	maxAdvanceTime     = time.Second

	pageSize   = 50
	maxChoices = 200 // accounts, and programs, that forms suggest

	maxLine   = 2 << 10 // bytes of a message, event or error
	maxStored = 16 << 10
	maxAnswer = 1 << 20
)

// cut shortens text to at most so many bytes and a note of the rest.
func cut(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most] + " … " + pretty.Plural(uint64(len(text)-most), "more byte")
}
