package record

import (
	"fmt"
	"io"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// Start records each change to a chain, until stop is called. If the chain is in
// use, Start first writes its state as [Save] does, and can fail as Save can.
//
// Each change's lines go to w as it happens, one Write for each, so a run that
// crashes leaves a recording up to there. stop writes the last line, and does not
// close w. It returns the error that ended the recording early, if one did: a
// failed write, a line over 16 MiB, or a revert to a snapshot that is from another
// chain, from before the recording, or not among the 10,000 most recently taken or
// restored. The lines before the error replay as a recording that is cut off.
func Start(c *chain.Chain, w io.Writer) (stop func() error, err error) {
	r := &recorder{format: newFormatter(c, version), out: writer{w: w}}
	if isNew(c) {
		r.state = c.StateHash()
		r.out.writeChecked(headerLine(c.Settings(), false))
	} else {
		writeState(&r.out, c)
	}
	if r.out.err != nil {
		return nil, r.out.err
	}
	r.detach = c.Observe(r.observe)
	return r.stop, nil
}

func isNew(c *chain.Chain) bool {
	// With free gas, a transaction may leave nothing behind but a used ID.
	t := probe.WorldOf(c).Totals()
	return t.LastID == 0 && t.Height == 0 && t.Minted.IsZero() && len(c.Accounts()) == 0
}

type recorder struct {
	format    *formatter
	out       writer
	detach    func()     // nil once the recording has ended
	state     chain.Hash // for the end line
	snapshots recent[chain.Snapshot, uint64]
	lastSaved uint64
}

func (r *recorder) observe(op chain.Op) {
	r.state = r.format.chain.StateHash()
	ch := change{Op: op, state: r.state}
	if op.Saved != (chain.Snapshot{}) {
		r.lastSaved++
		ch.saved = r.lastSaved
		r.snapshots.put(op.Saved, ch.saved)
	}
	if op.Kind == chain.OpRevert {
		var kept bool
		if ch.restored, kept = r.snapshots.get(op.Snapshot); !kept {
			r.out.fail(fmt.Errorf("a revert to a snapshot that is from another chain or from before the recording, or is not among the %d most recently taken or restored", maxSnapshots))
		}
	}
	for l := range r.format.lines(&ch) {
		if r.out.write(l); r.out.err != nil {
			r.end()
			return
		}
	}
}

func (r *recorder) end() {
	r.detach()
	r.detach, r.snapshots = nil, recent[chain.Snapshot, uint64]{}
}

func (r *recorder) stop() error {
	if r.detach != nil {
		r.end()
		r.out.writeChecked(endLine(r.state))
	}
	return r.out.err
}
