// Package fault finds the failures that are a program's bugs, and no refusals.
package fault

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
)

// Count counts the panics among receipts and their descendants, and the timers
// and Reply handlers that failed, since nobody is there to see those or retry.
// timers says whether the receipts themselves are those of timers.
func Count(receipts []chain.Receipt, timers bool) (faults uint64) {
	for i := range receipts {
		r := &receipts[i]
		if r.Err != nil {
			if _, isReply := r.Msg.(chain.Reply); timers || isReply || errors.Is(r.Err, chain.ErrPanic) {
				faults++
			}
		}
		faults += Count(r.Children, false)
	}
	return faults
}
