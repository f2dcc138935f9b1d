package chain

import (
	"math/bits"
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

// tally counts the gas and the faults of one simulated game. An observer could
// do the same, but would need a receipt for every transaction.
type tally struct {
	config *probe.GamesConfig
	game   uint64   // counts the games, if the tally is reused
	gas    []gasSum // for each player, and last for everyone
	faults uint64
}

// gasSum has 128 bits, since one transaction may use nearly 2^64 gas.
type gasSum struct{ low, high uint64 }

func (s *gasSum) add(gas Gas) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, gas, 0)
	s.high += carry
}

func (t *tally) reset() {
	clear(t.gas)
	t.game, t.faults = t.game+1, 0
}

// count adds the transaction or timer that is about to be committed. It needs
// the receipt only if anything failed.
func (t *tally) count(m *machine, r *Receipt) {
	used := m.gas.used()
	players, payer := t.config.Players, m.gas.payer
	for i := range players {
		if sameAddress((*Address)(&players[i]), payer) {
			t.gas[i].add(used)
		}
	}
	t.gas[len(players)].add(used)
	if r != nil && m.anyFailed() {
		t.faults += t.config.CountFaults(*r, m.sender == nil)
	}
}

// anyFailed reports whether any message of the running transaction or timer failed.
func (m *machine) anyFailed() bool {
	for _, d := range m.descendants.inUse() {
		if d.err != nil {
			return true
		}
	}
	return m.root.err != nil
}

// savedGas is the gas that a game had used when a snapshot was taken. Only the
// snapshot holds it, so it is freed with that.
type savedGas struct {
	of   *tally
	game uint64
	gas  []gasSum
}

// save returns what a snapshot keeps of a tally, which may be nil.
func (t *tally) save() *savedGas {
	if t == nil {
		return nil
	}
	return &savedGas{t, t.game, slices.Clone(t.gas)}
}

// revert takes back the gas used since a snapshot of this game. A snapshot from
// anywhere else leaves the count as it is. Faults are never taken back.
func (t *tally) revert(to *savedGas) {
	if to != nil && to.of == t && to.game == t.game {
		copy(t.gas, to.gas)
	}
}
