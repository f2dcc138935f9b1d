// Package fault tells a program's bugs from its refusals.
//
// A fault is a panic, wherever it happens, or the failure of a timer or a Reply
// handler, since nobody is there to see that or to try again.
package fault

import (
	"errors"
	"reflect"

	"github.com/gamechain-go/gamechain/chain"
)

// Fault is one failure that is a bug.
type Fault struct {
	Receipt *chain.Receipt // the message that failed; it points into the receipts given
	Place   Place
}

// Count returns the number of faults among receipts and their descendants.
// timers says whether the receipts themselves are those of timers.
func Count(receipts []chain.Receipt, timers bool) (faults uint64) {
	walk(receipts, timers, func(*chain.Receipt) { faults++ })
	return faults
}

// List returns the faults that Count counts, each message before its children.
// Several of them may have the same place.
func List(receipts []chain.Receipt, timers bool) (faults []Fault) {
	walk(receipts, timers, func(r *chain.Receipt) { faults = append(faults, Fault{r, placeOf(r)}) })
	return faults
}

func walk(receipts []chain.Receipt, timers bool, found func(*chain.Receipt)) {
	for i := range receipts {
		r := &receipts[i]
		if r.Err != nil {
			if _, isReply := r.Msg.(chain.Reply); timers || isReply || errors.Is(r.Err, chain.ErrPanic) {
				found(r)
			}
		}
		walk(r.Children, false, found)
	}
}

func placeOf(r *chain.Receipt) Place {
	if panicked, ok := errors.AsType[*chain.PanicError](r.Err); ok {
		if line := authorsLine(panicked.Stack); line != "" {
			return Place{Line: line}
		}
	}
	return Place{Program: r.To, Message: reflect.TypeOf(r.Msg)}
}
