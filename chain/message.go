package chain

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// maxMessages is how many messages, calls and deployments a transaction or timer
// and its children may make.
const maxMessages = 10_000

// Message is what a program passes to [Context.Send] or [Invoke], for another
// program or for itself.
type Message struct {
	To    Address
	Msg   any // nil sends value alone, to an account or to a program's OnOther route
	Value Amount
	// Key is optional. It comes back in the Reply, and it names a delayed
	// message, which replaces the program's pending one with the same key. An
	// undelayed message replaces nothing.
	Key string
	// Delay is in blocks. With none, the message runs once its sender has
	// succeeded, in the same transaction and on the same gas.
	Delay uint64
	// GasLimit goes with a Delay, and only with one. It comes out of the
	// sending transaction's limit, and what is not used goes back to the payer.
	GasLimit Gas
	// ProgramPays makes the program's balance buy that gas, up to
	// DefaultGasLimit, so that a timer can renew itself.
	ProgramPays bool
}

// Reply tells a program what came of a message that it sent to another. It
// comes only if the program routes it, and only from the engine. None comes
// for a Reply, for a message to oneself or to an account, or for a delayed
// message that ran out of gas or passed the limit on messages. Its Sender is the
// program that was asked, and no money comes with it.
type Reply struct {
	Key   string // the message's
	Value any    // what the handler returned; not an Amount sent with it
	Err   error
}

// Send sends a message, and takes its value from the program at once. An error
// means that it was not sent. The message's own failure comes later, and does
// not fail its sender.
func (ctx *Context) Send(m Message) error { return ctx.running().send(&m) }

func (f *frame) send(msg *Message) error {
	f.charge(f.prices().Send)
	plan, size, err := f.m.checkMessage(msg)
	if err != nil {
		return err
	}
	f.charge(f.prices().MessageByte * Gas(size.Bytes+int64(len(msg.Key))))
	f.chargeReach(&msg.To, msg.Value)
	if msg.Delay > 0 {
		return f.sendLater(msg, plan)
	}
	if err := f.spend(msg.Value); err != nil {
		return err
	}
	f.m.queue = append(f.m.queue, f.newChild(msg, plan))
	return nil
}

// newChild makes the delivery for a message from the running handler.
func (f *frame) newChild(msg *Message, plan *plain.Plan) *delivery {
	id := f.nextID()
	d := f.m.descendants.next()
	d.address(id, &f.delivery.to, &msg.To, &msg.Value)
	d.msg, d.plan, d.key = clone(plan, msg.Msg), plan, msg.Key
	f.delivery.adopt(d)
	return d
}

// checkMessage says whether a message may be sent, and measures it.
func (l *ledger) checkMessage(msg *Message) (plan *plain.Plan, size plain.Size, err error) {
	var route *endpoint
	program := l.find(&msg.To).Value.program
	if program != nil {
		route = program.route(msg.Msg)
	}
	switch {
	case program == nil && msg.Msg != nil:
		err = l.noProgram(msg.To)
	case msg.Delay == 0 && (msg.GasLimit != 0 || msg.ProgramPays):
		err = fmt.Errorf("%w: a message with no Delay runs on its sender's gas, and this one has GasLimit %d and ProgramPays %t",
			ErrGasLimit, msg.GasLimit, msg.ProgramPays)
	case msg.Delay != 0 && msg.GasLimit == 0:
		err = fmt.Errorf("%w: a message with a Delay needs a GasLimit, and this one has none", ErrGasLimit)
	case msg.ProgramPays && msg.GasLimit > DefaultGasLimit:
		err = fmt.Errorf("%w: a program may buy %d gas for a message, and asks for %d", ErrGasLimit, DefaultGasLimit, msg.GasLimit)
	case len(msg.Key) > plain.MaxBytes:
		err = tooLarge("key", int64(len(msg.Key)))
	default:
		return measure(msg.Msg, route.input())
	}
	return nil, plain.Size{}, err
}

// nextID counts a new message toward the limit, and returns its ID.
func (f *frame) nextID() ID {
	m := f.m
	if m.sent++; m.sent > maxMessages {
		if m.fatal == nil {
			m.fatal = fmt.Errorf("%w: a transaction and its children may send %d messages, and %s sent one more",
				ErrLimit, maxMessages, *f.self.name)
		}
		f.abort(m.fatal)
	}
	m.lastID++
	return m.lastID
}

// sendLater makes a checked message pending.
func (f *frame) sendLater(msg *Message, plan *plain.Plan) error {
	m := f.m
	due, err := m.later(msg.Delay)
	if err != nil {
		return err
	}
	t := timer{
		from: f.delivery.to, to: msg.To, value: msg.Value, key: msg.Key,
		gasLimit: msg.GasLimit, payer: *m.gas.payer, price: m.gas.price,
	}
	var bought Gas
	if msg.ProgramPays {
		t.payer, t.price, bought = t.from, m.gasPrice, msg.GasLimit
	}

	// Cancel first, since the money that the replaced message gives back may pay for this one.
	var before savepoint
	m.save(&before)
	m.cancelTimer(t.from, msg.Key)
	total, ok := cost(msg.Value, bought, *t.price)
	if !ok || f.self.balance.less(total) {
		err = m.cannotPay(t.from, msg.Value, bought, *t.price)
	} else if m.timers.Len() >= maxPending {
		err = fmt.Errorf("%w: a chain holds %d pending messages, and is full", ErrLimit, maxPending)
	}
	if err != nil {
		m.rollback(&before)
		return err
	}

	hi, waiting := bits.Mul64(msg.Delay, f.prices().WaitBlock)
	if hi != 0 {
		waiting = math.MaxUint64
	}
	f.charge(waiting)
	if msg.GasLimit-bought > m.gas.left && m.sender == nil && m.fatal == nil {
		m.outOfGas(f.delivery, msg.GasLimit)
		m.fatal = fmt.Errorf("%w; a delayed message's GasLimit comes out of its sender's, so a timer renews itself with ProgramPays", m.fatal)
		f.abort(m.fatal)
	}
	f.charge(msg.GasLimit - bought)
	m.gas.reserved += msg.GasLimit - bought
	if !total.IsZero() {
		m.journal.debit(f.self, total)
	}
	t.msg, t.plan = clone(plan, msg.Msg), plan
	m.journal.add(timerAdded{timerEntry: m.addTimer(dueKey{due, f.nextID()}, &t)})
	return nil
}

// Cancel drops this program's pending message with that key, and reports
// whether there was one. Its gas money goes back to whoever paid, and its
// value to the program.
func (ctx *Context) Cancel(key string) bool {
	f := ctx.running()
	f.charge(f.prices().Cancel)
	return f.m.cancelTimer(f.delivery.to, key)
}
