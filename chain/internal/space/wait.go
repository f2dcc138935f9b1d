package space

import (
	"errors"
	"reflect"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/fault"
)

// timersPerLeg is how many timers a wait runs before it sifts their receipts.
// A timer that renews itself can run millions of times in one wait.
const timersPerLeg = 4096

// waiter is what a runner needs to know when Advance asks whether to go on.
type waiter struct {
	lent    bool // a user's function has the chain
	running bool // the runner itself is waiting
	target  uint64
	ran     int // timers in this leg
}

// interrupt is called before each timer, and ends the leg by returning true.
func (r *Runner) interrupt() bool {
	w, err := &r.wait, r.ctx.Err()
	if !w.running {
		if err != nil && w.lent {
			panic(err) // Returning early could leave a user's loop waiting for ever.
		}
		return false
	}
	w.ran++
	// A leg cannot end in the last block, since Advance(0) would not resume it.
	return err != nil || w.ran > timersPerLeg && r.Chain.Height() < w.target
}

// advance takes the wait in o, one leg at a time, and fills in its receipts.
func (r *Runner) advance(o *Outcome) {
	w := &r.wait
	w.running, w.target, w.ran = true, r.Chain.Height()+o.Blocks, 0
	o.Receipts = r.Chain.Advance(o.Blocks)
	var seen sieve
	for r.Chain.Height() < w.target && r.ctx.Err() == nil {
		w.ran = 0
		leg := r.Chain.Advance(w.target - r.Chain.Height())
		for i := range leg {
			if r.KeepReceipts || seen.isNew(leg[i:i+1]) {
				o.Receipts = append(o.Receipts, leg[i])
			} else {
				o.Omitted++
			}
		}
	}
	w.running = false
}

// sieve tells the timers that show something new from those that do not.
type sieve struct {
	results map[result]bool
	places  map[fault.Place]bool
}

// result is all that a search counts about a message.
type result struct {
	to                      chain.Address
	message                 reflect.Type
	timer, failed, outOfGas bool
}

// isNew is given the receipt of one timer.
func (s *sieve) isNew(timer []chain.Receipt) bool {
	if s.results == nil {
		s.results, s.places = map[result]bool{}, map[fault.Place]bool{}
	}
	before := len(s.results) + len(s.places)
	s.add(timer, true)
	for _, f := range fault.List(timer, true) {
		s.places[f.Place] = true
	}
	return len(s.results)+len(s.places) > before
}

func (s *sieve) add(receipts []chain.Receipt, timers bool) {
	for i := range receipts {
		r := &receipts[i]
		s.results[result{r.To, reflect.TypeOf(r.Msg), timers, r.Err != nil, errors.Is(r.Err, chain.ErrOutOfGas)}] = true
		s.add(r.Children, false)
	}
}
