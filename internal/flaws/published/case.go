// Package published holds small games, each with one flaw from a published source,
// and each with a mended twin.
package published

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Case is a started game. Gas is free in all of these.
type Case = kit.Case

// All lists the cases.
var All = []func(fixed bool) Case{Rubixi, Raffle, Akutars, NoReveal, TokenSale, StaleHash, King, ForcedEther, GovernMental, HashPuzzle, PriceSwap, OddsEvens, ClockRoulette, Fomo}

// purse is what each account holds at the start.
var purse = chain.Ether(2)

// ample is a deadline, in blocks, that costs more to fill than any pot here is worth.
const ample = 1000

// Messages that several games share.
type (
	Open    struct{}
	Enter   struct{}
	Collect struct{}
	Leave   struct{}
	Timeout struct{}
	Commit  struct{ Seal chain.Hash }
	Play    struct{ N uint8 }
	Reveal  struct {
		N    uint8
		Salt string
	}
)

var (
	owner          = chain.NewVar[chain.Address]("owner")
	errNo          = errors.New("refused")
	one, two, none = chain.Ether(1), chain.Ether(2), chain.Amount{}
)

// game is a case in the making.
type game struct {
	name                       string
	chain                      *chain.Chain
	address, owner, alice, bob chain.Address
	honest                     []move
}

// move is one step of an honest game.
type move func(*chain.Chain) error

func start(name string, bank uint64, routes ...chain.Route) game {
	return startWith(name, bank, func(*chain.Context) error { return nil }, routes...)
}

func startWith(name string, bank uint64, init func(*chain.Context) error, routes ...chain.Route) game {
	c := chain.New(chain.WithGasPrice(none))
	k := game{name: name, chain: c, owner: c.NewAccount("owner", purse.Add(chain.Ether(bank))),
		alice: c.NewAccount("alice", purse), bob: c.NewAccount("bob", purse)}
	open := chain.OnInit(func(ctx *chain.Context, _ Open) error { owner.Set(ctx, ctx.Sender()); return init(ctx) }).Payable()
	k.address = must(c.DeployTx(chain.NewProgram(name, append(routes, open)...), chain.Tx{From: k.owner, Msg: Open{}, Value: chain.Ether(bank)})).To
	c.Advance(1)
	return k
}

// by sends each message to the game, with that value.
func (k game) by(from chain.Address, value chain.Amount, msgs ...any) (moves []move) {
	for _, msg := range msgs {
		moves = append(moves, func(c *chain.Chain) error {
			_, err := c.Send(chain.Tx{From: from, To: k.address, Msg: msg, Value: value})
			return err
		})
	}
	return moves
}

func wait(blocks uint64) []move {
	return []move{func(c *chain.Chain) error { c.Advance(blocks); return nil }}
}

func script(parts ...[]move) []move { return slices.Concat(parts...) }

func (k game) finish(fixed bool, kinds ...string) Case {
	if fixed {
		kinds = nil
	}
	return Case{Name: k.name, Start: k.chain, Kinds: kinds, Honest: func(c *chain.Chain) error {
		for i, m := range k.honest {
			if err := m(c); err != nil {
				return fmt.Errorf("%s, move %d: %w", k.name, i+1, err)
			}
		}
		return nil
	}}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func seal(who chain.Address, secret ...any) chain.Hash {
	return sha256.Sum256(fmt.Append(who[:], secret...))
}

func timer(ctx *chain.Context, msg any, delay uint64, key string) error {
	return ctx.Send(chain.Message{To: ctx.Self(), Msg: msg, Delay: delay, GasLimit: 300_000, Key: key})
}

// ownerCollects lets the owner take the bank while no timer of the game needs it.
func ownerCollects(busy func(*chain.Context) bool) chain.Route {
	return chain.OnMessage(func(ctx *chain.Context, _ Collect) error {
		if ctx.Sender() != owner.Get(ctx) || busy(ctx) {
			return errNo
		}
		return ctx.Transfer(ctx.Sender(), ctx.Balance())
	})
}
