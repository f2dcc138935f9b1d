package morra

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
)

// Config is the init message.
type Config struct {
	Timeout   uint64 // blocks, at most 1,000,000; 0 means 100
	Unguarded bool   // exactly the original rules: no copy guards, no ClaimTimeout
}

// Initialize takes a seat, with the value sent as the bet. The first bet must
// exceed 0.001 ether, and the second must be at least the first. It replies
// with the player's number, 1 or 2.
//
// It takes whichever seat is free when it runs, against whatever bet is there.
// Players who share a chain with others should send [Join].
type Initialize struct{}

// Join is [Initialize] on the sender's terms. It is refused if another
// transaction has changed the table so that the terms no longer hold.
type Join struct {
	Seat  int          // the seat wanted: 1 at an empty table, or 2
	Least chain.Amount // the least that a bet already on the table may be
}

// CommitMove commits a seated player to the secret with that [Commitment]. It
// replies true.
type CommitMove struct{ Hash chain.Hash }

// RevealMove opens a player's commitment, once both have committed. It replies
// with the move. The second reveal ends the round and pays the winner.
type RevealMove struct{ Secret string }

// ClaimTimeout ends a round in which no message was accepted for Timeout
// blocks. Anyone may send it. A player who is a step ahead gets both bets, and
// otherwise each gets their own back.
type ClaimTimeout struct{}

// GetBalance asks for the money in escrow, a chain.Amount.
type GetBalance struct{}

// GetPlayerID asks for a player's number, an int: 1, 2, or 0 for a stranger.
type GetPlayerID struct{ Player chain.Address }

// GetGame asks for the whole public state, a [Game].
type GetGame struct{}

// Game is the table as anyone can see it.
type Game struct {
	Config   Config  // with the timeout filled in
	Seats    [2]Seat // player 1, then player 2
	Deadline uint64  // the height from which ClaimTimeout is allowed, or 0 if it is not in prospect
}

// Won is the event of a round that was played to its end.
type Won struct {
	Winner chain.Address
	Prize  chain.Amount
	Moves  [2]int // player 1's, then player 2's
}

// Forfeited is the event of a timeout that went to the player who was a step ahead.
type Forfeited struct {
	Winner chain.Address
	Prize  chain.Amount
}

// Refunded is the event of a timeout that gave a player their bet back.
type Refunded struct {
	Player chain.Address
	Bet    chain.Amount
}

// The refusals. Each changes nothing, and returns the value sent.
var (
	ErrBadConfig        = errors.New("morra: bad config")
	ErrBetTooLow        = errors.New("morra: bet too low")
	ErrTableFull        = errors.New("morra: both seats are taken")
	ErrAlreadyJoined    = errors.New("morra: the sender has a seat already")
	ErrBadSeat          = errors.New("morra: a seat is 1 or 2")
	ErrWrongSeat        = errors.New("morra: the next free seat is not the one wanted")
	ErrFirstBetTooLow   = errors.New("morra: the bet on the table is too low")
	ErrNotPlayer        = errors.New("morra: the sender is not a player")
	ErrNoOpponent       = errors.New("morra: the second player has not joined")
	ErrAlreadyCommitted = errors.New("morra: the sender has committed already")
	ErrZeroHash         = errors.New("morra: the commitment is the zero hash")
	ErrCopiedCommitment = errors.New("morra: the commitment is the other player's")
	ErrNotCommitted     = errors.New("morra: both players must commit first")
	ErrAlreadyRevealed  = errors.New("morra: the sender has revealed already")
	ErrWrongSecret      = errors.New("morra: the secret does not match the commitment")
	ErrBadMove          = errors.New("morra: a move is from 0 to 5")
	ErrNotUTF8          = errors.New("morra: the secret is not valid UTF-8")
	ErrNoTimeout        = errors.New("morra: an unguarded table has no timeout")
	ErrEmptyTable       = errors.New("morra: nobody is at the table")
	ErrTooEarly         = errors.New("morra: the timeout has not passed")
)
