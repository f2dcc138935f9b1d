package explore

import (
	"reflect"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
)

// tallies counts actions by their kind, in the order first seen.
type tallies []tally

type tally struct {
	kind            actionKind
	tried, accepted int
	refusal         error // the first
}

type actionKind struct {
	message reflect.Type // nil for a wait or a transfer
	sends   bool
}

func (k actionKind) String() string {
	if !k.sends {
		return "(wait)"
	}
	return show.TypeName(k.message)
}

func kindOf(a *Action) actionKind { return actionKind{reflect.TypeOf(a.tx.Msg), a.sends} }

// index returns the place of a kind, which it adds if need be.
func (t *tallies) index(kind actionKind) int {
	for i := range *t {
		if (*t)[i].kind == kind {
			return i
		}
	}
	*t = append(*t, tally{kind: kind})
	return len(*t) - 1
}

// count counts an action that had these receipts.
func (t *tally) count(accepted bool, receipts []chain.Receipt) {
	if t.tried++; accepted {
		t.accepted++
	} else if t.refusal == nil {
		t.refusal = receipts[0].Err
	}
}

func (t *tallies) add(more tallies) {
	for _, m := range more {
		total := &(*t)[t.index(m.kind)]
		total.tried, total.accepted = total.tried+m.tried, total.accepted+m.accepted
		if total.refusal == nil {
			total.refusal = m.refusal
		}
	}
}
