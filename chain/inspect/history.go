package inspect

import (
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// history is the latest receipts that led to the present state, and the states
// that one can go back to.
type history struct {
	receipts  []*receipt // oldest first
	snapshots []snapshot // taken on the page, oldest first
	taken     uint64     // how many there have been
	others    []snapshot // taken by anyone, in case the author's code goes back to one
}

// A snapshot is a state with the receipts that led to it.
type snapshot struct {
	ID       uint64 `json:"id,string"`
	Height   uint64 `json:"height,string"`
	state    chain.Snapshot
	receipts []*receipt
}

// follow takes in one change to the chain.
func (h *history) follow(c *chain.Chain, op chain.Op) {
	if op.Saved != (chain.Snapshot{}) {
		h.others = keep(h.others, snapshot{state: op.Saved, receipts: slices.Clone(h.receipts)}, maxSnapshots)
	}
	if op.Kind == chain.OpRevert {
		h.receipts = nil // better none than those of another past
		for _, s := range slices.Concat(h.others, h.snapshots) {
			if s.state == op.Snapshot {
				h.receipts = slices.Clone(s.receipts)
			}
		}
	}
	for _, r := range op.Receipts[max(0, len(op.Receipts)-maxReceipts):] {
		text := describe(c, r)
		if op.Kind == chain.OpDeploy {
			text.Message = "deploy(" + text.Message + ")"
		}
		h.receipts = keep(h.receipts, text, maxReceipts)
	}
}

// keep appends to a list, and drops its oldest item if it is full.
func keep[T any](list []T, item T, most int) []T {
	if len(list) == most {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, item)
}

func (in *Inspector) snapshot(*request) (any, error) {
	h := &in.history
	h.taken++
	s := snapshot{h.taken, in.chain.Height(), in.chain.Snapshot(), slices.Clone(h.receipts)}
	h.snapshots = keep(h.snapshots, s, maxSnapshots)
	return s, nil
}

func (in *Inspector) revert(r *request) (any, error) {
	id := required[uint64](r, "snapshot")
	i := slices.IndexFunc(in.history.snapshots, func(s snapshot) bool { return s.ID == id })
	if i < 0 {
		r.refuse("snapshot", fmt.Errorf("there is no snapshot %d; the last %d are kept", id, maxSnapshots))
	}
	if r.err != nil {
		return nil, r.err
	}
	s := in.history.snapshots[i]
	in.chain.Revert(s.state)
	return s, nil
}
