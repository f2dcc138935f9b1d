package audit

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"sync"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/codec"
	"github.com/gamechain-go/gamechain/chain/internal/leaf"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// orders tell the strangers' program what to do in one transaction.
type orders struct {
	calls []chain.Tx // made in turn, whether or not they are refused
	push  bool       // the calls are transfers that run no code
	undo  bool       // undo the transaction unless the program has gained
	watch chain.Tx   // optional: a query whose answer rising is a gain too

	reaction reaction // from now on, when the game pays or calls it
	callBack chain.Tx
	times    uint8 // how often it calls back
}

// reaction is what the strangers' program does with a payment or a message.
type reaction uint8

const (
	accept reaction = iota
	refuse
	burnGas
	callBack
)

// The program's messages are plain data, so the game's own are inside as JSON.
type (
	strangersOrders struct {
		Calls      []packed
		Push, Undo bool
		Watch      packed
		Then       stance
	}
	stance struct {
		Reaction reaction
		Times    uint8
		Call     packed
	}
	packed struct {
		To         chain.Address
		Type, JSON string
		Value      chain.Amount
	}
	getBlockHash struct{ Height uint64 }
)

var (
	errRefused    = errors.New("the strangers' program refuses")
	errNoGain     = errors.New("the strangers' program has not gained, and undoes the transaction")
	errAllRefused = errors.New("all that the strangers' program sent was refused")

	stanceNow = chain.NewVar[stance]("stance")
)

// newProgram returns the strangers' program.
func newProgram(types *messageTypes) chain.Program {
	return chain.NewProgram("strangers' program",
		chain.Stores(stanceNow),
		chain.OnMessage(types.obey),
		chain.OnOther(types.react).Payable(),
		chain.OnQuery(func(v *chain.View, q getBlockHash) (chain.Hash, error) { return v.BlockHash(q.Height), nil }),
	)
}

func (t *messageTypes) obey(ctx *chain.Context, o strangersOrders) error {
	// It refuses nothing during its own calls, which may hand back change.
	during := o.Then
	if during.Reaction != callBack {
		during = stance{}
	}
	stanceNow.Set(ctx, during)
	balance, watched := ctx.Balance(), t.look(ctx, o.Undo, o.Watch)
	accepted := len(o.Calls) == 0
	for _, call := range o.Calls {
		if o.Push {
			accepted = ctx.Transfer(call.To, call.Value) == nil || accepted
		} else {
			accepted = t.invoke(ctx, call) == nil || accepted
		}
	}
	switch {
	case !accepted:
		return errAllRefused
	case o.Undo && ctx.Balance().Cmp(balance) <= 0 && !watched.less(t.look(ctx, true, o.Watch)):
		return errNoGain
	case o.Then.Reaction != callBack:
		stanceNow.Set(ctx, o.Then)
	}
	return nil
}

func (t *messageTypes) react(ctx *chain.Context, _ any) error {
	switch s := stanceNow.Get(ctx); {
	case s.Reaction == refuse:
		return errRefused
	case s.Reaction == burnGas:
		for {
			ctx.UseGas(chain.DefaultGasLimit) // Running out of gas ends the loop.
		}
	case s.Reaction == callBack && s.Times > 0:
		s.Times--
		stanceNow.Set(ctx, s)
		_ = t.invoke(ctx, s.Call) // If the game refuses, the payment should still arrive.
	}
	return nil
}

func (t *messageTypes) invoke(ctx *chain.Context, call packed) error {
	msg, err := t.unpack(call)
	if err == nil {
		_, err = chain.Invoke[any](ctx, chain.Message{To: call.To, Msg: msg, Value: call.Value})
	}
	return err
}

// look returns the sum of the figures in the answer to a query, if one is wanted.
func (t *messageTypes) look(ctx *chain.Context, wanted bool, query packed) money {
	if !wanted || query.Type == "" {
		return money{}
	}
	msg, _ := t.unpack(query)
	answer, _ := chain.Read[any](ctx, query.To, msg) // A query that fails has no figures.
	return sumOfFigures(answer)
}

func sumOfFigures(answer any) (sum money) {
	leaf.Each(reflect.ValueOf(answer), maxElements, func(l leaf.Leaf) {
		switch l.Kind {
		case plain.Amount:
			sum = sum.plus(moneyOf(leaf.Get[chain.Amount](l)))
		case plain.Int, plain.Uint:
			sum = sum.plus(moneyOf(chain.Wei(l.Number())))
		}
	})
	return sum
}

// messageTypes packs messages for the strangers' program, and remembers their
// types by name in order to unpack them. It is safe for concurrent use.
type messageTypes struct{ byName, names sync.Map }

// message returns orders as the message that the program takes.
func (t *messageTypes) message(o *orders) strangersOrders {
	msg := strangersOrders{Push: o.push, Undo: o.undo, Watch: t.pack(o.watch), Then: stance{Reaction: o.reaction}}
	if o.reaction == callBack {
		msg.Then.Times, msg.Then.Call = o.times, t.pack(o.callBack)
	}
	for _, call := range o.calls {
		msg.Calls = append(msg.Calls, t.pack(call))
	}
	return msg
}

func (t *messageTypes) pack(tx chain.Tx) packed {
	p := packed{To: tx.To, Value: tx.Value}
	if tx.Msg != nil {
		v := reflect.ValueOf(tx.Msg)
		p.Type, p.JSON = t.nameOf(v.Type()), string(codec.Append(nil, v, math.MaxInt))
	}
	return p
}

func (t *messageTypes) nameOf(typ reflect.Type) string {
	if name, ok := t.names.Load(typ); ok {
		return name.(string)
	}
	for name := typ.String(); ; name += "'" { // Two types may print alike.
		if owner, _ := t.byName.LoadOrStore(name, typ); owner == typ {
			t.names.Store(typ, name)
			return name
		}
	}
}

func (t *messageTypes) unpack(p packed) (any, error) {
	if p.Type == "" {
		return nil, nil
	}
	typ, ok := t.byName.Load(p.Type)
	if !ok {
		return nil, fmt.Errorf("the strangers' program does not know the type %s", p.Type)
	}
	v := reflect.New(typ.(reflect.Type)).Elem()
	if v.Type().Size() == 0 {
		return v.Interface(), nil
	}
	var tree codec.Tree
	node, err := tree.Parse([]byte(p.JSON), codec.MaxDepth)
	if err == nil {
		err = (&codec.Decoder{MaxMemory: math.MaxInt32}).Decode(node, v)
	}
	return v.Interface(), err
}
