package poker

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
)

// Create opens a game. It seats nobody, not even its sender.
type Create struct {
	GameID  string       // 1 to 64 bytes, not used before
	Seats   int          // 0 means 3; from 2 to 10, and no more than the deck can deal
	Ante    chain.Amount // may be zero; all the stakes together must fit in an Amount
	Timeout uint64       // blocks, from 20 to 1,000,000; 0 means 100
}

// Join takes the next free seat. It must carry exactly the game's [Stake].
type Join struct {
	GameID  string
	KeyHash chain.Hash // see [KeyHash]
}

// Shuffle replaces the deck with the same blocks under the sender's key, in a
// new order.
type Shuffle struct {
	GameID string
	Deck   []commutative.Block
}

// Deal gives the sender the next blocks from the top of the deck.
type Deal struct{ GameID string }

// Decrypt takes the sender's layer off the other seats' hands.
type Decrypt struct {
	GameID string
	Hands  [][]commutative.Block // every seat's hand, the sender's own unchanged
}

// UploadKey makes the sender's key public, for the audit.
type UploadKey struct {
	GameID string
	Key    commutative.Key
}

// Settle audits a game whose keys are all in, and pays. Anyone may send it. It
// is a message of its own so that nobody's key depends on affording the audit.
type Settle struct{ GameID string }

// ClaimTimeout ends a game that has accepted no message for its Timeout. Anyone
// may send it.
type ClaimTimeout struct{ GameID string }

// GetGame asks for a [Game].
type GetGame struct{ GameID string }

// Created is the event for a new game, with the defaults filled in.
type Created struct {
	GameID  string
	Seats   int
	Ante    chain.Amount
	Timeout uint64
}

// Moved is the event for a seat's accepted message, from Join to UploadKey.
type Moved struct {
	GameID string
	Phase  Phase // that the message was sent in
	Seat   int
	Player chain.Address
}

// Ended is the event for a game's end. Its fields are those of [Game].
type Ended struct {
	GameID  string
	Ending  Ending
	Winners []int
	AtFault []int
	Payouts []chain.Amount
}

// Refusals of a deployment.
var (
	ErrBadRules  = errors.New("poker: bad rules")
	ErrBadCipher = errors.New("poker: bad cipher")
)

// Refusals of [Create].
var (
	ErrBadGameID   = errors.New("poker: bad game ID")
	ErrGameExists  = errors.New("poker: game ID already used")
	ErrBadSeats    = errors.New("poker: bad number of seats")
	ErrAnteTooHigh = errors.New("poker: ante too high")
	ErrBadTimeout  = errors.New("poker: bad timeout")
)

// Refusals of a message that is out of place.
var (
	ErrUnknownGame = errors.New("poker: unknown game")
	ErrWrongPhase  = errors.New("poker: wrong phase")
	ErrNotPlayer   = errors.New("poker: not a player in this game")
	ErrWrongTurn   = errors.New("poker: wrong turn")
)

// Refusals of [Join].
var (
	ErrTimedOut      = errors.New("poker: the table has timed out")
	ErrAlreadyJoined = errors.New("poker: already joined")
	ErrCopiedKeyHash = errors.New("poker: key hash already at the table")
	ErrWrongStake    = errors.New("poker: wrong stake")
)

// Refusals of [Shuffle] and [Decrypt].
var (
	ErrDeckSize       = errors.New("poker: deck of the wrong size")
	ErrRepeatedBlock  = errors.New("poker: repeated block")
	ErrInvalidBlock   = errors.New("poker: invalid block")
	ErrHandsShape     = errors.New("poker: hands of the wrong shape")
	ErrOwnHandChanged = errors.New("poker: the sender's own hand was changed")
)

// Refusals of [UploadKey].
var (
	ErrAlreadyUploaded = errors.New("poker: key already uploaded")
	ErrWrongKey        = errors.New("poker: key does not match its hash")
)

// Refusals of [ClaimTimeout].
var (
	ErrEmptyTable = errors.New("poker: nobody is at the table")
	ErrTooEarly   = errors.New("poker: too early to claim")
)

// Errors off the chain.
var (
	// ErrBadCard is the error for text or a number that is no card.
	ErrBadCard = errors.New("poker: not a card")
	// ErrWrongGame is a [Player]'s error for a game that it was not made for.
	ErrWrongGame = errors.New("poker: the player serves another game")
	// ErrNoHand is the error of [Player.Hand] when there are no cards to read.
	ErrNoHand = errors.New("poker: no hand to read")
)
