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
	newest       map[chain.Address]chain.Address
	timers       []pricedTimer

	// These belong to the transaction or timer that is running.
	queue        []*delivery
	initializing map[chain.Address]bool
	lastCallID   chain.ID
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
		newest: map[chain.Address]chain.Address{}, initializing: map[chain.Address]bool{},
	}
}

func (m model) clone() model {
	m.balances, m.listens, m.counters = maps.Clone(m.balances), maps.Clone(m.listens), maps.Clone(m.counters)
	m.lists, m.scores, m.timers = maps.Clone(m.lists), maps.Clone(m.scores), slices.Clone(m.timers)
	m.newest, m.initializing, m.queue = maps.Clone(m.newest), maps.Clone(m.initializing), slices.Clone(m.queue)
	return m
}

func (m *model) isProgram(a chain.Address) bool          { _, is := m.listens[a]; return is }
func (m *model) hasCode(a chain.Address) bool            { return m.isProgram(a) && !m.initializing[a] }
func (m *model) credit(to chain.Address, a chain.Amount) { m.balances[to] = m.balances[to].Add(a) }
func (m *model) nextID() chain.ID                        { m.lastID++; return m.lastID }

func (m *model) debit(from chain.Address, a chain.Amount) error {
	if m.balances[from].Cmp(a) < 0 {
		return chain.ErrInsufficientFunds
	}
	m.balances[from] = m.balances[from].Sub(a)
	return nil
}

// gasUse is what the model is told about a transaction or timer.
type gasUse struct {
	used       chain.Gas
	ranOut     bool
	lastCallID chain.ID // of the calls that it made before it ran out
}

// settle runs a transaction or timer whose value and gas money have been taken.
func (m *model) settle(root *delivery, p gasPayer, gas gasUse) chain.Receipt {
	var r chain.Receipt
	if gas.ranOut {
		root.Err, gas.used = chain.ErrOutOfGas, root.GasLimit
		m.credit(root.From, root.Value)
		m.lastID = max(m.lastID, gas.lastCallID)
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
	root.listens = listens
	return m.settle(root, gasPayer{tx.From, m.price}, gas)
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
	if a := m.newest[program]; !a.IsZero() {
		slots = append(slots, chain.Slot{Name: "newest", Value: a})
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
	Names    int // how many accounts and programs have one
}

func (m *model) outline() outline {
	o := outline{m.height, chain.Supply{Minted: m.minted, Fees: m.fees}, map[chain.Address]chain.Amount{}, map[chain.Address][]chain.Slot{}, nil, namedAccounts + len(m.listens)}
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
	o := outline{c.Height(), c.Supply(), map[chain.Address]chain.Amount{}, map[chain.Address][]chain.Slot{}, c.Pending(), 0}
	for _, a := range c.Accounts() {
		// An unnamed account with no money should not be listed, and so is made to show.
		if !a.Balance.IsZero() || a.Name == a.Address.String() {
			o.Balances[a.Address] = a.Balance
		}
		if a.Name != a.Address.String() {
			o.Names++
		}
		if a.IsProgram {
			o.Storage[a.Address], _ = c.Storage(a.Address)
		}
	}
	return o
}
