package space

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/show"
)

// Count has the fields of an explore.Count, and converts to one.
type Count struct {
	Message         string
	Tried, Accepted int
	Refusal         string
}

// Counts says how often each type of action was tried and accepted. The zero
// value is empty. Keep one for each job, and Add them up in order.
type Counts struct{ tallies []tally }

type tally struct {
	kind            Kind
	tried, accepted int
	refusal         error // the first
}

// Kind is equal for two waits, and for transactions with one type of message.
type Kind struct {
	message reflect.Type // nil for a wait or a transfer
	sends   bool
}

// Kind returns the action's kind.
func (a *Action) Kind() Kind { return Kind{reflect.TypeOf(a.Tx.Msg), a.Sends} }

// String returns the name of the message's type, "(transfer)" or "(wait)".
func (k Kind) String() string {
	if !k.sends {
		return "(wait)"
	}
	return show.TypeName(k.message)
}

func (c *Counts) tally(kind Kind) *tally {
	for i := range c.tallies {
		if c.tallies[i].kind == kind {
			return &c.tallies[i]
		}
	}
	c.tallies = append(c.tallies, tally{kind: kind})
	return &c.tallies[len(c.tallies)-1]
}

// Record counts a runner's last action. Call it before the runner moves on.
func (c *Counts) Record(r *Runner) {
	o := &r.outcome
	t := c.tally(o.Kind())
	if t.tried++; o.Accepted {
		t.accepted++
	} else if t.refusal == nil {
		t.refusal = o.Err()
	}
}

// Add adds counts that came after these.
func (c *Counts) Add(later *Counts) {
	for _, more := range later.tallies {
		t := c.tally(more.kind)
		t.tried, t.accepted = t.tried+more.tried, t.accepted+more.accepted
		if t.refusal == nil {
			t.refusal = more.refusal
		}
	}
}

// Reset empties the counts, and keeps their memory.
func (c *Counts) Reset() { c.tallies = c.tallies[:0] }

// List returns a count for each kind of action, sorted by name.
func (c *Counts) List(names show.Namer) (list []Count) {
	for _, t := range c.tallies {
		count := Count{Message: t.kind.String(), Tried: t.tried, Accepted: t.accepted}
		if t.accepted == 0 {
			count.Refusal = show.Value(names, t.refusal)
		}
		list = append(list, count)
	}
	slices.SortStableFunc(list, func(a, b Count) int { return cmp.Compare(a.Message, b.Message) })
	return list
}
