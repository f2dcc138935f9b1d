package sealedbid

import (
	"crypto/rand"
	"crypto/sha256"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// Auction is the sale as anyone can see it.
type Auction struct {
	Terms    Terms
	Seller   chain.Address
	BidsEnd  uint64 // the first height at which bids are revealed, and not placed
	ClosesAt uint64 // the height of the timer
	Bids     uint64 // how many were placed
	Closed   bool
	Best     Offer // zero until a bid is revealed
}

// Offer is a revealed bid.
type Offer struct {
	Bidder chain.Address
	Number uint64 // 1 for the bid that was placed first, and so on
	Amount chain.Amount
}

// beats gives a tie to the bid that was placed first, so that the order of
// revealing decides nothing.
func (o Offer) beats(best Offer) bool {
	if o.Amount == best.Amount {
		return best.Number == 0 || o.Number < best.Number
	}
	return o.Amount.Cmp(best.Amount) > 0
}

// Salt keeps others from finding a sealed amount by trying each.
type Salt [32]byte

// NewSalt returns a salt from crypto/rand.
func NewSalt() (salt Salt) {
	_, _ = rand.Read(salt[:]) // it never fails
	return salt
}

// Seal returns what a bidder sends in Bid.
func Seal(auction, bidder chain.Address, amount chain.Amount, salt Salt) chain.Hash {
	return sha256.Sum256(sealed(auction, bidder, amount, salt))
}

// sealed includes both addresses, so that a copied seal is of no use to another
// bidder or in another auction.
func sealed(auction, bidder chain.Address, amount chain.Amount, salt Salt) []byte {
	wei := amount.Uint256().Bytes32()
	return slices.Concat(auction[:], bidder[:], wei[:], salt[:])
}
