// Package probe is what the tools need from the engine and users do not get,
// above all a search's power to choose random draws.
package probe

// Fingerprint tells states apart as StateHash does, with 183 bits, and is
// cheaper to get.
type Fingerprint struct {
	Exact [3]uint64 // the first depends on all of the state, and the last is below 2^61
	// Timeless stands for the balances, the storage and the number of pending
	// messages, and so ignores the height.
	Timeless uint64
	// Hashed counts the hashes that it took. All that has been written since
	// the chain's last Snapshot is hashed each time.
	Hashed int
}

// Probe reaches into one chain.
type Probe interface {
	// Steer has draw answer each call of Random, and has Simulate call simulated
	// before it undoes a success. That may ask for the Fingerprint and nothing
	// else. Nils end the steering.
	Steer(draw func(n int) int, simulated func())
	// Fingerprint sums up the present state.
	Fingerprint() Fingerprint
	// Changes counts the changes to the chain and the observers added to it.
	Changes() uint64
	// DropObservers removes every observer.
	DropObservers()
	// WaiveTimerGas takes the gas money of pending messages as fees, so that
	// they run for free and refund nothing.
	WaiveTimerGas()
	// LastHeight returns the height past which the chain cannot advance.
	LastHeight() uint64
	// SizeOf returns the bytes that gas is charged for in a message that the
	// chain has accepted.
	SizeOf(msg any) uint64
}

// Of returns the probe of a *chain.Chain. Package chain sets it, since this
// package cannot name that type.
var Of func(chain interface{ Height() uint64 }) Probe
