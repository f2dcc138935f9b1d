package inspect

import (
	"fmt"
	"math"
	"time"

	"github.com/gamechain-go/gamechain/chain"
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
	target, messages, busy := start+blocks, 0, false
	for c.Height() < target && messages < maxAdvanceMessages && time.Since(began) < maxAdvanceTime {
		step := uint64(1)
		// Listing the timers can cost far more than trying the next block.
		if !busy && target-c.Height() > 1 {
			step = min(nextDue(c), target) - c.Height()
		}
		ran := c.Advance(step)
		for _, timer := range ran {
			for range timer.All() {
				messages++
			}
		}
		busy = len(ran) > 0
	}
	return struct {
		Blocks   uint64 `json:"blocks,string"`
		Messages int    `json:"messages"`
		Stopped  bool   `json:"stopped"`
	}{c.Height() - start, messages, c.Height() < target}, nil
}

func nextDue(c *chain.Chain) uint64 {
	if pending := c.Pending(); len(pending) > 0 {
		return pending[0].Due
	}
	return math.MaxUint64
}
