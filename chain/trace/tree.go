package trace

import (
	"fmt"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// maxDepth is where a tree stops indenting, since messages can chain 10,000 deep.
const maxDepth = 24

// Tree draws each receipt with its reply or error, events and children, and
// the stack of a panic. The chain supplies the names.
func Tree(c *chain.Chain, receipts ...chain.Receipt) string {
	t := tree{chain: c}
	for _, r := range receipts {
		t.receipt(r, show.Sent(t.chain, r), "", 0)
	}
	return t.String()
}

type tree struct {
	strings.Builder
	chain *chain.Chain
}

// receipt finishes the current line with r's heading, and draws the rest below it.
func (t *tree) receipt(r chain.Receipt, heading, indent string, depth int) {
	switch {
	case r.ID == 0:
		fmt.Fprintf(t, "rejected %s\n", heading)
	case r.GasReserved != 0:
		fmt.Fprintf(t, "#%d %s (%s gas, %s set aside)\n", r.ID, heading, pretty.Count(r.GasUsed), pretty.Count(r.GasReserved))
	default:
		fmt.Fprintf(t, "#%d %s (%s gas)\n", r.ID, heading, pretty.Count(r.GasUsed))
	}
	notes := t.notes(r)
	for i, note := range notes {
		below := t.branch(indent, i == len(notes)-1 && len(r.Children) == 0)
		t.WriteString(strings.ReplaceAll(note, "\n", "\n"+below) + "\n")
	}
	for i, child := range r.Children {
		below := t.branch(indent, i == len(r.Children)-1)
		heading := show.Sent(t.chain, child)
		if depth >= maxDepth {
			below, heading = indent, fmt.Sprintf("(from #%d) %s", r.ID, heading)
		}
		t.receipt(child, heading, below, depth+1)
	}
}

// branch starts a line, and returns the indent of what hangs from it.
func (t *tree) branch(indent string, last bool) string {
	if last {
		t.WriteString(indent + "└─ ")
		return indent + "   "
	}
	t.WriteString(indent + "├─ ")
	return indent + "│  "
}

func (t *tree) notes(r chain.Receipt) (notes []string) {
	for _, event := range r.Events {
		notes = append(notes, "event "+show.Value(t.chain, event))
	}
	if r.Reply != nil {
		notes = append(notes, "reply "+show.Value(t.chain, r.Reply))
	}
	if r.Err == nil {
		return notes
	}
	note := "error " + show.Value(t.chain, r.Err)
	for _, line := range show.Stack(r.Err) {
		note += "\n  " + line
	}
	return append(notes, note)
}
