package main

import (
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/explore"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/games/morra"
)

const (
	morraTimeout    = 2
	morraLastHeight = 3 // so that a move can come early, on the deadline or late
)

var bet = chain.Ether(1)

// morraTable is a table and two players, who each have the money for one bet.
type morraTable struct {
	morra.Client
	alice, bob chain.Address
}

func newMorraTable(unguarded bool) (morraTable, error) {
	c := chain.New()
	game, err := morra.Deploy(c, c.NewAccount("host", chain.Ether(1)), morra.Config{Timeout: morraTimeout, Unguarded: unguarded})
	return morraTable{game, c.NewAccount("alice", bet), c.NewAccount("bob", bet)}, err
}

func (t morraTable) seats(c *chain.Chain) [2]morra.Seat {
	return must(chain.Ask[morra.Game](c, t.Address, morra.GetGame{})).Seats
}

func (t morraTable) send(from chain.Address, msg any) explore.Action {
	return explore.Send(chain.Tx{From: from, To: t.Address, Msg: msg})
}

func (t morraTable) join(from chain.Address) explore.Action {
	return explore.Send(chain.Tx{From: from, To: t.Address, Msg: morra.Initialize{}, Value: bet})
}

func secret(c *chain.Chain, player chain.Address, move uint8) string {
	return fmt.Sprintf("%d-%s", move, c.Name(player))
}

// plays lists all that a seated player may send with secrets of their own.
func (t morraTable) plays(c *chain.Chain, player chain.Address) []explore.Action {
	actions := []explore.Action{t.send(player, morra.ClaimTimeout{})}
	for move := range uint8(catalog.MorraMoves) {
		s := secret(c, player, move)
		actions = append(actions, t.send(player, morra.CommitMove{Hash: morra.Commitment(s)}), t.send(player, morra.RevealMove{Secret: s}))
	}
	return actions
}

func waitUntil(c *chain.Chain, height uint64) []explore.Action {
	if c.Height() < height {
		return []explore.Action{explore.Wait(1)}
	}
	return nil
}

// morraCopier lets alice play as she likes. bob sits down second, and repeats
// what she has made public.
func morraCopier(unguarded bool) func() (explore.Model, error) {
	return func() (explore.Model, error) {
		t, err := newMorraTable(unguarded)
		actions := func(c *chain.Chain) []explore.Action {
			list := slices.Concat(t.plays(c, t.alice), waitUntil(c, morraLastHeight))
			switch first := t.seats(c)[0]; {
			case !first.Taken():
				return append(list, t.join(t.alice))
			case first.Revealed:
				return append(list, t.send(t.bob, morra.RevealMove{Secret: secret(c, t.alice, first.Move)}))
			case first.Committed():
				return append(list, t.join(t.bob), t.send(t.bob, morra.CommitMove{Hash: first.Hash}))
			}
			return append(list, t.join(t.bob))
		}
		return explore.Model{Start: t.Chain, Actions: actions, Checks: []explore.Check{
			explore.Always("the copier never loses", func(c *chain.Chain) bool {
				return c.Balance(t.bob).Add(t.seats(c)[1].Bet).Cmp(bet) >= 0
			}),
			explore.Sometimes("the copier wins", func(c *chain.Chain) bool { return c.Balance(t.bob).Cmp(bet) > 0 }),
		}}, err
	}
}

// morraQuitter lets both play as they like, and asks what each can do alone.
func morraQuitter(unguarded bool) func() (explore.Model, error) {
	return func() (explore.Model, error) {
		t, err := newMorraTable(unguarded)
		model := explore.Model{Start: t.Chain, Actions: func(c *chain.Chain) []explore.Action {
			joins := []explore.Action{t.join(t.alice), t.join(t.bob)}
			return slices.Concat(joins, t.plays(c, t.alice), t.plays(c, t.bob), waitUntil(c, morraLastHeight))
		}}
		empty := func(c *chain.Chain) bool { return c.Balance(t.Address).IsZero() }
		alone := func(player chain.Address) explore.Actions {
			// The wait is the longest timeout that a table can have.
			return func(c *chain.Chain) []explore.Action {
				return append([]explore.Action{explore.Wait(1_000_000)}, t.plays(c, player)...)
			}
		}
		for _, player := range []chain.Address{t.alice, t.bob} {
			model.Checks = append(model.Checks, explore.Recoverable(
				"once both have bet, "+t.Chain.Name(player)+" alone can get the escrow paid out",
				func(c *chain.Chain) bool { return !t.seats(c)[1].Taken() }, alone(player), 4))
		}
		model.Checks = append(model.Checks, explore.Recoverable("no bet is ever locked", empty, alone(t.alice), 4))
		return model, err
	}
}
