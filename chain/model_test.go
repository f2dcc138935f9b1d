package chain_test

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// model is a second, simple implementation of a chain, for programs that run
// scripts. It rolls back by keeping a copy. It does not count gas: it is told
// how much a transaction used, and whether it ran out.
type model struct {
	scripts      scripts
	price        chain.Amount
	height       uint64
	lastID       chain.ID
	minted, fees chain.Amount
	balances     map[chain.Address]chain.Amount
	listens      map[chain.Address]bool // for each program, whether it routes Reply
	counters     map[chain.Address]int
	lists        map[chain.Address][]int
	scores       map[scoreKey]int
	timers       []pricedTimer
}

type scoreKey struct {
	program chain.Address
	key     int
}

type pricedTimer struct {
	chain.Scheduled
	price chain.Amount
}

func newModel(all scripts, price chain.Amount) model {
	return model{
		scripts: all, price: price, balances: map[chain.Address]chain.Amount{}, listens: map[chain.Address]bool{},
		counters: map[chain.Address]int{}, lists: map[chain.Address][]int{}, scores: map[scoreKey]int{},
	}
}

func (m model) clone() model {
	m.balances, m.listens, m.counters = maps.Clone(m.balances), maps.Clone(m.listens), maps.Clone(m.counters)
	m.lists, m.scores, m.timers = maps.Clone(m.lists), maps.Clone(m.scores), slices.Clone(m.timers)
	return m
}

func (m *model) isProgram(a chain.Address) bool          { _, is := m.listens[a]; return is }
func (m *model) credit(to chain.Address, a chain.Amount) { m.balances[to] = m.balances[to].Add(a) }
func (m *model) nextID() chain.ID                        { m.lastID++; return m.lastID }

func (m *model) debit(from chain.Address, a chain.Amount) error {
	if m.balances[from].Cmp(a) < 0 {
		return chain.ErrInsufficientFunds
	}
	m.balances[from] = m.balances[from].Sub(a)
	return nil
}

// delivery is a message in the model, and what came of it.
type delivery struct {
	chain.Receipt
	key        string
	wantsReply bool // a Reply may come for it
	children   []*delivery
}

// gasPayer says who pays for the gas of a transaction or timer, and at what price.
type gasPayer struct {
	payer chain.Address
	price chain.Amount
}

// deliverAll runs a message whose value has left its sender, and all that it leads to.
func (m *model) deliverAll(root *delivery, p gasPayer) chain.Receipt {
	for queue := []*delivery{root}; len(queue) > 0; queue = queue[1:] {
		d, before := queue[0], m.clone()
		m.credit(d.To, d.Value)
		if d.Err = m.handle(d, p); d.Err != nil {
			*m, d.Events, d.children, d.GasReserved = before, nil, nil, 0
			m.credit(d.From, d.Value)
		}
		if d.wantsReply && m.listens[d.From] && m.isProgram(d.To) && d.From != d.To {
			reply := chain.Reply{Key: d.key, Value: d.Reply, Err: d.Err}
			d.children = append(d.children, &delivery{Receipt: chain.Receipt{ID: m.nextID(), From: d.To, To: d.From, Msg: reply}})
		}
		queue = append(queue, d.children...)
	}
	return m.receipt(root)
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
		if m.isProgram(d.To) {
			return chain.ErrUnknownMessage
		}
	}
	return nil
}

