package show

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Op returns the lines that tell of a change to a chain, with the timers that
// it set and cancelled. Call it before the chain changes again.
func (s Style) Op(c *chain.Chain, op chain.Op) []string {
	lines := s.change(c, op)
	total := len(op.Cancelled) + len(op.Scheduled)
	shown := total
	if s.MaxLines > 0 {
		shown = min(total, s.MaxLines)
	}
	for i := range shown {
		if i < len(op.Cancelled) {
			lines = append(lines, fmt.Sprintf("   timer #%d cancelled", op.Cancelled[i].ID))
			continue
		}
		t := op.Scheduled[i-len(op.Cancelled)]
		call := Call(c, chain.Tx{From: t.From, To: t.To, Msg: t.Msg, Value: t.Value})
		lines = append(lines, fmt.Sprintf("   timer #%d set for block %s, %s", t.ID, pretty.Count(t.Due), call))
	}
	if shown < total {
		lines = append(lines, "   … "+pretty.Plural(uint64(total-shown), "more timer")+" set or cancelled")
	}
	return lines
}

func (s Style) change(c *chain.Chain, op chain.Op) []string {
	switch op.Kind {
	case chain.OpAccount:
		return []string{fmt.Sprintf("account %s with %v", pretty.Escape(op.Name), op.Amount)}
	case chain.OpMint:
		return []string{fmt.Sprintf("mint %v to %s", op.Amount, Value(c, op.Address))}
	case chain.OpDeploy:
		r, name := op.Receipts[0], c.Name(op.Tx.To)
		w := s.newWriter(c)
		if r.Err != nil {
			name, w.names.vanished[r.To] = op.Program.Metadata().Name, true
		}
		return w.transaction(deployment(c, name, r), &r)
	case chain.OpSend:
		return s.Receipt(c, "", op.Receipts[0])
	case chain.OpAdvance:
		return s.Timers(c, "advance "+pretty.Plural(op.Blocks, "block")+", to block "+pretty.Count(c.Height()), op.Receipts)
	case chain.OpRevert:
		return []string{"revert to a snapshot of block " + pretty.Count(c.Height())}
	}
	return nil
}
