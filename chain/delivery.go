package chain

import "github.com/gamechain-go/gamechain/chain/internal/plain"

// delivery is one message in a transaction, and what came of it. The deliveries
// of a transaction form a tree, from which its receipt is written.
type delivery struct {
	id       ID
	from, to Address
	value    Amount
	msg      any
	plan     *plain.Plan // of msg, if it has one
	key      string
	install  *table // the program to deploy, if msg is its init message

	reply  any
	err    error
	gas    usage
	events []any

	firstChild, lastChild, nextSibling *delivery
}

// adopt makes child the last child of d.
func (d *delivery) adopt(child *delivery) {
	if d.lastChild == nil {
		d.firstChild = child
	} else {
		d.lastChild.nextSibling = child
	}
	d.lastChild, child.nextSibling = child, nil
}

// fail records that the message failed, and that all it did has been undone.
func (d *delivery) fail(err error) {
	d.reply, d.err = nil, err
	d.events, d.gas.reserved, d.gas.refund = nil, 0, 0
	d.firstChild, d.lastChild = nil, nil
}

// copyReply replaces the handler's reply with a copy. It fails the message if
// the reply is not plain data or is too large.
func (d *delivery) copyReply(route *endpoint) {
	plan, _, err := measure(d.reply, &route.out)
	if err != nil {
		d.reply, d.err = nil, err
		return
	}
	d.reply = clone(plan, d.reply)
}

// deliveryPool hands out the deliveries below a transaction's root, and reuses
// them in the next transaction.
type deliveryPool struct {
	all  []*delivery
	used int
}

// maxPooled is how many deliveries are kept between transactions.
const maxPooled = 128

// next returns an empty delivery.
func (p *deliveryPool) next() *delivery {
	if p.used == len(p.all) {
		p.all = append(p.all, new(delivery))
	}
	p.used++
	return p.all[p.used-1]
}

// inUse lists this transaction's deliveries, in the order they were made.
func (p *deliveryPool) inUse() []*delivery { return p.all[:p.used] }

func (p *deliveryPool) reset() {
	for _, d := range p.inUse() {
		*d = delivery{}
	}
	p.all, p.used = cut(p.all, min(len(p.all), maxPooled)), 0
}
