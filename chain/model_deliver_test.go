package chain_test

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// This part of the model runs the messages within one transaction or timer.

// delivery is a message in the model, and what came of it.
type delivery struct {
	chain.Receipt
	key        string
	wantsReply bool
	listens    *bool // not nil for a deployment
	children   []*delivery
}

// gasPayer says who pays for the gas of a transaction or timer, and at what price.
type gasPayer struct {
	payer chain.Address
	price chain.Amount
}

// deliverAll runs a message whose value has left its sender, and all that it leads to.
func (m *model) deliverAll(root *delivery, p gasPayer) chain.Receipt {
	for m.queue = []*delivery{root}; len(m.queue) > 0; {
		d := m.queue[0]
		m.queue = m.queue[1:]
		m.deliver(d, p)
		if d.wantsReply && m.listens[d.From] && m.isProgram(d.To) && d.From != d.To {
			reply := chain.Reply{Key: d.key, Value: d.Reply, Err: d.Err}
			m.queue = append(m.queue, m.newChild(d, chain.ChildSent, chain.Message{To: d.From, Msg: reply}))
		}
	}
	return m.receipt(root)
}

// deliver runs one message whose value has left its sender, and undoes it if it fails.
func (m *model) deliver(d *delivery, p gasPayer) {
	before := m.clone()
	m.credit(d.To, d.Value)
	if d.listens != nil {
		m.listens[d.To], m.initializing[d.To] = *d.listens, true
	}
	d.Err = m.handle(d, p)
	if d.listens != nil {
		d.Reply = nil
		delete(m.initializing, d.To)
	}
	if d.Err != nil {
		// The receipt keeps the calls, so their IDs stay taken.
		before.lastID, before.lastCallID = max(before.lastID, m.lastCallID), m.lastCallID
		*m = before
		m.credit(d.From, d.Value)
		d.undo()
	}
}

// undo leaves only the calls below a message, with nothing that they did.
func (d *delivery) undo() {
	d.Events, d.GasReserved = nil, 0
	d.children = slices.DeleteFunc(d.children, func(child *delivery) bool { return child.Kind == chain.ChildSent })
	for _, child := range d.children {
		child.Undone = child.Err == nil
		child.undo()
	}
}

func (m *model) newChild(parent *delivery, kind chain.ChildKind, msg chain.Message) *delivery {
	child := &delivery{Receipt: chain.Receipt{ID: m.nextID(), Kind: kind, From: parent.To, To: msg.To, Msg: msg.Msg, Value: msg.Value}, key: msg.Key}
	if kind != chain.ChildSent {
		m.lastCallID = child.ID
	}
	parent.children = append(parent.children, child)
	return child
}

func (m *model) receipt(d *delivery) chain.Receipt {
	r := d.Receipt
	r.Height = m.height
	for _, child := range d.children {
		r.Children = append(r.Children, m.receipt(child))
		r.GasReserved += r.Children[len(r.Children)-1].GasReserved
	}
	return r
}

func (m *model) handle(d *delivery, p gasPayer) error {
	switch msg := d.Msg.(type) {
	case Run:
		for _, a := range m.scripts[msg.Script] {
			if err := m.perform(d, p, a); err != nil && a.insists {
				return err
			}
		}
		d.Reply = m.counters[d.To]
	case chain.Reply:
		m.counters[d.To]++
		if d.Events = []any{msg.Err == nil}; msg.Key == "b" {
			return errRefused
		}
	case nil:
		if m.hasCode(d.To) && m.listens[d.To] {
			return chain.ErrUnknownMessage
		} else if m.hasCode(d.To) {
			m.counters[d.To]++
		}
	}
	return nil
}

