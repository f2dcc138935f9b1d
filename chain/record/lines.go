package record

import (
	"iter"
	"reflect"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/codec"
)

const (
	formatName = "gamechain recording"
	version    = 1
	maxLine    = 16 << 20 // bytes, without the line's ending
)

// line is a line being written: a JSON object that is still open.
type line []byte

func newLine(op string) line { return append(make(line, 0, 512), '{').with("op", op) }

// with adds plain data.
func (l line) with(key string, value any) line {
	return codec.Append(codec.AppendKey(l, key), reflect.ValueOf(value), maxLine)
}

// unlessZero adds plain data that the reader takes for zero if it is absent.
func (l line) unlessZero(key string, value any) line {
	if reflect.ValueOf(value).IsZero() {
		return l
	}
	return l.with(key, value)
}

func (l line) closed() []byte { return append(l, '}') }

// appendTyped writes a value whose type the reader cannot know, as an object
// whose one key is the type's name. The value is plain data or a chain.Reply.
func appendTyped(b []byte, name string, value any) []byte {
	b = codec.AppendKey(append(b, '{'), name)
	reply, ok := value.(chain.Reply)
	if !ok {
		return append(codec.Append(b, reflect.ValueOf(value), maxLine), '}')
	}
	b = codec.AppendString(append(b, `{"Key":`...), reply.Key)
	b = append(appendAny(append(b, `,"Value":`...), reply.Value), `,"Err":`...)
	if reply.Err == nil {
		return append(b, "null}}"...)
	}
	return append(codec.AppendQuoted(b, causeOf(reply.Err)), "}}"...)
}

// appendAny is appendTyped with the type's usual name, or null for nil.
func appendAny(b []byte, value any) []byte {
	if value == nil {
		return append(b, "null"...)
	}
	return appendTyped(b, reflect.TypeOf(value).String(), value)
}

func headerLine(s chain.Settings) []byte {
	return line("{").with("format", formatName).with("version", version).
		with("seed", s.Seed).with("gasPrice", s.GasPrice).
		with("blockTime", s.BlockTime.String()).with("genesisTime", s.GenesisTime).
		with("gasSchedule", s.GasSchedule).closed()
}

func endLine(state chain.Hash) []byte { return newLine("end").with("state", state).closed() }

// change is an Op, with what else its lines need.
type change struct {
	chain.Op
	saved, restored uint64     // the numbers of Op.Saved and Op.Snapshot, or 0
	state           chain.Hash // afterwards
}

// lines yields the change's own line, and then one for each timer and child, so
// that neither a long advance nor a deep family makes a long line. The chain
// must not have changed since.
func (ch *change) lines(c *chain.Chain) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if !yield(ch.ownLine(c)) {
			return
		}
		for i := range ch.Receipts {
			r := &ch.Receipts[i]
			if ch.Kind == chain.OpAdvance && !yield(newLine("timer").with("height", r.Height).message(r).closed()) {
				return
			}
			if !yieldChildren(r, yield) {
				return
			}
		}
	}
}

func yieldChildren(parent *chain.Receipt, yield func([]byte) bool) bool {
	for i := range parent.Children {
		child := &parent.Children[i]
		if !yield(newLine("child").with("parent", parent.ID).message(child).closed()) || !yieldChildren(child, yield) {
			return false
		}
	}
	return true
}

func (ch *change) ownLine(c *chain.Chain) []byte {
	var l line
	switch ch.Kind {
	case chain.OpAccount:
		l = newLine("account").with("name", ch.Name).with("address", ch.Address).with("amount", ch.Amount)
	case chain.OpMint:
		l = newLine("mint").with("address", ch.Address).with("amount", ch.Amount)
	case chain.OpDeploy:
		m := ch.Program.Metadata()
		l = newLine("deploy").with("program", m.Name).with("takes", takes(m)).tx(c, ch.Tx, routesOf(m.Init)).outcome(&ch.Receipts[0])
	case chain.OpSend:
		l = newLine("send").tx(c, ch.Tx, routesAt(c, ch.Tx.To)).outcome(&ch.Receipts[0])
	case chain.OpAdvance:
		l = newLine("advance").with("blocks", ch.Blocks).with("height", c.Height())
	case chain.OpRevert:
		l = newLine("revert").with("snapshot", ch.restored).with("height", c.Height())
	}
	return l.unlessZero("saved", ch.saved).with("state", ch.state).closed()
}

// tx adds what it takes to send a transaction again.
func (l line) tx(c *chain.Chain, tx chain.Tx, known routes) line {
	l = l.with("from", tx.From).with("to", tx.To)
	if t := reflect.TypeOf(tx.Msg); t != nil {
		l = appendTyped(codec.AppendKey(l, "msg"), known.name(t), tx.Msg)
		if !slices.Contains(known, t) {
			size, _ := chain.MessageSize(tx.Msg) // it passed when it entered the chain
			l = l.with("unroutedBytes", size)
		}
	}
	return l.unlessZero("value", tx.Value).unlessZero("gasLimit", tx.GasLimit)
}

// message adds a message that a program sent, and its outcome.
func (l line) message(r *chain.Receipt) line {
	l = l.with("from", r.From).with("to", r.To)
	if r.Msg != nil {
		l = appendAny(codec.AppendKey(l, "msg"), r.Msg)
	}
	return l.unlessZero("value", r.Value).unlessZero("gasLimit", r.GasLimit).outcome(r)
}

func (l line) outcome(r *chain.Receipt) line {
	l = l.with("id", r.ID)
	if r.Err != nil {
		l = l.with("error", errorText(r.Err)).with("cause", causeOf(r.Err))
	}
	if r.Reply != nil {
		l = appendAny(codec.AppendKey(l, "reply"), r.Reply)
	}
	if len(r.Events) > 0 {
		l = append(codec.AppendKey(l, "events"), '[')
		for i := 0; i < len(r.Events) && len(l) <= maxLine; i++ {
			l = appendAny(codec.AppendComma(l), r.Events[i])
		}
		l = append(l, ']')
	}
	return l.with("gasUsed", r.GasUsed).unlessZero("gasReserved", r.GasReserved)
}
