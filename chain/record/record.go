package record

import (
	"errors"
	"fmt"
	"io"

	"github.com/gamechain-go/gamechain/chain"
)

// Start records each change to a chain, until stop is called. The chain must be
// as [chain.New] made it, since a recording holds changes and no state.
//
// Each line goes to w in one Write as the change happens, so a run that crashes
// leaves a recording up to there. stop writes the last line, and does not close
// w. It returns the error that ended the recording early, if one did: a failed
// write, a line over 16 MiB, or a revert to a snapshot that is from another
// chain or not among the 10,000 most recently taken or restored. The lines
// before it replay as a recording that is cut off.
func Start(c *chain.Chain, w io.Writer) (stop func() error, err error) {
	if !isNew(c) {
		return nil, errors.New("record: the chain has changed since chain.New; start recording before the first account, transaction or advance")
	}
	r := &recorder{chain: c, w: w, state: c.StateHash()}
	if r.write(headerLine(c.Settings())); r.err != nil {
		return nil, r.err
	}
	r.detach = c.Observe(r.observe)
	return r.stop, nil
}

func isNew(c *chain.Chain) bool {
	// With free gas a transaction may leave nothing behind but a used ID.
	next, _ := c.Fork(chain.WithGasPrice(chain.Amount{})).Send(chain.Tx{})
	return next.ID == 1 && c.Height() == 0 && len(c.Accounts()) == 0
}

type recorder struct {
	chain     *chain.Chain
	w         io.Writer
	detach    func() // nil once the recording has ended
	err       error
	lines     uint64
	state     chain.Hash
	snapshots recent[chain.Snapshot, uint64]
	lastSaved uint64
}

func (r *recorder) observe(op chain.Op) {
	r.state = r.chain.StateHash()
	ch := change{Op: op, state: r.state}
	if op.Saved != (chain.Snapshot{}) {
		r.lastSaved++
		ch.saved = r.lastSaved
		r.snapshots.put(op.Saved, ch.saved)
	}
	if op.Kind == chain.OpRevert {
		var kept bool
		if ch.restored, kept = r.snapshots.get(op.Snapshot); !kept {
			r.fail(fmt.Errorf("a revert to a snapshot that is from another chain or from before the recording, or is not among the %d most recently taken or restored", maxSnapshots))
			return
		}
	}
	for text := range ch.lines(r.chain) {
		if r.write(text); r.err != nil {
			return
		}
	}
}

func (r *recorder) write(text []byte) {
	if len(text) > maxLine {
		r.fail(errLongLine)
		return
	}
	n, err := r.w.Write(append(text, '\n'))
	if err == nil && n <= len(text) {
		err = io.ErrShortWrite
	}
	if err != nil {
		r.fail(err)
		return
	}
	r.lines++
}

func (r *recorder) fail(err error) {
	r.err = fmt.Errorf("record: cannot write line %d: %w", r.lines+1, err)
	r.end()
}

func (r *recorder) end() {
	if r.detach != nil {
		r.detach()
	}
	r.detach, r.snapshots = nil, recent[chain.Snapshot, uint64]{}
}

func (r *recorder) stop() error {
	if r.detach != nil {
		r.end()
		r.write(endLine(r.state))
	}
	return r.err
}
