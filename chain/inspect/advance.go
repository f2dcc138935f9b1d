package inspect

import (
	"fmt"
	"time"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// advance moves on in pieces, since timers can renew themselves for ever. Once
// it is over a limit it stops at the end of a block, and says how far it got.
func (in *Inspector) advance(r *request) (any, error) {
	c, blocks := in.chain, required[uint64](r, "blocks")
	// The engine would notice only at the last piece, with the others done.
	if most := c.LastHeight() - c.Height(); blocks > most {
		r.refuse("blocks", fmt.Errorf("may be at most %d, since time ends with the year 9999", most))
	}
	if r.err != nil {
		return nil, r.err
	}
	start, began := c.Height(), time.Now()
	target, messages := start+blocks, 0
	for c.Height() < target && messages < maxAdvanceMessages && time.Since(began) < maxAdvanceTime {
		next := target
		if due, ok := probe.TimersOf(c).NextDue(); ok {
			next = min(due, target)
		}
		for _, timer := range c.Advance(next - c.Height()) {
			for range timer.All() {
				messages++
			}
		}
	}
	return struct {
		Blocks   uint64 `json:"blocks,string"`
		Messages int    `json:"messages"`
		Stopped  bool   `json:"stopped"`
	}{c.Height() - start, messages, c.Height() < target}, nil
}
