package chain

import (
	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

func init() {
	probe.Of = func(c interface{ Height() uint64 }) probe.Probe { return chainProbe{c.(*Chain)} }
}

// chainProbe gives the tools their access to a chain. See [probe.Probe].
type chainProbe struct{ c *Chain }

func (p chainProbe) Steer(draw func(n int) int, simulated func()) {
	p.c.steer, p.c.simulated = draw, simulated
}

func (p chainProbe) Changes() uint64 { return p.c.changes }

func (p chainProbe) DropObservers() { p.c.observers = nil }

func (p chainProbe) Fingerprint() probe.Fingerprint {
	accounts, timers := p.c.digests(p.c.owner)
	timeless := accounts.Lanes()[3] + uint64(p.c.timers.Len())
	accounts.Add(&timers)
	lanes := accounts.Lanes()
	return probe.Fingerprint{Exact: [3]uint64{lanes[0] + p.c.height, lanes[1], lanes[2]}, Timeless: timeless, Hashed: p.c.hasher.hashed}
}

func (p chainProbe) WaiveTimerGas() {
	c := p.c
	var paid []turn
	c.timers.Each(func(e *timerEntry) {
		if !e.Value.price.IsZero() {
			paid = append(paid, e.Key)
		}
	})
	for _, at := range paid {
		e, _ := c.timers.Edit(c.owner, at.inTree())
		money := e.Value.price.Mul(e.Value.gasLimit)
		c.held, c.fees, e.Value.price = c.held.Sub(money), c.fees.Add(money), &free
	}
	c.takeSaved()
}

func (p chainProbe) LastHeight() uint64 { return p.c.clock.lastHeight }

func (chainProbe) SizeOf(msg any) uint64 {
	_, size, _ := measure(msg, nil) // it passed when it entered the chain
	return uint64(size.Bytes)
}
