package main

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/morra"
	"github.com/gamechain-go/gamechain/games/poker"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// bundled is a game played at random, and every way in which it can end.
type bundled struct {
	setUp    func() (simulate.Simulation, error)
	outcomes []string
}

var games = map[string]bundled{
	"morra":     {randomMorra, morraOutcomes},
	"poker":     {randomPoker, pokerOutcomes},
	"tictactoe": {randomTicTacToe, ticTacToeOutcomes},
}

var (
	morraOutcomes     = []string{"player 1", "player 2"}
	pokerOutcomes     = []string{"seat 0", "seat 1", "seat 2", "split"}
	ticTacToeOutcomes = []string{"player", "bot", "draw"}

	funds = chain.Ether(100)
	bet   = chain.Ether(1)
)

// randomMorra has both players bet the same, and pick any move from 0 to 5.
func randomMorra() (simulate.Simulation, error) {
	c := chain.New()
	players := []chain.Address{c.NewAccount("player 1", funds), c.NewAccount("player 2", funds)}
	deployed, err := morra.Deploy(c, c.NewAccount("host", funds), morra.Config{})
	play := func(g *simulate.Game) (string, error) {
		table := morra.Client{Chain: g.Chain, Address: deployed.Address}
		for _, player := range players {
			if _, err := table.Initialize(player, bet); err != nil {
				return "", err
			}
		}
		var secrets [2]string
		for i, player := range players {
			secrets[i] = strconv.Itoa(g.Rand.IntN(6)) + "-" + strconv.FormatUint(g.Rand.Uint64(), 16)
			if _, err := table.CommitMove(player, morra.Commitment(secrets[i])); err != nil {
				return "", err
			}
		}
		for i, player := range players {
			if _, err := table.RevealMove(player, secrets[i]); err != nil {
				return "", err
			}
		}
		// The program has paid the winner.
		if g.Chain.Balance(players[0]).Cmp(g.Chain.Balance(players[1])) > 0 {
			return "player 1", nil
		}
		return "player 2", nil
	}
	return simulate.Simulation{Name: "morra", Start: c, Players: players, Play: play}, err
}

// randomTicTacToe has the player take any free cell, against the classic bot.
func randomTicTacToe() (simulate.Simulation, error) {
	c := chain.New()
	player := c.NewAccount("player", funds)
	config := tictactoe.DefaultConfig()
	deployed, err := tictactoe.Deploy(c, c.NewAccount("host", funds), config, tictactoe.Classic())
	play := func(g *simulate.Game) (string, error) {
		table := tictactoe.Client{Chain: g.Chain, Address: deployed.Address}
		game, err := table.StartGame(player)
		for err == nil && !game.Over {
			game, err = table.Turn(player, freeCell(game.Board, g.Rand))
		}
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

func freeCell(board tictactoe.Board, random *rand.Rand) uint8 {
	free := make([]uint8, 0, len(tictactoe.Board{}))
	for cell, mark := range board {
		if mark == tictactoe.Empty {
			free = append(free, uint8(cell))
		}
	}
	return free[random.IntN(len(free))]
}

// randomPoker has three honest seats shuffle uniformly, and play five-card hands.
// No seat attacks the cipher, so the fast one deals as fairly as the safe one.
func randomPoker() (simulate.Simulation, error) {
	c := chain.New()
	seats := []chain.Address{c.NewAccount("seat 0", funds), c.NewAccount("seat 1", funds), c.NewAccount("seat 2", funds)}
	cipher := commutative.RC4()
	deployed, err := poker.Deploy(c, c.NewAccount("host", funds), cipher, poker.FiveCard())
	play := func(g *simulate.Game) (string, error) {
		table := poker.Client{Chain: g.Chain, Address: deployed.Address}
		keys := byteSource(g.Rand)
		var players []*poker.Player
		for _, seat := range seats {
			player, err := poker.NewPlayer(table, "game", seat, cipher, keys)
			if err != nil {
				return "", err
			}
			players = append(players, player)
		}
		switch game, err := table.Play(bet, players...); {
		case err != nil:
			return "", err
		case game.Ending != poker.Showdown:
			return "", fmt.Errorf("an honest game ended as %v", game.Ending)
		case len(game.Winners) > 1:
			return "split", nil
		default:
			return pokerOutcomes[game.Winners[0]], nil
		}
	}
	return simulate.Simulation{Name: "poker", Start: c, Players: seats, Play: play}, err
}

// byteSource returns an io.Reader that follows from a game's random source.
func byteSource(random *rand.Rand) *rand.ChaCha8 {
	var seed [32]byte
	for i := 0; i < len(seed); i += 8 {
		binary.LittleEndian.PutUint64(seed[i:], random.Uint64())
	}
	return rand.NewChaCha8(seed)
}