func (m *model) perform(d *delivery, p gasPayer, a action) error {
	self := d.To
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
			sent := chain.Receipt{ID: m.nextID(), From: self, To: msg.To, Msg: msg.Msg, Value: msg.Value}
			d.children = append(d.children, &delivery{Receipt: sent, key: msg.Key, wantsReply: true})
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

// gasUse is what the model is told about a transaction or timer.
type gasUse struct {
	used   chain.Gas
	ranOut bool
}

// settle runs a transaction or timer whose value and gas money have been taken.
func (m *model) settle(root *delivery, p gasPayer, gas gasUse) chain.Receipt {
	var r chain.Receipt
	if gas.ranOut {
		root.Err, gas.used = chain.ErrOutOfGas, root.GasLimit
		m.credit(root.From, root.Value)
		r = m.receipt(root)
	} else {
		r = m.deliverAll(root, p)
	}
	r.GasUsed, r.Fee = gas.used, p.price.Mul(gas.used)
	m.fees = m.fees.Add(r.Fee)
	m.credit(p.payer, p.price.Mul(r.GasLimit-r.GasUsed-r.GasReserved))
	return r
}

// limit returns a transaction's gas limit, or why it is rejected.
func (m *model) limit(tx chain.Tx, deploys bool) (chain.Gas, error) {
	switch {
	case m.isProgram(tx.From):
		return 0, chain.ErrProgramSender
	case tx.Msg != nil && !deploys && !m.isProgram(tx.To):
		return 0, chain.ErrNoProgram
	case m.balances[tx.From].Cmp(tx.Value.Add(m.price.Mul(tx.GasLimit))) < 0:
		return 0, chain.ErrInsufficientFunds
	case tx.GasLimit != 0:
		return tx.GasLimit, nil
	}
	if spare := m.balances[tx.From].Sub(tx.Value); spare.Cmp(m.price.Mul(30_000_000)) < 0 {
		return spare.MulDiv(chain.Wei(1), m.price).Uint256().Uint64(), nil
	}
	return 30_000_000, nil
}

// transact runs a transaction. For a deployment, listens is not nil.
func (m *model) transact(tx chain.Tx, listens *bool, gas gasUse) chain.Receipt {
	root := &delivery{Receipt: chain.Receipt{Height: m.height, From: tx.From, To: tx.To, Msg: tx.Msg, Value: tx.Value, GasLimit: tx.GasLimit}}
	limit, err := m.limit(tx, listens != nil)
	if err == nil && gas.ranOut && tx.GasLimit == 0 && limit < 30_000_000 {
		err = chain.ErrInsufficientFunds
	}
	if root.Err = err; err != nil {
		return root.Receipt
	}
	root.ID, root.GasLimit = m.nextID(), limit
	_ = m.debit(tx.From, tx.Value.Add(m.price.Mul(limit)))
	if listens != nil {
		m.listens[tx.To] = *listens
	}
	r := m.settle(root, gasPayer{tx.From, m.price}, gas)
	if listens != nil {
		if r.Reply = nil; r.Err != nil {
			delete(m.listens, tx.To)
		}
	}
	return r
}

// advance runs the timers that fall due, and is told of each one's gas in turn.
func (m *model) advance(blocks uint64, gas func(i int) gasUse) (receipts []chain.Receipt) {
	target := m.height + blocks
	for len(m.timers) > 0 && m.timers[0].Due <= target {
		t := m.timers[0]
		m.height, m.timers = t.Due, m.timers[1:]
		root := &delivery{Receipt: chain.Receipt{ID: t.ID, From: t.From, To: t.To, Msg: t.Msg, Value: t.Value, GasLimit: t.GasLimit}, key: t.Key, wantsReply: true}
		receipts = append(receipts, m.settle(root, gasPayer{t.Payer, t.price}, gas(len(receipts))))
	}
	m.height = target
	return receipts
}

func (m *model) scoresOf(program chain.Address) (slots []chain.Slot) {
	for k, score := range m.scores {
		if k.program == program {
			slots = append(slots, chain.Slot{Name: "scores", Key: k.key, Value: score})
		}
	}
	slices.SortFunc(slots, func(a, b chain.Slot) int { return cmp.Compare(a.Key.(int), b.Key.(int)) })
	return slots
}

func (m *model) storageOf(program chain.Address) (slots []chain.Slot) {
	if n := m.counters[program]; n != 0 {
		slots = append(slots, chain.Slot{Name: "counter", Value: n})
	}
	if l := m.lists[program]; l != nil {
		slots = append(slots, chain.Slot{Name: "list", Value: l})
	}
	return append(slots, m.scoresOf(program)...)
}

// outline is the part of a state that the model knows.
type outline struct {
	Height   uint64
	Supply   chain.Supply
	Balances map[chain.Address]chain.Amount // of those that are not zero
	Storage  map[chain.Address][]chain.Slot
	Pending  []chain.Scheduled
}

func (m *model) outline() outline {
	o := outline{m.height, chain.Supply{Minted: m.minted, Fees: m.fees}, map[chain.Address]chain.Amount{}, map[chain.Address][]chain.Slot{}, nil}
	for address, balance := range m.balances {
		if !balance.IsZero() {
			o.Balances[address], o.Supply.Accounts = balance, o.Supply.Accounts.Add(balance)
		}
	}
	for program := range m.listens {
		o.Storage[program] = m.storageOf(program)
	}
	for _, t := range m.timers {
		o.Pending, o.Supply.Held = append(o.Pending, t.Scheduled), o.Supply.Held.Add(t.Value).Add(t.price.Mul(t.GasLimit))
	}
	return o
}

func outlineOf(c *chain.Chain) outline {
	o := outline{c.Height(), c.Supply(), map[chain.Address]chain.Amount{}, map[chain.Address][]chain.Slot{}, c.Pending()}
	for _, a := range c.Accounts() {
		// An unnamed account with no money should not be listed, and so is made to show.
		if !a.Balance.IsZero() || a.Name == a.Address.String() {
			o.Balances[a.Address] = a.Balance
		}
		if a.IsProgram {
			o.Storage[a.Address], _ = c.Storage(a.Address)
		}
	}
	return o
}
