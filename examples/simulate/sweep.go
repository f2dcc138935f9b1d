package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// sweep is a question that one parameter answers.
type sweep struct {
	parameter string // with its unit
	values    []uint64
	only      string // the one game that it suits, if it does not suit all
	build     func(game catalog.Game, value uint64) (simulate.Simulation, error)
}

var sweeps = map[string]sweep{
	"mistakes": {"player's mistakes (%)", []uint64{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100}, catalog.TicTacToe.Name, withMistakes},
	"fee":      {"gas price (gwei)", []uint64{0, 1000, 2000, 3000, 4000, 5000, 6000}, "", withGasPrice},
}

func (s sweep) run(ctx context.Context, game catalog.Game, options simulate.Options) (simulate.Series, error) {
	return simulate.Sweep(ctx, s.parameter, s.values, func(value uint64) (simulate.Simulation, error) { return s.build(game, value) }, options)
}

// withMistakes has the player move at random in so many percent of the turns,
// and perfectly in the others. It shows how much skill the classic bot rewards.
func withMistakes(_ catalog.Game, percent uint64) (simulate.Simulation, error) {
	perfect := tictactoe.Perfect()
	s, err := catalog.PlayTicTacToe(func(game tictactoe.Game, random *rand.Rand) uint8 {
		if random.Uint64N(100) < percent {
			return catalog.RandomCell(game, random)
		}
		cell, _ := perfect.Move(game.Board, game.PlayerMark) // there is a move, since the game is not over
		return uint8(cell)
	})
	s.Name = fmt.Sprintf("%s with %d%% mistakes", s.Name, percent) // so that results of different values never merge
	return s, err
}

// withGasPrice plays at random, at another price. It shows where fees have eaten
// a player's edge.
func withGasPrice(game catalog.Game, gwei uint64) (simulate.Simulation, error) {
	s, err := game.RandomPlay()
	if err == nil {
		s.Start = s.Start.Fork(chain.WithGasPrice(chain.Gwei(gwei)))
	}
	return s, err
}
