package chain_test

import (
	"reflect"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// disguised hides a program from the engine's short cut for NewProgram.
type disguised struct {
	chain.Program
	edit func(*chain.Metadata)
}

func (d disguised) Metadata() chain.Metadata {
	m := d.Program.Metadata()
	d.edit(&m)
	return m
}

func disguise(p chain.Program) chain.Program { return disguised{p, func(*chain.Metadata) {}} }

func TestOnOtherTakesWhatHasNoRoute(t *testing.T) {
	for name, wrap := range map[string]func(chain.Program) chain.Program{"plain": func(p chain.Program) chain.Program { return p }, "wrapped": disguise} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Mint(w.home, chain.Wei(3))
			var got []any
			other := chain.OnOther(func(_ *chain.Context, msg any) error { got = append(got, msg); return nil })
			open, mean := w.deploy(wrap(w.program("open", other.Payable())), nil), w.deploy(wrap(w.program("mean", other)), nil)
			w.must(chain.Tx{From: w.alice, To: open, Value: chain.Wei(1)})
			w.must(chain.Tx{From: w.alice, To: mean, Msg: Note{"a"}})
			alone := chain.Message{To: open, Value: chain.Wei(1)}
			w.run(invoke(alone), send(alone), transfer(open, chain.Wei(1)), w.call(open, send(w.child(w.away))))
			same(t, "messages", got, []any{nil, Note{"a"}, nil, nil})
			same(t, "balance", w.Balance(open), chain.Wei(4))

			isError(t, w.try(chain.Tx{From: w.alice, To: mean, Value: chain.Wei(1)}).Err, chain.ErrNotPayable, "a transfer")
			isError(t, w.try(chain.Tx{From: w.alice, To: open, Msg: Private{}}).Err, chain.ErrSelfOnly)
			isError(t, w.try(chain.Tx{From: w.alice, To: open, Msg: chain.Reply{}}).Err, chain.ErrNotData)
			_, err := chain.Call[int](w.Chain, chain.Tx{From: w.alice, To: open, Msg: Note{}})
			isError(t, err, chain.ErrReplyType, "OnOther")
			metadata, err := w.Metadata(open)
			noError(t, err)
			same(t, "metadata", metadata.Other, &chain.Signature{Payable: true})
			metadata.Other.Payable = false
			metadata, _ = w.Metadata(open)
			same(t, "metadata, after a change to a copy", metadata.Other.Payable, true)
		})
	}
}

func TestOnOtherIsNeverGivenAReply(t *testing.T) {
	p := chain.NewProgram("p", chain.OnOther(func(*chain.Context, any) error { return nil }))
	_, err := p.Handle(nil, chain.Reply{})
	isError(t, err, chain.ErrUnknownMessage)
}

func TestStoresShowInTheMetadata(t *testing.T) {
	w := newWorld(t)
	whole := reflect.TypeFor[int]()
	p := w.program("p", chain.Stores(scores), chain.Stores(counter))
	for _, p := range []chain.Program{p, disguise(p)} {
		address := w.deploy(p, nil)
		metadata, err := w.Metadata(address)
		noError(t, err)
		if want := []chain.Store{{Name: "scores", Key: whole, Value: whole}, {Name: "counter", Value: whole}}; !reflect.DeepEqual(metadata.Stores, want) {
			t.Errorf("the stores are %v, want %v", metadata.Stores, want)
		}
		r := w.try(chain.Tx{From: w.alice, To: address, Msg: w.do(act(func(ctx *chain.Context) { chain.NewVar[bool]("counter").Get(ctx) }))})
		isError(t, r.Err, chain.ErrPanic, "Var[int] and a Var[bool]")
		w.runAt(address, setCounter(1), setScore(1, 1))
	}
}

func TestBadDeclarationsAreRefused(t *testing.T) {
	other := chain.OnOther(func(*chain.Context, any) error { return nil })
	for phrase, declare := range map[string]func(){
		`"counter" twice`:  func() { chain.NewProgram("p", chain.Stores(counter, chain.NewVar[int]("counter"))) },
		"NewVar or NewMap": func() { chain.Stores(chain.Var[int]{}) },
		"zero value":       func() { chain.Stores(nil) },
		"two OnOther":      func() { chain.NewProgram("p", other, other) },
		"OnOther is nil":   func() { chain.OnOther(nil) },
	} {
		isError(t, panicOf(declare), nil, phrase)
	}
	type neverStored struct{ N int }
	w := newWorld(t)
	for phrase, value := range map[string]reflect.Type{"no Var or Map has its types": reflect.TypeFor[neverStored](), "float64": reflect.TypeFor[float64]()} {
		_, err := w.Deploy(w.alice, disguised{w.program("p"), func(m *chain.Metadata) { m.Stores = []chain.Store{{Name: "x", Value: value}} }}, nil)
		isError(t, err, nil, phrase)
	}
}

func TestSizeOfAMessageAndTheLastHeight(t *testing.T) {
	size, err := chain.MessageSize(Note{"four"})
	noError(t, err)
	same(t, "size", size, 4)
	_, err = chain.MessageSize(1.5)
	isError(t, err, chain.ErrNotData)

	c := chain.New()
	c.Advance(c.LastHeight())
	isError(t, panicOf(func() { c.Advance(1) }), chain.ErrOverflow)
}
