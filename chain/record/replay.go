package record

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/codec"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// ErrCutOff is the error of a recording that stops before its last line, and
// replayed without a difference up to there.
var ErrCutOff = errors.New("record: the recording is cut off")

// Replay makes a recording's changes to a new chain, and checks each outcome and
// state hash. It returns the chain as far as it got, which is nil only if it
// could not begin. The error is a [*Difference], wraps [ErrCutOff], or says which
// line cannot be read. It reads a line at a time, so its memory does not follow
// the length of the recording.
//
// A deployment gets the program with the recorded name. If several have that
// name, those that take the recorded messages come first. If there are still
// several, they serve one deployment each, in the order given, and the last
// serves the rest.
func Replay(r io.Reader, programs ...chain.Program) (*chain.Chain, error) {
	return ReplayWith(r, nil, programs...)
}

// ReplayWith is Replay that first hands the new chain to watch, which may
// observe it, as for a trace or a gas table, and must not change it.
func ReplayWith(r io.Reader, watch func(*chain.Chain), programs ...chain.Program) (*chain.Chain, error) {
	p := replayer{in: reader{in: bufio.NewReaderSize(r, 64<<10)}}
	var err error
	if p.programs, err = newShelf(programs); err != nil {
		return nil, err
	}
	if p.chain, err = readHeader(&p.in); err != nil {
		return nil, err
	}
	defer p.chain.Observe(func(op chain.Op) { p.change.Op = op })()
	if watch != nil {
		watch(p.chain)
	}
	return p.chain, p.run()
}

type replayer struct {
	in        reader
	programs  shelf
	chain     *chain.Chain
	snapshots recent[uint64, chain.Snapshot]
	change    change // the latest
}

func (p *replayer) run() error {
	l, err := p.in.next()
	for err == nil && l.op() != "end" {
		if err = p.apply(l); err == nil {
			l, err = p.check(l)
		}
	}
	if err != nil {
		return err
	}
	if _, d := compare(l, endLine(p.chain.StateHash())); d != nil {
		return d
	}
	switch _, err := p.in.nextText(); {
	case err == nil:
		return lineError(p.in.number, fmt.Errorf("there is more after the recording's end in line %d", l.number))
	case !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

// apply makes the change that a line tells of.
func (p *replayer) apply(l *recorded) (err error) {
	p.change = change{}
	if l.get("saved", &p.change.saved) {
		p.snapshots.put(p.change.saved, p.chain.Snapshot())
	}
	do := p.prepare(l)
	if l.err != nil {
		return l.err
	}
	defer func() {
		// The engine refuses a used name, and too much money or time, with a
		// panic. One that comes after the change is a watcher's.
		if p.change.Kind == 0 {
			if refusal := recover(); refusal != nil {
				err = lineError(l.number, errors.New(codec.Clip(fmt.Sprint(refusal), maxErrorText)))
			}
		}
	}()
	if err := do(); p.change.Kind == 0 {
		return &Difference{l.number, "outcome", `"accepted"`, string(codec.AppendQuoted(nil, "rejected: "+errorText(err)))}
	}
	p.change.state = p.chain.StateHash()
	return nil
}

// prepare reads a line, and returns the call that makes its change. It leaves
// what is wrong with the line in l.err.
func (p *replayer) prepare(l *recorded) (do func() error) {
	var op string
	var amount chain.Amount
	switch l.require("op", &op); op {
	case "account":
		var name string
		l.require("name", &name)
		l.require("amount", &amount)
		return func() error { p.chain.NewAccount(name, amount); return nil }
	case "mint":
		var address chain.Address
		l.require("address", &address)
		l.require("amount", &amount)
		return func() error { p.chain.Mint(address, amount); return nil }
	case "deploy":
		return p.prepareDeploy(l)
	case "send":
		var to chain.Address
		l.require("to", &to)
		tx := readTx(l, p.chain.Name(to), routesAt(p.chain, to))
		tx.To = to
		return func() error { _, err := p.chain.Send(tx); return err }
	case "advance":
		var blocks uint64
		if l.require("blocks", &blocks); blocks == 0 {
			l.fail(errors.New("blocks: an advance is of 1 block or more"))
		}
		return func() error { p.chain.Advance(blocks); return nil }
	case "revert":
		l.require("snapshot", &p.change.restored)
		snapshot, kept := p.snapshots.get(p.change.restored)
		if !kept {
			l.fail(fmt.Errorf("snapshot %d was not saved, or is not among the %d most recently saved or restored", p.change.restored, maxSnapshots))
		}
		return func() error { p.chain.Revert(snapshot); return nil }
	}
	l.fail(unknown("op", op, "a change is one of", []string{"account", "mint", "deploy", "send", "advance", "revert"}))
	return nil
}

func (p *replayer) prepareDeploy(l *recorded) (do func() error) {
	var name string
	var takes []string
	l.require("program", &name)
	l.get("takes", &takes)
	program, err := p.programs.pick(name, takes)
	if err != nil {
		l.fail(err)
		return nil
	}
	tx := readTx(l, "the init of "+name, routesOf(program.Metadata().Init))
	return func() error { _, err := p.chain.DeployTx(program, tx); return err }
}

// readTx reads a transaction, all but its To.
func readTx(l *recorded, receiver string, known routes) (tx chain.Tx) {
	l.require("from", &tx.From)
	l.get("value", &tx.Value)
	l.get("gasLimit", &tx.GasLimit)
	typed := l.object.Get("msg")
	if typed.IsNil() {
		return tx
	}
	if typed.Kind() != codec.Object || typed.Len() != 1 {
		l.fail(codec.Within("msg", codec.Want("an object with the message's type for its one key", typed)))
		return tx
	}
	only := typed.SortedMembers()[0]
	name, value := string(only.Key), only.Value
	var size uint64
	switch t := known.find(name); {
	case t != nil:
		msg := reflect.New(t).Elem()
		l.fail(codec.Within("msg."+name, decode(codec.Exact, value, msg)))
		tx.Msg = msg.Interface()
	case !l.get("unroutedBytes", &size):
		var names []string
		for _, t := range known {
			names = append(names, known.name(t))
		}
		l.fail(unknown("message", name, codec.Quote(receiver)+" takes", names))
	case size > plain.MaxBytes:
		l.fail(fmt.Errorf("unroutedBytes: a message has at most %d bytes, and it is %d", plain.MaxBytes, size))
	default:
		tx.Msg = make(unroutedMessage, size)
	}
	return tx
}

// check compares the latest change with its lines, of which l is the first. It
// returns the line after them.
func (p *replayer) check(l *recorded) (next *recorded, err error) {
	var firstTotal *Difference
	for replayed := range p.change.lines(p.chain) {
		outcome, total := compare(l, replayed)
		if outcome != nil {
			return nil, outcome
		}
		firstTotal = cmp.Or(firstTotal, total)
		if l, err = p.in.next(); err != nil {
			break
		}
	}
	switch {
	case err == nil && isMessage(l.object):
		return nil, &Difference{l.number, "next message", summary(l.object), nothing}
	case firstTotal != nil:
		return nil, firstTotal
	}
	return l, err
}
