package chain

import (
	"fmt"
	"reflect"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// request is what a caller wants of a transaction beyond a plain Send.
type request struct {
	deploy  *table       // install this program at tx.To first
	reply   reflect.Type // reject the transaction unless it replies this
	freeGas bool
}

// free is the price of gas in an estimate.
var free Amount

// transact checks a transaction and runs it. An error is a rejection, and then
// nothing has changed. Otherwise the outcome is in m.root, and the caller must
// commit or abandon it.
func (m *machine) transact(tx *Tx, req request) error {
	from, to := m.find(&tx.From), m.find(&tx.To)
	if from.Value.program != nil {
		return fmt.Errorf("%w: %s is a program", ErrProgramSender, m.nameOf(tx.From))
	}
	routes, base := endpoints(nil), m.schedule.Transaction
	switch {
	case req.deploy != nil:
		routes, base = req.deploy.init, base+m.schedule.Deployment
	case to.Value.program != nil:
		routes = to.Value.program.messages
	case tx.Msg != nil:
		return m.noProgram(tx.To)
	case req.reply != nil:
		if err := new(endpoint).checkReply(req.reply); err != nil {
			return err
		}
	}
	route := routes.find(tx.Msg)
	var plan *plain.Plan
	var size plain.Size
	if route != nil && route.in.fits {
		plan, size = route.in.plan, route.in.plan.Measure(nil)
	} else {
		var err error
		if plan, size, err = measure(tx.Msg, route.input()); err != nil {
			return err
		}
	}
	if req.reply != nil && route != nil && route.Out != req.reply {
		if err := route.checkReply(req.reply); err != nil {
			return err
		}
	}
	price := m.gasPrice
	if req.freeGas {
		price = &free
	}
	limit, ok := affordable(from.Value.balance, tx, price)
	if !ok {
		return m.cannotPay(tx.From, tx.Value, tx.GasLimit, *price)
	}

	f := &m.root
	m.begin(limit, &f.from, price)
	m.sender = from
	m.lastID++
	f.id, f.from, f.to, f.value = m.lastID, tx.From, tx.To, tx.Value
	f.msg, f.plan, f.init = tx.Msg, plan, req.deploy != nil
	if !tx.Value.IsZero() {
		m.debit(m.open(&tx.From, from), tx.Value)
	}
	var program *account
	if req.deploy != nil {
		program = m.install(tx.To, req.deploy)
	} else if to.Value.program != nil {
		program = m.open(&tx.To, to)
	}
	m.run(program, route, base+m.schedule.MessageByte*Gas(size.Bytes))
	if f.err != nil {
		if tx.GasLimit == 0 && limit < DefaultGasLimit && m.gas.exhausted {
			m.abandon()
			return fmt.Errorf("%w: %s has %v, which after sending %v buys %d gas at %v, and needs more",
				ErrInsufficientFunds, m.nameOf(tx.From), m.account(&tx.From).balance, tx.Value, limit, *price)
		}
		m.rollback(&mark{lastID: f.id})
	}
	return nil
}

// affordable returns a transaction's gas limit, and whether a balance covers
// that and its value.
func affordable(balance Amount, tx *Tx, price *Amount) (limit Gas, ok bool) {
	spare, borrow := balance.minus(tx.Value)
	if borrow != 0 {
		return 0, false
	}
	if limit = tx.GasLimit; limit == 0 {
		limit = DefaultGasLimit
	}
	if most, ok := price.times(limit); ok && !spare.less(most) {
		return limit, true
	}
	return spare.MulDiv(Wei(1), *price).w0, tx.GasLimit == 0
}

// settle takes the fee of a transaction or timer that holds. A sender also
// pays for the gas set aside, which the delayed messages hold already. A
// timer's gas was paid for in advance, so its payer gets the rest back.
func (m *machine) settle() {
	g := &m.gas
	if g.price.IsZero() {
		return
	}
	used := g.used()
	fee, _ := g.price.times(used)
	m.fees, _ = m.fees.plus(fee)
	if m.sender == nil {
		unused, _ := g.price.times(g.limit - used - g.reserved)
		m.pay(g.payer, unused)
		return
	}
	if g.reserved != 0 {
		fee, _ = g.price.times(used + g.reserved)
	}
	sender := m.open(g.payer, m.sender)
	sender.balance, _ = sender.balance.minus(fee)
}

// rejection is the receipt of a transaction that did not run.
func (m *machine) rejection(tx *Tx, err error) Receipt {
	return Receipt{Height: m.height, From: tx.From, To: tx.To, Msg: tx.Msg, Value: tx.Value, GasLimit: tx.GasLimit, Err: err}
}
