package audit

import (
	"reflect"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/leaf"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/chain/internal/probe"
	"github.com/gamechain-go/gamechain/chain/internal/space"
)

// maxStoredInWalk is the largest map that is read again for each walk.
const maxStoredInWalk = 24

// generator makes up messages and waits for a world's present position.
type generator struct {
	*world
	space.Chance
	seen   dictionary         // what is stored in this position, and what its last moves showed
	knows  func(*secret) bool // whether the sender can use a secret
	sender chain.Address      // of the message being made
}

// look reads the present position's public values into the dictionary.
func (g *generator) look() {
	g.seen.clear()
	for t, n := g.trail, 0; t != nil && n < 4; t, n = t.before, n+1 {
		for _, tx := range t.messages() {
			g.see(reflect.ValueOf(tx.Msg))
		}
	}
	storage := probe.StorageOf(g.Chain)
	for i := range min(len(g.targets), maxElements) {
		t := g.targets[len(g.targets)-1-i]
		storage.EachStored(t.address, maxStoredInWalk, g.seeStored)
		if len(t.queries) > 0 && g.percent(30) {
			g.sender = pick(g, g.stage.strangers)
			answer, _ := g.Chain.Query(t.address, g.fresh(pick(g, t.queries).typ)) // A refusal has no answer.
			g.see(reflect.ValueOf(answer))
		}
	}
}

func (g *generator) seeStored(stored probe.Stored) {
	g.see(stored.Key)
	g.see(stored.Value)
}

func (g *generator) see(v reflect.Value) { g.seen.addValue(v, &g.script.secrets) }

// transaction makes up a transaction from that sender to one of the game's programs.
func (g *generator) transaction(from chain.Address) chain.Tx {
	if steps := g.script.steps; len(steps) > 0 && g.percent(30) {
		if step := &steps[g.IntN(len(steps))]; step.sends {
			return g.imitate(&step.tx, from, 50)
		}
	}
	if earlier := g.earlier(); earlier != nil && g.percent(30) {
		return g.imitate(earlier, from, 75)
	}
	t := g.target()
	if len(t.routes) == 0 {
		return chain.Tx{From: from, To: t.address}
	}
	g.sender = from
	r := pick(g, t.routes)
	tx := chain.Tx{From: from, To: t.address, Msg: g.fresh(r.typ)}
	if r.payable {
		tx.Value = g.payment(tx.Msg)
	}
	return tx
}

// earlier returns one of the last transactions that were accepted outside the
// script, or nil. With one leaf changed, it is the likeliest to be accepted again.
func (g *generator) earlier() *chain.Tx {
	t := g.trail
	for back := g.IntN(min(t.len(), 24) + 1); back > 1; back-- {
		t = t.before
	}
	switch {
	case t == nil:
	case t.kind == sending:
		return &t.tx
	case t.kind == ordering && !t.orders.push:
		return &t.orders.calls[0]
	}
	return nil
}

// target picks a program. It prefers those that the script uses, and the newest.
func (g *generator) target() *target {
	if steps := g.script.steps; len(g.targets) > 1 && len(steps) > 0 && g.percent(40) {
		to := g.rename(pick(g, steps).tx.To)
		for _, t := range g.targets {
			if t.address == to && len(t.routes) > 0 {
				return t
			}
		}
	}
	if g.percent(20) {
		return g.targets[len(g.targets)-1]
	}
	return pick(g, g.targets)
}

// fresh makes up a value of a type, or nil for no type.
func (g *generator) fresh(typ reflect.Type) any {
	if typ == nil {
		return nil
	}
	v := reflect.New(typ).Elem()
	g.fill(plain.Describe(typ), v)
	return v.Interface()
}

// imitate returns a transaction as another sender would send it. With
// that chance in percent, one leaf of its message or its value is changed too.
func (g *generator) imitate(like *chain.Tx, from chain.Address, change int) chain.Tx {
	g.sender = from
	tx := chain.Tx{From: from, To: g.rename(like.To), Value: like.Value}
	leaves := 0
	tx.Msg = leaf.Rewrite(like.Msg, func(l leaf.Leaf) {
		leaves++
		if l.Kind == plain.Address {
			leaf.Set(l, replacing(like.From, from)(g.rename(leaf.Get[chain.Address](l))))
		} else if s := g.script.secrets.find(l); s != nil && !g.knows(s) {
			spoil(l, uint64(from[0]))
		}
	})
	if leaves > 1 && g.percent(change/8) {
		tx.Msg = swapAddresses(tx.Msg)
	}
	for ; g.percent(change); change /= 3 {
		paid := !tx.Value.IsZero()
		if leaves > 0 && (!paid || g.percent(60)) {
			tx.Msg = editLeaf(tx.Msg, g.IntN(leaves), g.fillLeaf)
		}
		if paid && g.percent(60) {
			tx.Value = g.payment(tx.Msg)
		}
	}
	return tx
}

