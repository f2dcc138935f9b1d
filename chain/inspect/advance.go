package inspect

import (
	"errors"
	"fmt"
	"time"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// advance moves from one timer's block to the next, since timers can renew
// themselves for ever. Once it is over a limit it stops at the end of a block,
// and says how far it got.
func (in *Inspector) advance(r *request) (any, error) {
	c, target := in.chain, in.targetHeight(r)
	if r.err != nil {
		return nil, r.err
	}
	var done struct {
		Blocks   uint64 `json:"blocks,string"`
		Messages int    `json:"messages"`
		Failures int    `json:"failures,omitempty"`
		Stopped  bool   `json:"stopped"`
	}
	start, began := c.Height(), time.Now()
	for c.Height() < target && done.Messages < maxAdvanceMessages && time.Since(began) < maxAdvanceTime {
		next := target
		if due, ok := probe.TimersOf(c).NextDue(); ok {
			next = min(due, target)
		}
		for _, timer := range c.Advance(next - c.Height()) {
			for message := range timer.All() {
				done.Messages++
				if message.Err != nil {
					done.Failures++
				}
			}
		}
	}
	done.Blocks, done.Stopped = c.Height()-start, c.Height() < target
	return done, nil
}

// targetHeight reads how far to advance. It checks the end of time now, because
// the engine would notice only after the earlier timers had run.
func (in *Inspector) targetHeight(r *request) uint64 {
	const endOfTime = "may be at most %d, since time ends with the year 9999"
	now, last := in.chain.Height(), in.chain.LastHeight()
	if !r.has("until") {
		blocks := required[uint64](r, "blocks")
		if blocks > last-now {
			r.refuse("blocks", fmt.Errorf(endOfTime, last-now))
		}
		return now + blocks
	}
	until := required[uint64](r, "until")
	switch {
	case r.has("blocks"):
		r.refuse("until", errors.New("give either this or blocks"))
	case until < now:
		r.refuse("until", fmt.Errorf("the chain is already at block %d", now))
	case until > last:
		r.refuse("until", fmt.Errorf(endOfTime, last))
	}
	return until
}
