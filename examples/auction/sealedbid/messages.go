package sealedbid

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
)

// Terms is the init message. Its sender is the seller.
type Terms struct {
	Reserve      chain.Amount // the lowest bid that counts
	Deposit      chain.Amount // comes with each bid, and is lost unless the bid is revealed
	BidBlocks    uint32       // how long bidding is open
	RevealBlocks uint32       // how long bids may be revealed after that
}

// Bid places a sealed bid. Its value is the deposit.
type Bid struct{ Seal chain.Hash }

// Reveal opens the sender's bid. Its value is the amount that was sealed. It
// replies whether that bid now leads.
type Reveal struct{ Salt Salt }

// Close is the timer that ends the auction. Only the program may send it.
type Close struct{}

// GetAuction asks for the whole public state, an Auction.
type GetAuction struct{}

// Closed is the event of the auction's end.
type Closed struct {
	Winner    chain.Address // zero if no bid was revealed
	Price     chain.Amount
	Forfeited chain.Amount // the deposits of the bids that stayed sealed
}

// The refusals. Each changes nothing, and returns the value sent.
var (
	ErrBadTerms     = errors.New("auction: bad terms")
	ErrTooLate      = errors.New("auction: too late")
	ErrTooEarly     = errors.New("auction: too early")
	ErrWrongDeposit = errors.New("auction: wrong deposit")
	ErrAlreadyBid   = errors.New("auction: the sender has bid already")
	ErrNoBid        = errors.New("auction: the sender has no sealed bid")
	ErrWrongSeal    = errors.New("auction: the value and the salt do not match the seal")
	ErrBelowReserve = errors.New("auction: bid below the reserve")
)