// swapAddresses returns a copy of a message with its first two addresses swapped.
func swapAddresses(msg any) any {
	var found []leaf.Leaf
	return leaf.Rewrite(msg, func(l leaf.Leaf) {
		if l.Kind != plain.Address {
			return
		}
		if found = append(found, l); len(found) == 2 {
			first := leaf.Get[chain.Address](found[0])
			leaf.Set(found[0], leaf.Get[chain.Address](l))
			leaf.Set(l, first)
		}
	})
}

// editLeaf returns a copy of a message with one leaf edited, counting from 0.
func editLeaf(msg any, n int, edit func(leaf.Leaf)) any {
	return leaf.Rewrite(msg, func(l leaf.Leaf) {
		if n--; n == -1 {
			edit(l)
		}
	})
}

// blocks makes up the length of a wait: to the next block, to a timer or a
// deadline that the game has stored, or far ahead.
func (g *generator) blocks() uint64 {
	n := g.IntN(100)
	next, pending := g.NextTimer()
	switch {
	case n < 35 && pending:
		return max(next-uint64(g.IntN(4)/3), 1)
	case n < 20:
		return 1
	case n < 55:
		return 1 + g.Uint64N(16)
	case n < 78:
		if blocks := pick(g, g.blocksTo(g.known())); blocks-1 < 1e9 {
			return max(blocks+g.Uint64N(3)-1, 1)
		}
	}
	return pick(g, []uint64{101, 258, 1001, 10_001, 100_001, 1_000_001, 20_000_000})
}

// blocksTo returns the waits that a number may stand for: as a height, as a
// number of blocks, as a time, and as a number of seconds. Some may be absurd.
func (g *generator) blocksTo(n uint64) []uint64 {
	blockTime := g.Chain.Settings().BlockTime
	inBlocks := func(seconds uint64) uint64 {
		return uint64((time.Duration(min(seconds, 1<<33))*time.Second-1)/blockTime) + 1
	}
	return []uint64{n - g.Chain.Height(), n, inBlocks(n - uint64(g.Chain.Now().Unix())), inBlocks(n)}
}

// stranger picks one of the strangers' plain accounts, most often the first.
func (g *generator) stranger() chain.Address {
	return g.stage.accounts[pick(g, []int{0, 0, 0, 0, 0, 0, 1, 1, 1, 2})]
}

// involved returns the sender of the last transaction outside the script, or now
// and then an address in its message. That is who can most often go on from there.
func (g *generator) involved() (a chain.Address) {
	t := g.trail
	for t != nil && t.kind != sending && t.kind != ordering {
		t = t.before
	}
	if t == nil {
		return a
	}
	tx := t.messages()[0]
	a = tx.From
	leaf.Each(reflect.ValueOf(tx.Msg), maxElements, func(l leaf.Leaf) {
		if l.Kind == plain.Address && g.percent(40) {
			a = leaf.Get[chain.Address](l)
		}
	})
	return a
}

// orders makes up orders for the strangers' program, around a first call.
func (g *generator) orders(first chain.Tx) move {
	o := orders{calls: []chain.Tx{first}}
	switch n := g.IntN(100); {
	case n < 25:
	case n < 36:
		o.reaction = refuse
	case n < 45:
		o.reaction = burnGas
	case n < 73:
		g.addCallBack(&o)
	default:
		for o.undo = n < 95; (!o.undo && len(o.calls) == 1) || len(o.calls) < 3 && g.percent(35); {
			o.calls = append(o.calls, g.transaction(first.From))
		}
		if o.undo && len(g.script.watches) > 0 && g.percent(70) {
			o.watch = pick(g, g.script.watches)
		}
	}
	return order(o)
}

// addCallBack has the program call back in: with its first call again, or with another.
func (g *generator) addCallBack(o *orders) {
	o.reaction, o.times, o.callBack = callBack, uint8(1+g.IntN(4)/3), o.calls[0]
	if g.percent(55) {
		o.callBack = g.transaction(g.stage.program)
	}
}

// push makes up a transfer that forces money on one of the game's programs.
func (g *generator) push() move {
	g.sender = g.stage.program
	return order(orders{push: true, calls: []chain.Tx{{To: g.target().address, Value: pick(g, []chain.Amount{chain.Wei(1), g.payment(nil), g.payment(nil)})}}})
}

// attack makes up a stranger's move.
func (g *generator) attack() move {
	switch n := g.IntN(100); {
	case n < 13:
		return wait(g.blocks())
	case n < 16:
		return g.push()
	}
	from := g.involved()
	if g.percent(45) || from == g.stage.standIn || !g.stage.isStranger(from) {
		if from = g.stranger(); g.percent(28) {
			from = g.stage.program
		}
	}
	if from == g.stage.program {
		return g.orders(g.transaction(from))
	}
	return send(g.transaction(from))
}
