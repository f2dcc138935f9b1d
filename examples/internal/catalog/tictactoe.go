package catalog

import (
	"math/rand/v2"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// TicTacToe is the entry for package tictactoe.
var TicTacToe = Game{
	Name:       "tictactoe",
	Options:    []Option{{"bot", TicTacToeBots.Names()}},
	Programs:   ticTacToePrograms,
	RandomPlay: randomTicTacToe,
	Outcomes:   []string{"player", "bot", "draw"},
}

// TicTacToeBots are the bots that the program can be deployed with.
var TicTacToeBots = variants(func(b tictactoe.Bot) string { return b.Name }, tictactoe.Classic(), tictactoe.Perfect())

func ticTacToePrograms() (all []chain.Program) {
	for _, bot := range TicTacToeBots.All() {
		all = append(all, tictactoe.Program(bot))
	}
	return all
}

// randomTicTacToe has the player take any free cell, against the classic bot.
func randomTicTacToe() (simulate.Simulation, error) { return PlayTicTacToe(RandomCell) }

// PlayTicTacToe sets up games against the classic bot, in which choose picks the
// player's cells. Each game measures the player's turns.
func PlayTicTacToe(choose func(tictactoe.Game, *rand.Rand) uint8) (simulate.Simulation, error) {
	c := chain.New()
	player := c.NewAccount("player", funds)
	config := tictactoe.DefaultConfig()
	deployed, err := tictactoe.Deploy(c, c.NewAccount("host", funds), config, tictactoe.Classic())
	play := func(g *simulate.Game) (string, error) {
		table := tictactoe.Client{Chain: g.Chain, Address: deployed.Address}
		game, err := table.StartGame(player)
		var turns int64
		for ; err == nil && !game.Over; turns++ {
			game, err = table.Turn(player, choose(game, g.Rand))
		}
		g.Measure("turns", turns)
		// The timer that removes the game is part of its cost.
		g.Chain.Advance(uint64(config.TimeInterval))
		switch game.Result {
		case tictactoe.PlayerWon:
			return "player", err
		case tictactoe.BotWon:
			return "bot", err
		}
		return "draw", err
	}
	return simulate.Simulation{Name: "tictactoe", Start: c, Players: []chain.Address{player}, Play: play}, err
}

// RandomCell picks any free cell.
func RandomCell(game tictactoe.Game, random *rand.Rand) uint8 {
	free := make([]uint8, 0, len(tictactoe.Board{}))
	for cell, mark := range game.Board {
		if mark == tictactoe.Empty {
			free = append(free, uint8(cell))
		}
	}
	return free[random.IntN(len(free))]
}
