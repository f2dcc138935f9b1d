package chain

import "github.com/gamechain-go/gamechain/chain/internal/probe"

func init() {
	probe.DiceOf = func(c probe.Chain) probe.Dice { return searchProbe{c.(*Chain)} }
	probe.StatesOf = func(c probe.Chain) probe.States { return searchProbe{c.(*Chain)} }
	probe.GuardOf = func(c probe.Chain) probe.Guard { return searchProbe{c.(*Chain)} }
}

// searchProbe gives the searches their access to a chain.
type searchProbe struct{ c *Chain }

func (p searchProbe) Steer(draw func(n int) int) { p.c.steer = draw }

func (p searchProbe) SteerByPosition(draw func(position uint64, n int) int) {
	if p.c.steer = nil; draw != nil {
		p.c.steer = func(n int) int { return draw(p.c.draw(), n) }
	}
}

func (p searchProbe) OnSimulate(look func()) { p.c.simulated = look }

func (p searchProbe) Changes() uint64 { return p.c.changes }

func (p searchProbe) DropObservers() { p.c.observers.dropAll() }

func (p searchProbe) Fingerprint() probe.Fingerprint {
	accounts, timers := p.c.digests(p.c.owner)
	timeless := accounts.Lanes()[3] + uint64(p.c.timers.Len())
	accounts.Add(&timers)
	lanes := accounts.Lanes()
	return probe.Fingerprint{Exact: [3]uint64{lanes[0] + p.c.height, lanes[1], lanes[2]}, Timeless: timeless, Hashed: p.c.hasher.hashed}
}
