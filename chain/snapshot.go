package chain

// Snapshot is a chain's state at one moment. It is immutable, may be shared
// between goroutines, and costs memory only for what has changed since.
// Snapshots that one chain took with no change between them are ==.
type Snapshot struct{ state *savedState }

type savedState struct {
	state
	gas *savedGas // nil outside a simulation
}

// Snapshot returns the present state, in constant time.
func (c *Chain) Snapshot() Snapshot {
	c.reading()
	if c.saved.state == nil {
		c.saved = Snapshot{&savedState{c.state, c.tally.save()}}
		c.disown()
	}
	return c.saved
}

// Revert restores balances, programs, storage, height, time, pending messages,
// IDs and the random stream, in constant time. It takes any snapshot of any
// chain, any number of times. The chain keeps its own prices and observers.
func (c *Chain) Revert(s Snapshot) {
	c.writing()
	if s.state == nil {
		panic("chain: Revert needs a Snapshot from Chain.Snapshot, and this is the zero value")
	}
	saved := c.takeSaved()
	c.salvage()
	c.state = s.state.state
	c.tally.revert(s.state.gas)
	c.disown()
	if c.observers.any() {
		c.notify(Op{Kind: OpRevert, Saved: saved, Snapshot: s})
	}
}

// takeSaved returns the snapshot of the state that a change is leaving behind,
// if one was taken.
func (c *Chain) takeSaved() (saved Snapshot) {
	saved, c.saved = c.saved, Snapshot{}
	c.changes++
	return saved
}

// Fork returns an independent chain in the same state, without the observers,
// in constant time. Another goroutine may use it. The options may give it
// another seed, gas price, gas schedule or query limit; another block time or
// genesis time would rewrite the past, and panics.
func (c *Chain) Fork(opts ...Option) *Chain {
	s := c.Settings().with(opts)
	if s.BlockTime != c.clock.blockTime || !s.GenesisTime.Equal(c.clock.genesis) {
		panic("chain: a fork cannot change the block time or the genesis time")
	}
	c.forking.Lock()
	defer c.forking.Unlock()
	c.disown()
	return newChain(&c.state, &s)
}
