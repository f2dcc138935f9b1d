package trace

import (
	"fmt"
	"io"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Log writes each change to the chain as it happens, until stop is called or a
// write fails. stop returns that write's error.
func Log(c *chain.Chain, w io.Writer) (stop func() error) {
	var err error
	unobserve := c.Observe(func(op chain.Op) {
		if err == nil {
			_, err = io.WriteString(w, Op(c, op))
		}
	})
	return func() error {
		unobserve()
		return err
	}
}

// Op describes a change as Log does. Call it from the observer, before the
// chain changes again.
func Op(c *chain.Chain, op chain.Op) string {
	t := tree{chain: c}
	switch op.Kind {
	case chain.OpAccount:
		fmt.Fprintf(&t, "account %s with %v\n", pretty.Escape(op.Name), op.Amount)
	case chain.OpMint:
		fmt.Fprintf(&t, "mint %v to %s\n", op.Amount, show.Value(c, op.Address))
	case chain.OpDeploy:
		t.receipt(op.Receipts[0], deployment(c, op), "", 0)
	case chain.OpSend:
		t.WriteString(Tree(c, op.Receipts...))
	case chain.OpAdvance:
		fmt.Fprintf(&t, "advance %s, to block %s\n", pretty.Plural(op.Blocks, "block"), pretty.Count(c.Height()))
		for i, r := range op.Receipts {
			below := t.branch("", i == len(op.Receipts)-1)
			t.receipt(r, "at block "+pretty.Count(r.Height)+", "+show.Sent(c, r), below, 0)
		}
	case chain.OpRevert:
		fmt.Fprintf(&t, "revert to a snapshot of block %s\n", pretty.Count(c.Height()))
	}
	for _, s := range op.Cancelled {
		fmt.Fprintf(&t, "   timer #%d cancelled\n", s.ID)
	}
	for _, s := range op.Scheduled {
		call := show.Call(c, chain.Tx{From: s.From, To: s.To, Msg: s.Msg, Value: s.Value})
		fmt.Fprintf(&t, "   timer #%d set for block %s, %s\n", s.ID, pretty.Count(s.Due), call)
	}
	return t.String()
}

func deployment(c *chain.Chain, op chain.Op) string {
	r, name := op.Receipts[0], c.Name(op.Tx.To)
	if r.Err != nil {
		name = op.Program.Metadata().Name
	}
	text := show.Value(c, r.From) + " deploys " + pretty.Escape(name)
	if r.Msg != nil {
		text += ": " + show.Value(c, r.Msg)
	}
	if !r.Value.IsZero() {
		text += " with " + r.Value.String()
	}
	return text
}
