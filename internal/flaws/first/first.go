// Package first holds the first set of games with one flaw each, and their mended twins.
package first

import "github.com/gamechain-go/gamechain/internal/flaws/kit"

// All lists the games.
var All = []func(fixed bool) kit.Case{
	GuildBank, Cashier, Dice, LuckyBlock, Lobby, SeasonPass, Bazaar,
	TreasureMap, Derby, Pennies, Keys, Matchsticks, Stash,
	SwordAuction, ThreeSeats, Tournament, Patrons, Speedrun,
}

// Messages that several games share.
type (
	Deposit  struct{}
	Withdraw struct{}
	Join     struct{}
	Leave    struct{}
	Close    struct{}
	Draw     struct{}
	Forfeit  struct{}
)
