package chain

// undoLog lists what the running transaction has changed, as small records of
// one kind for each change. Records that are common are kept by value, in
// stacks that are reused.
type undoLog struct {
	balances []balanceChanged
	journal  []record
	stacks   []record // the stack for each type of Var and Map, by its number
}

// record is a change that can be undone, or stands for the top of a stack of
// like changes.
type record interface {
	undo(m *machine)
	drop() // the change holds
}

// single is in each record that is no stack, and so has nothing to drop.
type single struct{}

func (single) drop() {}

// mark is a point in a transaction to go back to. The zero value is its start,
// but for lastID.
type mark struct {
	balances, journal int
	events, queue     int
	lastID            ID
	reserved, refund  Gas
}

func (m *machine) setMark(at *mark) {
	at.balances, at.journal = len(m.balances), len(m.journal)
	at.events, at.queue = len(m.events), len(m.queue)
	at.lastID, at.reserved, at.refund = m.lastID, m.gas.reserved, m.gas.refund
}

// rollback undoes all since the mark, but for the gas that was used.
func (m *machine) rollback(to *mark) {
	for i := len(m.balances) - 1; i >= to.balances; i-- {
		m.balances[i].account.balance = m.balances[i].before
	}
	for i := len(m.journal) - 1; i >= to.journal; i-- {
		m.journal[i].undo(m)
	}
	m.balances, m.journal = cut(m.balances, to.balances), cut(m.journal, to.journal)
	m.events, m.queue = cut(m.events, to.events), cut(m.queue, to.queue)
	m.lastID, m.gas.refund = to.lastID, to.refund
	m.gas.release(to.reserved)
}

func cut[E any](list []E, length int) []E {
	emptied(list[length:])
	return list[:length]
}

// forget empties the log of a transaction that holds.
func (l *undoLog) forget() {
	for i := range l.balances {
		l.balances[i].account = nil
	}
	for i, r := range l.journal {
		r.drop()
		l.journal[i] = nil
	}
	l.balances, l.journal = l.balances[:0], l.journal[:0]
}

type balanceChanged struct {
	account *account
	before  Amount
}

type accountCreated struct {
	single
	address Address
}

func (r accountCreated) undo(m *machine) { m.accounts.Delete(m.owner, accountKey(&r.address)) }

type programInstalled struct {
	single
	account    *account
	base, name string
	lastSuffix int // of base, before
}

func (r programInstalled) undo(m *machine) {
	r.account.name, r.account.program = nil, nil
	m.programs--
	m.setName(r.name, 0)
	m.setName(r.base, r.lastSuffix)
}

type slotCreated struct {
	single
	account *account
	handle  *handle
}

func (r slotCreated) undo(m *machine) { r.account.storage.Delete(m.owner, &r.handle.key) }

type timerAdded struct {
	single
	*timerEntry
}

func (r timerAdded) undo(m *machine) { m.removeTimer(r.Key, &r.Value) }

type timerRemoved struct {
	single
	*timerEntry
}

func (r timerRemoved) undo(m *machine) { m.addTimer(r.Key, &r.Value) }
