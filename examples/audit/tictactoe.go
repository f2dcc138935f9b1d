package main

import (
	"slices"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/explore"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// board is a deployment with one player, and all that she may send in time.
type board struct {
	tictactoe.Client
	admin, alice chain.Address
	plays        []explore.Action
}

func newBoard(cfg tictactoe.Config, bot tictactoe.Bot) (b board, err error) {
	c := chain.New()
	b.admin, b.alice = c.NewAccount("admin", chain.Ether(1)), c.NewAccount("alice", chain.Ether(1))
	b.Client, err = tictactoe.Deploy(c, b.admin, cfg, bot)
	b.plays = []explore.Action{b.send(b.alice, tictactoe.StartGame{})}
	for cell := range uint8(9) {
		b.plays = append(b.plays, b.send(b.alice, tictactoe.Turn{Step: cell}))
	}
	return b, err
}

func (b board) send(from chain.Address, msg any) explore.Action {
	return explore.Send(chain.Tx{From: from, To: b.Address, Msg: msg})
}

func (b board) game(c *chain.Chain) *tictactoe.Game {
	return must(chain.Ask[*tictactoe.Game](c, b.Address, tictactoe.GetGame{Player: b.alice}))
}

func beatTheBot(bot tictactoe.Bot) func() (explore.Model, error) {
	return func() (explore.Model, error) {
		b, err := newBoard(tictactoe.DefaultConfig(), bot)
		return explore.Model{
			Start:   b.Chain,
			Actions: func(*chain.Chain) []explore.Action { return b.plays },
			Checks: []explore.Check{explore.Always("no player can beat the bot", func(c *chain.Chain) bool {
				g := b.game(c)
				return g == nil || g.Result != tictactoe.PlayerWon
			})},
		}, err
	}
}

// cleanup has a short interval, and time enough for a second game to end while
// the first one's timer would be pending.
func cleanup() (explore.Model, error) {
	const interval, lastHeight = 2, 4
	cfg := tictactoe.DefaultConfig()
	cfg.TimeInterval = interval
	b, err := newBoard(cfg, tictactoe.Classic())
	pauses := []explore.Action{b.send(b.admin, tictactoe.AllowMessages{Allow: false}), b.send(b.admin, tictactoe.AllowMessages{Allow: true})}
	isDue := func(g *tictactoe.Game, c *chain.Chain) bool {
		return g.Over && c.Now().Sub(g.LastTime) >= time.Duration(interval*cfg.SecondsPerBlock)*time.Second
	}
	return explore.Model{
		Start:   b.Chain,
		Actions: func(c *chain.Chain) []explore.Action { return slices.Concat(b.plays, pauses, waitUntil(c, lastHeight)) },
		Checks: []explore.Check{
			explore.Recoverable("waiting removes every finished game",
				func(c *chain.Chain) bool { g := b.game(c); return g == nil || !g.Over },
				func(*chain.Chain) []explore.Action { return []explore.Action{explore.Wait(interval)} }, 1),
			explore.Always("no finished game outstays its interval", func(c *chain.Chain) bool {
				g := b.game(c)
				return g == nil || !isDue(g, c)
			}),
			explore.EveryStep("no game is removed early", func(before, after *chain.Chain, _ []chain.Receipt) bool {
				if b.game(after) != nil {
					return true
				}
				g := b.game(before)
				return g == nil || isDue(g, after)
			}),
		},
	}, err
}
