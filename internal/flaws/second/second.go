// Package second holds the second set of games with one flaw each, and their
// mended twins. It shares no game with the first, so it can test a search that
// was tuned on that one.
package second

import "github.com/gamechain-go/gamechain/internal/flaws/kit"

// All lists the games.
var All = []func(fixed bool) kit.Case{
	Purse, Armoury, Bottles, Theatre, Pawnshop,
	Treasury, Squire, GiftCard,
	Outfitter, Hunt, Dojo,
	Beacon, TimeLock, Chests,
	Tiles, Weekly, Guestbook, ReadyCheck,
}

// Messages that several games share.
type (
	PayIn   struct{}
	CashOut struct{}
	Quit    struct{}
	Expire  struct{}
	Toss    struct{}
)
