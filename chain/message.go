package chain

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// maxMessages is how many a transaction or timer and its children may send.
const maxMessages = 10_000

// Message is what a program sends, to another or to itself.
type Message struct {
	To    Address
	Msg   any // nil sends value alone, which only an account takes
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
	Value any    // the handler's reply, and no sum of money
	Err   error
}

// Send sends a message, and takes its value from the program at once. An error
// means that it was not sent. The message's own failure comes later, and does
// not fail its sender.
func (ctx *Context) Send(m Message) error { return ctx.running().send(&m) }

func (m *machine) send(msg *Message) error {
	m.charge(m.schedule.Send)
	plan, size, err := m.checkMessage(msg)
	if err != nil {
		return err
	}
	m.charge(m.schedule.MessageByte * Gas(size.Bytes+int64(len(msg.Key))))
	m.chargeReach(&msg.To, msg.Value)
	if msg.Delay > 0 {
		return m.sendLater(msg, plan)
	}
	if m.self.balance.less(msg.Value) {
		return m.cannotPay(m.current.to, msg.Value, 0, Amount{})
	}
	m.debit(m.self, msg.Value)
	m.queue = append(m.queue, &frame{
		id: m.accept(), from: m.current.to, to: msg.To, value: msg.Value,
		msg: clone(plan, msg.Msg), plan: plan, key: msg.Key,
	})
	return nil
}

func (m *machine) checkMessage(msg *Message) (plan *plain.Plan, size plain.Size, err error) {
	var route *endpoint
	program := m.account(&msg.To).program
	if program != nil {
		route = program.messages.find(msg.Msg)
	}
	switch {
	case program == nil && msg.Msg != nil:
		err = m.noProgram(msg.To)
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

// accept counts a message against the limit, and returns its ID.
func (m *machine) accept() ID {
	if m.sent++; m.sent > maxMessages {
		if m.fatal == nil {
			m.fatal = fmt.Errorf("%w: a transaction and its children may send %d messages, and %s sent one more",
				ErrLimit, maxMessages, *m.self.name)
		}
		m.abort(m.fatal)
	}
	m.lastID++
	return m.lastID
}

// sendLater makes a checked message pending.
func (m *machine) sendLater(msg *Message, plan *plain.Plan) error {
	due, err := m.later(msg.Delay)
	if err != nil {
		return err
	}
	t := timer{
		from: m.current.to, to: msg.To, value: msg.Value, key: msg.Key,
		gasLimit: msg.GasLimit, payer: *m.gas.payer, price: m.gas.price,
	}
	var bought Gas
	if msg.ProgramPays {
		t.payer, t.price, bought = t.from, m.gasPrice, msg.GasLimit
	}

	// What the replaced message gives back may pay for this one.
	var before mark
	m.setMark(&before)
	m.cancel(msg.Key)
	total, ok := cost(msg.Value, bought, *t.price)
	if !ok || m.self.balance.less(total) {
		err = m.cannotPay(t.from, msg.Value, bought, *t.price)
	} else if m.timers.Len() >= maxPending {
		err = fmt.Errorf("%w: a chain holds %d pending messages, and is full", ErrLimit, maxPending)
	}
	if err != nil {
		m.rollback(&before)
		return err
	}

	hi, waiting := bits.Mul64(msg.Delay, m.schedule.WaitBlock)
	if hi != 0 {
		waiting = math.MaxUint64
	}
	m.charge(waiting)
	if msg.GasLimit-bought > m.gas.left && m.sender == nil && m.fatal == nil {
		m.outOfGas(m.current, msg.GasLimit)
		m.fatal = fmt.Errorf("%w; a delayed message's GasLimit comes out of its sender's, so a timer renews itself with ProgramPays", m.fatal)
		m.abort(m.fatal)
	}
	m.charge(msg.GasLimit - bought)
	m.gas.reserved += msg.GasLimit - bought
	m.debit(m.self, total)
	t.msg, t.plan = clone(plan, msg.Msg), plan
	m.journal = append(m.journal, timerAdded{timerEntry: m.addTimer(turn{due, m.accept()}, &t)})
	return nil
}

// Cancel drops this program's pending message with that key, and reports
// whether there was one. Its gas money goes back to whoever paid, and its
// value to the program.
func (ctx *Context) Cancel(key string) bool {
	m := ctx.running()
	m.charge(m.schedule.Cancel)
	return m.cancel(key)
}

func (m *machine) cancel(key string) bool {
	if key == "" || m.timerKeys.Len() == 0 {
		return false
	}
	index := m.timerKeys.Get(timerKey{m.current.to, key}.inTree())
	if index == nil {
		return false
	}
	t := m.takeTimer(index.Value)
	gasMoney, _ := t.price.times(t.gasLimit)
	m.pay(&t.payer, gasMoney)
	m.pay(&t.from, t.value)
	return true
}
