// Package third holds the third set of games with one flaw each, and their
// mended twins. It shares no game with the other sets, and more of its games
// have tokens, fees and several rounds.
package third

import (
	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// All lists the games.
var All = []func(fixed bool) kit.Case{
	Moneylender, Fletcher, QuestBoard, CountingHouse, Joust,
	Quiz, HeroMarket, Clans,
	Lieges, Satchel,
	Shells, Paymaster,
	Parade, Loot,
	Mailbox, DutchSale,
}

// Collect asks for whatever a game owes the sender.
type Collect struct{}

// collectFrom routes Collect to a ledger.
func collectFrom(owed kit.Ledger) chain.Route {
	return chain.OnMessage(func(ctx *chain.Context, _ Collect) error { return owed.PayOut(ctx) })
}
