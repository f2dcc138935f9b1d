package catalog

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

// Poker is the entry for package poker.
var Poker = Game{
	Name:       "poker",
	Options:    []Option{{"cipher", PokerCiphers.Names()}, {"rules", PokerRules.Names()}},
	Programs:   pokerPrograms,
	RandomPlay: randomPoker,
	Outcomes:   slices.Concat(pokerSeats, []string{"split"}),
}

// Any of the rules can be played under any of the ciphers.
var (
	PokerCiphers = variants(commutative.Cipher.Name, commutative.Ristretto(), commutative.RC4())
	PokerRules   = variants(func(r poker.Rules) string { return r.Name }, poker.FiveCard(), poker.HighCard())
)

var pokerSeats = []string{"seat 0", "seat 1", "seat 2"}

func pokerPrograms() (all []chain.Program) {
	for _, cipher := range PokerCiphers.All() {
		for _, rules := range PokerRules.All() {
			all = append(all, poker.Program(cipher, rules))
		}
	}
	return all
}

// SeatPoker makes a player for each account, for one game at the table. It
// sends nothing. The keys come from random, or from crypto/rand if that is nil.
func SeatPoker(table poker.Client, gameID string, cipher commutative.Cipher, random io.Reader, accounts ...chain.Address) ([]*poker.Player, error) {
	players := make([]*poker.Player, len(accounts))
	for seat, account := range accounts {
		var err error
		if players[seat], err = poker.NewPlayer(table, gameID, account, cipher, random); err != nil {
			return nil, err
		}
	}
	return players, nil
}

// randomPoker has three honest seats shuffle uniformly, and play five-card hands.
// No seat attacks the cipher, so the fast one deals as fairly as the safe one.
func randomPoker() (simulate.Simulation, error) {
	c := chain.New()
	seats := NewAccounts(c, funds, pokerSeats...)
	cipher := commutative.RC4()
	deployed, err := poker.Deploy(c, c.NewAccount("host", funds), cipher, poker.FiveCard())
	play := func(g *simulate.Game) (string, error) {
		table := poker.Client{Chain: g.Chain, Address: deployed.Address}
		players, err := SeatPoker(table, "game", cipher, byteSource(g.Rand), seats...)
		if err != nil {
			return "", err
		}
		switch game, err := table.Play(bet, players...); {
		case err != nil:
			return "", err
		case game.Ending != poker.Showdown:
			return "", fmt.Errorf("an honest game ended as %v", game.Ending)
		case len(game.Winners) > 1:
			return "split", nil
		default:
			return pokerSeats[game.Winners[0]], nil
		}
	}
	return simulate.Simulation{Name: "poker", Start: c, Players: seats, Play: play}, err
}

// byteSource returns a stream of bytes seeded from a game's random source.
func byteSource(random *rand.Rand) io.Reader {
	var seed [32]byte
	for i := 0; i < len(seed); i += 8 {
		binary.LittleEndian.PutUint64(seed[i:], random.Uint64())
	}
	return rand.NewChaCha8(seed)
}
