package poker

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
)

// Game is the whole public state of one game.
type Game struct {
	// The terms.
	GameID   string
	Cipher   string // the name of the program's cipher
	Rules    string // the name of the program's rules
	HandSize int
	Seats    int
	Ante     chain.Amount
	Timeout  uint64 // blocks

	Phase     Phase
	Turn      int                // the seat to act, while shuffling, dealing and decrypting; else 0
	LastMove  uint64             // the height of the last accepted message
	Players   []chain.Address    // by seat
	KeyHashes []chain.Hash       // by seat
	Keys      []*commutative.Key // by seat; nil until uploaded

	// Deck is the deck as it stands, top first: plain until the first shuffle.
	// Dealt blocks stay in it. It is nil once the game is finished.
	Deck []commutative.Block
	// Hands are the hands as they stand, by seat, from the dealing phase until
	// the game is finished. A hand not yet dealt is nil.
	Hands [][]commutative.Block

	// The result.
	Ending  Ending
	Cards   [][]Card       // by seat, after an honest finish
	Winners []int          // seats, ascending
	AtFault []int          // seats that cheated or stalled, ascending
	Payouts []chain.Amount // by seat: all that it was paid, its own stake included
}

// Seat returns the seat of a player, if it has one.
func (g Game) Seat(player chain.Address) (seat int, ok bool) {
	seat = slices.Index(g.Players, player)
	return seat, seat >= 0
}

// BlocksLeft returns how many blocks after height the game times out, or 0 if
// it has by then.
func (g Game) BlocksLeft(height uint64) uint64 {
	// LastMove + Timeout could overflow.
	waited := height - min(height, g.LastMove)
	return g.Timeout - min(g.Timeout, waited)
}

// turnsTaken returns how many seats have had their turn in a phase.
func (g Game) turnsTaken(phase Phase) int {
	switch {
	case g.Phase < phase:
		return 0
	case g.Phase == phase:
		return g.Turn
	}
	return g.Seats
}

// A Phase says which message a game is waiting for.
type Phase uint8

// The phases, in order. As text they are their names in lower case.
const (
	Joining    Phase = iota // Join
	Shuffling               // Shuffle
	Dealing                 // Deal
	Decrypting              // Decrypt
	Revealing               // UploadKey
	Settling                // Settle
	Finished                // nothing
)

var phaseNames = names[Phase]{"Phase", []string{"joining", "shuffling", "dealing", "decrypting", "revealing", "settling", "finished"}}

// String returns the phase's name in lower case.
func (p Phase) String() string { return phaseNames.of(p) }

// MarshalText returns what String does, or an error for an unknown phase.
func (p Phase) MarshalText() ([]byte, error) { return phaseNames.marshal(p) }

// UnmarshalText reads a phase's name in any case.
func (p *Phase) UnmarshalText(text []byte) error { return phaseNames.unmarshal(p, text) }

// An Ending says why a game ended.
type Ending uint8

// The endings. As text they are their names in lower case.
const (
	// Unfinished is the Ending of a game that goes on.
	Unfinished Ending = iota
	// Showdown is the honest finish: the best hands split the antes.
	Showdown
	// Cheated means that all keys came in and the audit found seats at fault.
	Cheated
	// Stalled means that a seat's message did not come in time.
	Stalled
	// Abandoned means that the table did not fill in time. Stakes go back.
	Abandoned
	// Misdeal means that every seat passed the audit, yet the hands were not
	// cards, which only a faulty cipher can cause. Stakes go back.
	Misdeal
)

var endingNames = names[Ending]{"Ending", []string{"unfinished", "showdown", "cheated", "stalled", "abandoned", "misdeal"}}

// String returns the ending's name in lower case.
func (e Ending) String() string { return endingNames.of(e) }

// MarshalText returns what String does, or an error for an unknown ending.
func (e Ending) MarshalText() ([]byte, error) { return endingNames.marshal(e) }

// UnmarshalText reads an ending's name in any case.
func (e *Ending) UnmarshalText(text []byte) error { return endingNames.unmarshal(e, text) }
