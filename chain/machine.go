package chain

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
	"github.com/gamechain-go/gamechain/chain/internal/tree"
)

// machine runs one transaction or timer at a time on a state. All its buffers
// are reused, so that a simple call allocates nothing.
type machine struct {
	state
	owner    tree.Owner
	gasPrice *Amount // never changed, so pending messages share it
	schedule GasSchedule

	// The transaction or timer.
	root     frame
	queue    []*frame // the messages it led to, in the order they run
	events   []any
	sent     int // messages, the undone ones too
	draws    uint64
	gas      meter
	fatal    error // fails all of it
	idBefore ID
	sender   *accountEntry // as it was found; nil for a timer
	undoLog

	// The handler.
	current  *frame // nil unless one is running
	self     *account
	querying bool
	fault    error // fails the message, even if the handler recovers
	contexts contextRing

	shortCuts
	hasher hasher

	// What a search sets through its probe.
	steer     func(n int) int // replaces the random stream
	simulated func()          // sees the state that Simulate is about to undo
	interrupt func() bool     // ends an Advance early
}

// shortCuts save lookups. Each is checked before it is taken.
type shortCuts struct {
	recent     [16]*accountEntry // by the first byte of the address
	lastSlot   *slotEntry
	lastSlotOf *account
	lastEvent  shape
}

// frame is one message, and what came of it.
type frame struct {
	id       ID
	from, to Address
	value    Amount
	msg      any
	plan     *plain.Plan // msg's, if it has one
	key      string
	init     bool

	reply    any
	err      error
	gas      usage
	events   span // in machine.events
	children span // in machine.queue
}

type span struct{ start, end int }

// begin readies the machine for a transaction or a timer.
func (m *machine) begin(limit Gas, payer *Address, price *Amount) {
	m.gas.start(limit, payer, price)
	m.sent, m.draws, m.idBefore = 0, 0, m.lastID
}

// run delivers m.root, whose value has left its sender, and then all that it
// leads to. program and route are the root's, and may be nil; upFront is the
// gas that it pays to start.
func (m *machine) run(program *account, route *endpoint, upFront Gas) {
	var start mark
	m.setMark(&start)
	m.deliver(&m.root, program, route, upFront, &start)
	for i := 0; i < len(m.queue) && m.fatal == nil; i++ {
		var here mark
		m.setMark(&here)
		f := m.queue[i]
		program, route := m.resolve(f)
		m.deliver(f, program, route, 0, &here)
	}
	if m.fatal != nil {
		m.rollback(&start)
		m.pay(&m.root.from, m.root.value)
		if m.gas.exhausted {
			m.gas.left = 0
		}
		f := &m.root
		f.reply, f.err, f.events, f.children, f.gas = nil, m.fatal, span{}, span{}, usage{}
	}
}

// resolve returns the program that a message is for, ready to change, and the
// route. Either is nil if there is none.
func (m *machine) resolve(f *frame) (*account, *endpoint) {
	entry := m.find(&f.to)
	if entry.Value.program == nil {
		return nil, nil
	}
	return m.open(&f.to, entry), entry.Value.program.messages.find(f.msg)
}

// deliver runs one message. It is the one place where a message holds or is
// undone, back to the mark made just before.
func (m *machine) deliver(f *frame, program *account, route *endpoint, upFront Gas, before *mark) {
	left := m.gas.left
	if program != nil {
		upFront += m.schedule.Dispatch
	}
	f.reply, f.err = nil, nil
	switch {
	case upFront > left:
		m.outOfGas(f, upFront)
	case program == nil:
		m.gas.left -= upFront
		m.pay(&f.to, f.value)
	default:
		m.gas.left -= upFront
		m.dispatch(f, program, route)
	}
	if m.fatal != nil {
		return
	}
	if f.err != nil {
		m.rollback(before)
		m.pay(&f.from, f.value)
	}
	f.gas.reserved, f.gas.refund = m.gas.reserved-before.reserved, m.gas.refund-before.refund
	f.gas.used = left - m.gas.left - f.gas.reserved
	f.events.start, f.events.end = before.events, len(m.events)
	if f != &m.root || m.sender == nil {
		m.answer(f, program)
	}
	f.children.start, f.children.end = before.queue, len(m.queue)
}

// dispatch applies a route's rules to a message, and runs its handler.
func (m *machine) dispatch(f *frame, program *account, route *endpoint) {
	paid := !f.value.IsZero()
	switch {
	case route == nil && f.init:
		f.err = program.program.unknown(initRoute, *program.name, f.msg)
	case route == nil:
		f.err = program.program.unknown(messageRoute, *program.name, f.msg)
	case route.SelfOnly && f.from != f.to && route.In != replyType: // nobody can forge a Reply
		f.err = fmt.Errorf("%w: %s takes %v only from itself, not from %s", ErrSelfOnly, *program.name, route.In, m.nameOf(f.from))
	case paid && !route.Payable && f.init:
		f.err = fmt.Errorf("%w: %s was deployed with %v, and has no OnInit route that is Payable", ErrNotPayable, *program.name, f.value)
	case paid && !route.Payable:
		f.err = fmt.Errorf("%w: %s takes no value with %v, and was sent %v; its route is not Payable", ErrNotPayable, *program.name, route.In, f.value)
	default:
		if paid {
			m.credit(program, f.value)
		}
		m.invoke(f, program, route)
		if f.reply != nil && (!route.out.fits || plain.IDOf(f.reply) != route.out.id) {
			m.copyReply(f, route)
		}
	}
}

// copyReply replaces a reply by a copy, or fails the message if it may not leave.
func (m *machine) copyReply(f *frame, route *endpoint) {
	plan, _, err := measure(f.reply, &route.out)
	if err != nil {
		f.reply, f.err = nil, err
		return
	}
	f.reply = clone(plan, f.reply)
}

// answer queues the Reply to a message from another program that routes one.
func (m *machine) answer(f *frame, program *account) {
	if _, isReply := f.msg.(Reply); isReply || program == nil || f.from == f.to {
		return
	}
	if m.account(&f.from).program.takesReplies {
		m.lastID++
		reply := Reply{Key: f.key, Value: deepClone(nil, f.reply), Err: f.err}
		m.queue = append(m.queue, &frame{id: m.lastID, from: f.to, to: f.from, msg: reply})
	}
}

// commit ends a transaction or timer. It keeps what it did and takes its fee.
func (m *machine) commit() {
	m.settle()
	m.forget()
	if m.sender != nil && m.sender.Value.name == nil {
		m.prune(&m.root.from)
	}
	m.reset()
}

// abandon ends a transaction or timer as if it had never begun.
func (m *machine) abandon() {
	m.rollback(&mark{lastID: m.idBefore})
	m.reset()
}

func (m *machine) reset() {
	m.queue, m.events = emptied(m.queue), emptied(m.events)
	m.root.msg, m.root.reply, m.root.key = nil, nil, ""
	m.fatal, m.sender, m.gas.payer = nil, nil, nil
}

// emptied returns a buffer for reuse that keeps nothing alive.
func emptied[E any](buffer []E) []E {
	if len(buffer) != 0 {
		clear(buffer)
	}
	return buffer[:0]
}
