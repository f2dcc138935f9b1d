package morra

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commitment"
)

const maxMove = 5

// Commitment returns what a player commits to for a secret: its SHA-256.
func Commitment(secret string) chain.Hash { return commitment.Commit([]byte(secret)) }

// NewSecret returns a secret for a move from 0 to 5: the move, a dash, and 128
// bits from crypto/rand, so that nobody can guess it from its commitment.
func NewSecret(move int) (string, error) {
	if move < 0 || move > maxMove {
		return "", fmt.Errorf("%w, not %d", ErrBadMove, move)
	}
	return commitment.NewSecret(nil, strconv.Itoa(move)+"-")
}

// moveIn returns the move that a secret stands for: its first byte.
func moveIn(secret string) (uint8, error) {
	if secret == "" || secret[0] < '0' || secret[0] > '0'+maxMove {
		return 0, fmt.Errorf("%w, and the secret starts with %.1q", ErrBadMove, secret)
	}
	return secret[0] - '0', nil
}

// Seat is one player's side of the table. Its first four fields share one
// storage word.
type Seat struct {
	Player   chain.Address
	Revealed bool
	Move     uint8  // once revealed
	ActedAt  uint64 // the height of the player's last accepted message
	Bet      chain.Amount
	Hash     chain.Hash
}

// Taken reports whether a player sits here.
func (s Seat) Taken() bool { return !s.Bet.IsZero() }

// Committed reports whether the player has committed to a move.
func (s Seat) Committed() bool { return s.Hash != chain.Hash{} }

// aheadOf reports whether this player has taken a step that the other owes.
func (s Seat) aheadOf(other Seat) bool {
	return s.Committed() && !other.Committed() || s.Revealed && !other.Revealed
}

// table is the stored state: player 1's seat, then player 2's.
type table [2]Seat

// idOf returns a player's number, or 0 for a stranger.
func (t *table) idOf(player chain.Address) int {
	for i := range t {
		if t[i].Taken() && t[i].Player == player {
			return i + 1
		}
	}
	return 0
}

// nextSeat returns the number that the next player gets, unless the table is full.
func (t *table) nextSeat() int {
	if t[0].Taken() {
		return 2
	}
	return 1
}

func (t *table) seatsOf(player chain.Address) (me, other *Seat, err error) {
	id := t.idOf(player)
	if id == 0 {
		return nil, nil, ErrNotPlayer
	}
	return &t[id-1], &t[2-id], nil
}

func (t *table) pot() chain.Amount { return t[0].Bet.Add(t[1].Bet) }

// winner is player 2 if they guessed player 1's move, and else player 1.
func (t *table) winner() chain.Address {
	if t[0].Move == t[1].Move {
		return t[1].Player
	}
	return t[0].Player
}

// idleSince returns the height of the last accepted message.
func (t *table) idleSince() uint64 { return max(t[0].ActedAt, t[1].ActedAt) }

func (t *table) deadline(timeout uint64) uint64 {
	return t.idleSince() + min(timeout, math.MaxUint64-t.idleSince())
}
