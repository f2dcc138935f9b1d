package catalog

import (
	"math/rand/v2"
	"strconv"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/games/morra"
)

// Morra is the entry for package morra.
var Morra = Game{
	Name:       "morra",
	Options:    []Option{{"bot", MorraBots.Names()}},
	Programs:   func() []chain.Program { return []chain.Program{morra.Program()} },
	RandomPlay: randomMorra,
	Outcomes:   morraPlayers,
}

// MorraMoves is the number of moves: a player shows 0 to 5 fingers.
const MorraMoves = 6

var morraPlayers = []string{"player 1", "player 2"}

// A MorraBot is an opponent who moves at random. The bots differ in when they reveal.
type MorraBot struct {
	Name string
	// Sore is true for a bot that reveals last, and only if it has won.
	Sore bool
}

// MorraBots are the opponents that a person can play.
var MorraBots = variants(func(b MorraBot) string { return b.Name }, MorraBot{Name: "fair"}, MorraBot{Name: "sore", Sore: true})

// Reveals reports whether the bot, with that move in seat 1 or 2, would reveal
// now. It looks only at the other player's seat, which is public.
func (b MorraBot) Reveals(seat, move int, other morra.Seat) bool {
	if !b.Sore {
		return other.Committed()
	}
	guessed := move == int(other.Move)
	return other.Revealed && guessed == (seat == 2)
}

// MorraMove picks a move uniformly.
func MorraMove(random *rand.Rand) int { return random.IntN(MorraMoves) }

// randomMorra has both players bet the same, and pick any move.
func randomMorra() (simulate.Simulation, error) {
	c := chain.New()
	players := NewAccounts(c, funds, morraPlayers...)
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
			secrets[i] = strconv.Itoa(MorraMove(g.Rand)) + "-" + strconv.FormatUint(g.Rand.Uint64(), 16)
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
			return morraPlayers[0], nil
		}
		return morraPlayers[1], nil
	}
	return simulate.Simulation{Name: "morra", Start: c, Players: players, Play: play}, err
}
