package probe

import "github.com/holiman/uint256"

// Feeds lets a tool keep its own copy of a large state up to date, for a cost
// that follows the changes.
type Feeds interface {
	// Accounts has rows of type chain.Account.
	Accounts() Feed
	// Timers has rows of type chain.Scheduled.
	Timers() Feed
	// Storage has rows of type chain.Slot, and none while the address has no program.
	Storage(program [20]byte) Feed
	// Money returns the parts of chain.Supply that need no adding up.
	Money() (minted, fees, held *uint256.Int)
}

// A Feed tells, in no order, how the rows of a list differ from those at its last
// call, whatever has happened to the chain since. The first call adds them all. A
// row that has changed is gone and is also added, and so may be one that has not.
type Feed func(visit func(row any, added bool))

// FeedsOf returns the Feeds of a chain.
var FeedsOf func(Chain) Feeds