func (m *model) perform(d *delivery, p gasPayer, a action) error {
	self := d.To
	if a.toNewest {
		a.message.To = m.newest[self]
	}
	switch a.verb {
	case doCount:
		m.counters[self] += a.n
	case doReset:
		m.counters[self], m.lists[self] = 0, nil
	case doAppend:
		m.lists[self] = append(slices.Clip(m.lists[self]), a.n)
	case doScore:
		for k := a.n; k <= a.n+a.n%12; k++ {
			m.scores[scoreKey{self, k}] += m.counters[self]
		}
	case doErase:
		maps.DeleteFunc(m.scores, func(k scoreKey, _ int) bool { return k.program == self && k.key >= a.n && k.key <= a.n+10 })
	case doEmit:
		d.Events = append(d.Events, [2]int{m.counters[self], len(m.scoresOf(self))})
	case doTransfer:
		if err := m.debit(self, a.message.Value); err != nil {
			return err
		}
		m.credit(a.message.To, a.message.Value)
	case doSend:
		return m.send(d, p, a.message)
	case doCancel:
		d.Events = append(d.Events, m.cancel(self, a.message.Key))
	case doInvoke:
		return m.invoke(d, p, a.message)
	case doRead:
		return m.read(d, a.message)
	case doDeploy:
		return m.deploy(d, p, a.message, a.n%2 == 0)
	case doFail:
		return errRefused
	case doPanic:
		return chain.ErrPanic
	}
	return nil
}

func (m *model) send(d *delivery, p gasPayer, msg chain.Message) error {
	self := d.To
	if msg.Msg != nil && !m.isProgram(msg.To) {
		return chain.ErrNoProgram
	}
	if msg.Delay == 0 {
		err := m.debit(self, msg.Value)
		if err == nil {
			sent := m.newChild(d, chain.ChildSent, msg)
			sent.wantsReply, m.queue = true, append(m.queue, sent)
		}
		return err
	}
	before, cost, reserved := m.clone(), msg.Value, msg.GasLimit
	if msg.ProgramPays {
		p, cost, reserved = gasPayer{self, m.price}, cost.Add(m.price.Mul(msg.GasLimit)), 0
	}
	m.cancel(self, msg.Key)
	if err := m.debit(self, cost); err != nil {
		*m = before
		return err
	}
	d.GasReserved += reserved
	m.timers = append(m.timers, pricedTimer{chain.Scheduled{
		ID: m.nextID(), Due: m.height + msg.Delay, From: self, To: msg.To, Msg: msg.Msg, Value: msg.Value, GasLimit: msg.GasLimit, Key: msg.Key, Payer: p.payer,
	}, p.price})
	slices.SortStableFunc(m.timers, func(a, b pricedTimer) int { return cmp.Compare(a.Due, b.Due) })
	return nil
}

func (m *model) cancel(self chain.Address, key string) bool {
	i := slices.IndexFunc(m.timers, func(t pricedTimer) bool { return key != "" && t.From == self && t.Key == key })
	if i < 0 {
		return false
	}
	t := m.timers[i]
	m.timers = slices.Delete(m.timers, i, i+1)
	m.credit(t.Payer, t.price.Mul(t.GasLimit))
	m.credit(self, t.Value)
	return true
}

func (m *model) invoke(d *delivery, p gasPayer, msg chain.Message) error {
	if msg.Msg != nil && !m.hasCode(msg.To) {
		return chain.ErrNoProgram
	}
	if err := m.debit(d.To, msg.Value); err != nil {
		return err
	}
	call := m.newChild(d, chain.ChildInvoked, msg)
	if m.deliver(call, p); call.Reply != nil {
		d.Events = append(d.Events, call.Reply)
	}
	return call.Err
}

func (m *model) read(d *delivery, msg chain.Message) error {
	switch {
	case !m.hasCode(msg.To):
		return chain.ErrNoProgram
	case msg.Msg.(Peek).Panics:
		m.newChild(d, chain.ChildRead, msg).Err = chain.ErrPanic
		return chain.ErrPanic
	}
	d.Events = append(d.Events, m.counters[msg.To])
	return nil
}

func (m *model) deploy(d *delivery, p gasPayer, msg chain.Message, listens bool) error {
	if err := m.debit(d.To, msg.Value); err != nil {
		return err
	}
	msg.To = programAddress(d.To, len(m.listens))
	call := m.newChild(d, chain.ChildDeployed, msg)
	call.listens = &listens
	if m.deliver(call, p); call.Err == nil {
		m.newest[d.To] = call.To
	}
	return call.Err
}
