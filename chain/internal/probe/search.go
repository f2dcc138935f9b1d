package probe

// Dice lets a search choose the results of random draws.
type Dice interface {
	// Steer has draw answer each call of Random. Nil restores the chain's own draws.
	Steer(draw func(n int) int)
	// SteerByPosition is Steer for a tool that must recognise a draw when it comes
	// again. The position is equal for two calls of Random that would get the same
	// random bits, as in a Simulate and the Send after it, or after a Revert.
	SteerByPosition(draw func(position uint64, n int) int)
}

// States lets a search recognise a state that it has seen before.
type States interface {
	// Fingerprint sums up the present state.
	Fingerprint() Fingerprint
	// OnSimulate has Simulate call look just before it undoes a success. That
	// function may ask for the Fingerprint and nothing else. Nil removes it.
	OnSimulate(look func())
}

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

// Guard lets a tool lend its chain to a user's function, and find out
// afterwards whether that function changed it.
type Guard interface {
	// Changes counts the changes to the chain and the observers added to it.
	Changes() uint64
	// DropObservers removes every observer.
	DropObservers()
}

// These return the interfaces above for a chain.
var (
	DiceOf   func(Chain) Dice
	StatesOf func(Chain) States
	GuardOf  func(Chain) Guard
)
