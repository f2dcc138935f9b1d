package trace

import (
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
)

// Tree draws each receipt with its reply or error, events and children, and
// the stack of a panic. Calls are indented below their callers, and an error
// that was passed up points to its root cause. The chain supplies the names.
func Tree(c *chain.Chain, receipts ...chain.Receipt) string {
	var lines []string
	for _, r := range receipts {
		lines = append(lines, show.Style{Tree: true}.Receipt(c, "", r)...)
	}
	return text(lines)
}

// text ends each line with a newline.
func text(lines []string) string { return strings.Join(append(lines, ""), "\n") }
