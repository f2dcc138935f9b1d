// Package fourth holds the fourth set of games with one flaw each, their mended
// twins, and ten sound games. It shares no game with the other sets.
package fourth

import (
	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// All lists the games with a flaw, two for each kind of finding.
var All = []func(fixed bool) kit.Case{
	Capsules, Golem,
	Mine, Garrison,
	Podium, Turnpike,
	Scrimmage, Angling,
	Voyage, SideBet,
	Menagerie, TugOfWar,
	Campfire, GemAuction,
}

// Sound lists games that have no flaw, though each may look as if it had.
var Sound = []func() kit.Case{
	Knockout, Referrals, GuildStaking, FanClub, Marathon,
	FourInARow, Tricks, Stud, Smithy, Freehold,
}

// day is a day in blocks of three seconds.
const day = 28_800

// Collect asks for whatever a game owes the sender.
type Collect struct{}

// collectFrom routes Collect to a ledger.
func collectFrom(owed kit.Ledger) chain.Route {
	return chain.OnMessage(func(ctx *chain.Context, _ Collect) error { return owed.PayOut(ctx) })
}

// collect is the step in which each of the players sends Collect.
func collect(game chain.Address, players ...chain.Address) kit.Step {
	var steps []kit.Step
	for _, player := range players {
		steps = append(steps, kit.Say(player, game, Collect{}))
	}
	return kit.Script(steps...)
}

// accounts makes an account for each name, with so much ether.
func accounts(c *chain.Chain, ether uint64, names ...string) []chain.Address {
	var made []chain.Address
	for _, name := range names {
		made = append(made, c.NewAccount(name, chain.Ether(ether)))
	}
	return made
}

// newToken deploys a token, and mints so many units for each holder.
func newToken(c *chain.Chain, minter chain.Address, name string, units uint64, holders ...chain.Address) chain.Address {
	t := kit.Must(token.Deploy(c, minter, token.Config{Name: name}))
	for _, holder := range holders {
		if err := t.Mint(minter, holder, units); err != nil {
			panic(err)
		}
	}
	return t.Address
}

// approve is the step in which a holder lets a program take so many units of a token.
func approve(holder, coin, spender chain.Address, units uint64) kit.Step {
	return kit.Say(holder, coin, token.Approve{Spender: spender, Amount: units})
}

// Founding is the init message of a program that deploys a token of its own,
// and OwnToken asks for that token's address.
type (
	Founding struct{ Token string }
	OwnToken struct{}
)

// deployWithToken deploys a program that is the minter of a new token, whose
// address it keeps in own. It returns the addresses of both.
func deployWithToken(c *chain.Chain, from chain.Address, name, tokenName string, own chain.Var[chain.Address], routes ...chain.Route) (game, coin chain.Address) {
	routes = append(routes,
		chain.OnInit(func(ctx *chain.Context, m Founding) error {
			made, err := ctx.Deploy(token.Program(), token.Config{Name: m.Token}, chain.Amount{})
			own.Set(ctx, made)
			return err
		}),
		chain.OnQuery(func(v *chain.View, _ OwnToken) (chain.Address, error) { return own.Get(v), nil }))
	game = kit.Must(c.Deploy(from, chain.NewProgram(name, routes...), Founding{tokenName}))
	return game, kit.Must(chain.Ask[chain.Address](c, game, OwnToken{}))
}
