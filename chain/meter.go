package chain

import (
	"fmt"
	"hash/maphash"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// meter counts the gas of a transaction or timer and all its children.
type meter struct {
	limit     Gas
	left      Gas
	leastLeft Gas // before reserved gas last came back
	reserved  Gas // for delayed messages
	refund    Gas // earned by clearing storage, before the cap
	exhausted bool
	payer     *Address
	price     *Amount
	warm      warmSet
}

// usage is one message's part of a meter, without its children's.
type usage struct{ used, reserved, refund Gas }

func (g *meter) start(limit Gas, payer *Address, price *Amount) {
	g.limit, g.left, g.leastLeft, g.reserved, g.refund = limit, limit, limit, 0, 0
	g.exhausted, g.payer, g.price = false, payer, price
	g.warm.reset()
}

// spent is the gas consumed, before the refund.
func (g *meter) spent() Gas { return g.limit - g.left - g.reserved }

// refunded is the refund, which is at most a fifth of what was spent.
func (g *meter) refunded() Gas { return min(g.refund, g.spent()/5) }

// used is the gas that the fee is for.
func (g *meter) used() Gas { return g.spent() - g.refunded() }

// peak is the lowest limit that would have been enough. Programs cannot see
// their gas, so with any such limit they do just the same.
func (g *meter) peak() Gas { return g.limit - min(g.left, g.leastLeft) }

// release gives back reserved gas until so much remains.
func (g *meter) release(remains Gas) {
	g.leastLeft = min(g.left, g.leastLeft)
	g.left, g.reserved = g.left+g.reserved-remains, remains
}

// charge takes gas from a running handler, or stops it.
func (m *machine) charge(gas Gas) {
	if gas > m.gas.left {
		m.abortOutOfGas(gas)
	}
	m.gas.left -= gas
}

//go:noinline
func (m *machine) abortOutOfGas(needed Gas) {
	m.outOfGas(m.current, needed)
	m.abort(m.fatal)
}

func (m *machine) outOfGas(f *frame, needed Gas) {
	if m.fatal != nil {
		return
	}
	doing := "a transfer"
	switch {
	case f.init:
		doing = "the deployment"
	case f.msg != nil:
		doing = fmt.Sprintf("%T", f.msg)
	}
	m.fatal = fmt.Errorf("%w: %s to %s needed %d, with %d left of a limit of %d",
		ErrOutOfGas, doing, m.nameOf(f.to), needed, m.gas.left, m.gas.limit)
	m.gas.left, m.gas.exhausted = 0, true
}

// chargeRead charges for reading a value of so many words from a place.
func (m *machine) chargeRead(place uint64, words int) {
	if m.querying {
		return
	}
	words = max(words, 1)
	cold := m.gas.warm.touch(place, words)
	m.charge(Gas(cold)*m.schedule.ColdRead + Gas(words-cold)*m.schedule.WarmRead)
}

// chargeWrite charges for a write to a place.
func (m *machine) chargeWrite(place uint64, c *plain.Change) {
	s := &m.schedule
	words := max(c.Fresh+c.Changed+c.Cleared+c.Kept+c.Blank, 1)
	changed := c.Changed + c.Cleared
	cold := m.gas.warm.touch(place, words)
	m.gas.refund += Gas(c.Cleared) * s.ClearRefund
	m.charge(Gas(cold)*s.ColdRead + Gas(c.Fresh)*s.NewWord + Gas(changed)*s.ChangedWord + Gas(words-c.Fresh-changed)*s.UnchangedWord)
}

// chargeReach charges for reaching an address, with value or without.
func (m *machine) chargeReach(to *Address, value Amount) {
	var gas Gas
	if !value.IsZero() {
		gas = m.schedule.Transfer
	}
	if !sameAddress(to, &m.root.from) && !sameAddress(to, &m.root.to) && m.gas.warm.touch(maphash.Bytes(hashSeed, to[:]), 1) > 0 {
		gas += m.schedule.ColdAccount
	}
	m.charge(gas + m.schedule.WarmRead)
}

// warmSet holds how many words of each place a transaction has used. A place
// is a 64-bit hash of an address, or of a program, a handle and a key.
type warmSet struct {
	n    int
	few  [8]warmPlace
	many map[uint64]int // the rest
}

type warmPlace struct {
	place uint64
	words int
}

// touch warms the first words of a place, and returns how many were cold.
func (w *warmSet) touch(place uint64, words int) (cold int) {
	for i := range w.few[:w.n] {
		if p := &w.few[i]; p.place == place {
			cold, p.words = max(words-p.words, 0), max(words, p.words)
			return cold
		}
	}
	if w.n < len(w.few) {
		w.few[w.n] = warmPlace{place, words}
		w.n++
		return words
	}
	if w.many == nil {
		w.many = map[uint64]int{}
	}
	if cold = max(words-w.many[place], 0); cold > 0 {
		w.many[place] = words
	}
	return cold
}

func (w *warmSet) reset() {
	if w.n == len(w.few) {
		if len(w.many) > 1024 { // emptying a big map would slow each later transaction
			w.many = nil
		}
		clear(w.many)
	}
	w.n = 0
}
