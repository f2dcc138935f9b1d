// Package morrabench is the Morra round that the benchmarks time: on the
// engine, and as a plain Go struct, which is the floor.
package morrabench

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/morra"
)

// The players' secrets. The moves differ, so player 1 wins.
const (
	Secret1 = "3-abc"
	Secret2 = "4-xyz"
)

var (
	secrets = [2]string{Secret1, Secret2}
	moves   = [2]int{3, 4}
	hashes  = [2]chain.Hash{morra.Commitment(Secret1), morra.Commitment(Secret2)}
)

// Engine plays rounds through morra.Client, on a chain with default options.
type Engine struct {
	Game    morra.Client
	players [2]chain.Address
}

// NewEngine deploys a table for two players who can afford any number of rounds.
func NewEngine() (*Engine, error) {
	c := chain.New()
	players := [2]chain.Address{c.NewAccount("alice", chain.Ether(1e15)), c.NewAccount("bob", chain.Ether(1e15))}
	game, err := morra.Deploy(c, players[0], morra.Config{})
	return &Engine{game, players}, err
}

// Round plays six transactions with bets of 1 ether, and checks each reply.
func (e *Engine) Round() error {
	for i := range e.players {
		if id, err := e.Game.Initialize(e.players[i], chain.Ether(1)); id != i+1 {
			return errors.Join(fmt.Errorf("player %d was seated as %d", i+1, id), err)
		}
	}
	for i := range e.players {
		if _, err := e.Game.CommitMove(e.players[i], hashes[i]); err != nil {
			return err
		}
	}
	for i := range e.players {
		if move, err := e.Game.RevealMove(e.players[i], secrets[i]); move != moves[i] {
			return errors.Join(fmt.Errorf("player %d revealed %d", i+1, move), err)
		}
	}
	return nil
}

// Floor is Morra with no chain under it: the same checks, and the same two
// SHA-256 hashes. The zero value is ready.
type Floor struct {
	seats    [2]floorSeat
	balances [3]int64 // by player; 0 is nobody
}

type floorSeat struct {
	player   int
	bet      int64
	hash     chain.Hash
	move     int
	revealed bool
}

var errFloor = errors.New("the plain round went wrong")

// Round plays the six steps, and checks each and the payout.
func (f *Floor) Round() error {
	before := f.balances[1]
	ok := f.initialize(1, 1000) == 1 && f.initialize(2, 1000) == 2 &&
		f.commit(1, hashes[0]) && f.commit(2, hashes[1]) &&
		f.reveal(1, secrets[0]) == moves[0] && f.reveal(2, secrets[1]) == moves[1]
	if !ok || f.balances[1] != before+1000 {
		return errFloor
	}
	return nil
}

func (f *Floor) seatOf(player int) *floorSeat {
	for i := range f.seats {
		if f.seats[i].player == player {
			return &f.seats[i]
		}
	}
	return nil
}

func (f *Floor) initialize(player int, bet int64) int {
	free := f.seatOf(0)
	if free == nil || f.seatOf(player) != nil || bet <= 1 || bet < f.seats[0].bet {
		return 0
	}
	free.player, free.bet = player, bet
	f.balances[player] -= bet
	if free == &f.seats[0] {
		return 1
	}
	return 2
}

func (f *Floor) commit(player int, hash chain.Hash) bool {
	me := f.seatOf(player)
	if me == nil || f.seats[1].player == 0 || me.hash != (chain.Hash{}) || hash == f.seats[0].hash || hash == f.seats[1].hash {
		return false
	}
	me.hash = hash
	return true
}

func (f *Floor) reveal(player int, secret string) int {
	me, a, b := f.seatOf(player), &f.seats[0], &f.seats[1]
	if me == nil || me.revealed || a.hash == (chain.Hash{}) || b.hash == (chain.Hash{}) ||
		sha256.Sum256([]byte(secret)) != me.hash || secret[0] < '0' || secret[0] > '5' {
		return -1
	}
	move := int(secret[0] - '0')
	me.move, me.revealed = move, true
	if a.revealed && b.revealed {
		winner := a.player
		if a.move == b.move {
			winner = b.player
		}
		f.balances[winner] += a.bet + b.bet
		f.seats = [2]floorSeat{}
	}
	return move
}
