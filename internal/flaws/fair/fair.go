// Package fair holds sound games, each of which looks as if it had a flaw.
package fair

import "github.com/gamechain-go/gamechain/internal/flaws/kit"

// All lists the games.
var All = []func() kit.Case{
	CoinFlip, Lottery, Auction, LockedBank, Escrow, Crowdfund,
	Fifteen, Swap, Vesting, Roshambo, FlashLoans, HashLock,
}

// Messages that several games share.
type (
	Deposit  struct{}
	Withdraw struct{}
	Refund   struct{}
	Settle   struct{}
)
