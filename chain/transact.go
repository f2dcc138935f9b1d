package chain

import (
	"fmt"
	"reflect"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// request is what a caller wants of a transaction beyond a plain Send.
type request struct {
	deploy  *table       // the program to install at tx.To
	reply   reflect.Type // reject the transaction unless its reply has this type
	freeGas bool
}

// free is the price of gas in an estimate.
var free Amount

// admit is transact for any transaction.
func (m *machine) admit(tx *Tx, req request) error {
	from, to := m.find(&tx.From), m.find(&tx.To)
	if from.Value.program != nil {
		return fmt.Errorf("%w: %s is a program", ErrProgramSender, m.nameOf(tx.From))
	}
	var route *endpoint
	base := m.gas.schedule.Transaction
	switch {
	case req.deploy != nil:
		route, base = req.deploy.init.find(tx.Msg), base+m.gas.schedule.Deployment
	case to.Value.program != nil:
		route = to.Value.program.route(tx.Msg)
	case tx.Msg != nil:
		return m.noProgram(tx.To)
	case req.reply != nil:
		if err := checkNoReply("a plain transfer", req.reply); err != nil {
			return err
		}
	}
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

	d := &m.root
	m.begin(limit, &d.from, price)
	m.sender = from
	m.lastID++
	d.address(m.lastID, &tx.From, &tx.To, &tx.Value)
	d.msg, d.plan, d.install = tx.Msg, plan, req.deploy
	if !tx.Value.IsZero() {
		m.journal.debit(m.open(&tx.From, from), tx.Value)
	}
	var program *account
	if to.Value.program != nil {
		program = m.open(&tx.To, to)
	}
	m.run(program, route, base+m.gas.schedule.MessageByte*Gas(size.Bytes))
	if m.gas.exhausted && tx.GasLimit == 0 && limit < DefaultGasLimit {
		m.abandon()
		return fmt.Errorf("%w: %s has %v, which after sending %v buys %d gas at %v, and needs more",
			ErrInsufficientFunds, m.nameOf(tx.From), m.account(&tx.From).balance, tx.Value, limit, *price)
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

// rejection is the receipt of a transaction that did not run.
func (m *machine) rejection(tx *Tx, err error) Receipt {
	return Receipt{Height: m.height, From: tx.From, To: tx.To, Msg: tx.Msg, Value: tx.Value, GasLimit: tx.GasLimit, Err: err}
}
