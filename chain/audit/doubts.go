package audit

import (
	"reflect"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/leaf"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// A message that the audit has never got accepted may need a value that the game
// never shows, such as a password or a proof. Honest players may know that value,
// so the message may be their answer to a raid, or their way out.

// doubt is a gain that is not reported, since such a message may answer it.
type doubt struct {
	message reflect.Type
	gain    money
	waited  uint64
}

// neverAccepted lists the types of message that nobody has got accepted so far,
// and that have a field with too many values to try. It looks at those of the
// present position's programs to which one of the moves is sent.
func (w *worker) neverAccepted(moves []move) (types []reflect.Type) {
	for _, t := range w.targets {
		if !slices.ContainsFunc(moves, func(m move) bool {
			return slices.ContainsFunc(m.messages(), func(tx chain.Tx) bool { return tx.To == t.address })
		}) {
			continue
		}
		for _, r := range t.routes {
			if r.typ != nil && !w.hasReached(r.typ) && hasWideField(r.typ) && !w.anyoneCanSend(t, r) {
				types = append(types, r.typ)
			}
		}
	}
	return types
}

func (w *worker) hasReached(typ reflect.Type) bool {
	return slices.Contains(w.tally.reached, typ) || slices.Contains(w.campaign.total.reached, typ)
}

// anyoneCanSend tries a route from the accounts that are not strangers, at points
// of the script. A message that only the owner may send hides no value.
func (w *worker) anyoneCanSend(t *target, r route) bool {
	const tries = 400
	here, sc := w.save(), w.script
	defer w.restore(&here)
	for n := 0; n < tries && len(sc.others) > 0; n++ {
		from := &sc.points[w.IntN(len(sc.points))]
		if w.restore(from); slices.ContainsFunc(w.targets, func(other *target) bool { return other.address == t.address }) {
			w.look()
			if w.apply(send(w.transactionTo(t, r, pick(w.generator, sc.others))), w.Chance).accepted {
				return true
			}
		}
	}
	return false
}

// hasWideField reports whether a type of message has more values than a search goes through.
func hasWideField(typ reflect.Type) bool {
	var size uintptr
	leaf.Each(reflect.Zero(typ), maxElements, func(l leaf.Leaf) {
		if l.Kind != plain.Bool && l.Kind != plain.Address { // The addresses that matter are known.
			size += l.Type().Size()
		}
	})
	return size > 1
}
