package sealedbid

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
)

type sealedBid struct {
	Seal   chain.Hash
	Number uint64
}

var (
	auction = chain.NewVar[Auction]("auction")
	bids    = chain.NewMap[chain.Address, sealedBid]("bids") // those not yet revealed
)

// Program returns the auction's program. Its init message is the Terms.
func Program() chain.Program {
	return chain.NewProgram("auction",
		chain.Stores(auction, bids),
		chain.OnInit(open),
		chain.OnMessage(bid).Payable(),
		chain.OnCall(reveal).Payable(),
		chain.OnMessage(closeAuction).SelfOnly(),
		chain.OnQuery(func(v *chain.View, _ GetAuction) (Auction, error) { return auction.Get(v), nil }),
	)
}

// closeGas is what the seller sets aside for the timer. What is not used comes back.
const closeGas chain.Gas = 100_000

func open(ctx *chain.Context, terms Terms) error {
	switch {
	case terms.BidBlocks == 0 || terms.RevealBlocks == 0:
		return fmt.Errorf("%w: %d blocks to bid and %d to reveal, and each needs 1 or more",
			ErrBadTerms, terms.BidBlocks, terms.RevealBlocks)
	case terms.Deposit.IsZero():
		return fmt.Errorf("%w: with no deposit, no bid is binding", ErrBadTerms)
	}
	length := uint64(terms.BidBlocks) + uint64(terms.RevealBlocks)
	auction.Set(ctx, Auction{
		Terms:    terms,
		Seller:   ctx.Sender(),
		BidsEnd:  ctx.Height() + uint64(terms.BidBlocks),
		ClosesAt: ctx.Height() + length,
	})
	return ctx.Send(chain.Message{To: ctx.Self(), Msg: Close{}, Delay: length, GasLimit: closeGas})
}

func bid(ctx *chain.Context, m Bid) error {
	a := auction.Get(ctx)
	_, hasBid := bids.Get(ctx, ctx.Sender())
	switch {
	case ctx.Height() >= a.BidsEnd:
		return fmt.Errorf("%w: bidding ended at height %d", ErrTooLate, a.BidsEnd)
	case hasBid:
		return ErrAlreadyBid
	case ctx.Value() != a.Terms.Deposit:
		return fmt.Errorf("%w: %v, and it must be %v", ErrWrongDeposit, ctx.Value(), a.Terms.Deposit)
	}
	a.Bids++
	auction.Set(ctx, a)
	bids.Set(ctx, ctx.Sender(), sealedBid{Seal: m.Seal, Number: a.Bids})
	return nil
}

func reveal(ctx *chain.Context, m Reveal) (leads bool, err error) {
	a := auction.Get(ctx)
	mine, hasBid := bids.Get(ctx, ctx.Sender())
	offer := Offer{Bidder: ctx.Sender(), Number: mine.Number, Amount: ctx.Value()}
	switch {
	case ctx.Height() < a.BidsEnd:
		return false, fmt.Errorf("%w: bids are revealed from height %d", ErrTooEarly, a.BidsEnd)
	case ctx.Height() >= a.ClosesAt:
		return false, fmt.Errorf("%w: the auction closed at height %d", ErrTooLate, a.ClosesAt)
	case !hasBid:
		return false, ErrNoBid
	case ctx.SHA256(sealed(ctx.Self(), offer.Bidder, offer.Amount, m.Salt)) != mine.Seal:
		return false, ErrWrongSeal
	case offer.Amount.Cmp(a.Terms.Reserve) < 0:
		return false, fmt.Errorf("%w: %v, and the reserve is %v", ErrBelowReserve, offer.Amount, a.Terms.Reserve)
	}
	bids.Delete(ctx, offer.Bidder)
	if !offer.beats(a.Best) {
		return false, ctx.Transfer(offer.Bidder, offer.Amount.Add(a.Terms.Deposit))
	}
	// Paying each loser now leaves the timer no loop whose gas could grow.
	if outbid := a.Best; !outbid.Amount.IsZero() {
		if err := ctx.Transfer(outbid.Bidder, outbid.Amount); err != nil {
			return false, err
		}
	}
	a.Best = offer
	auction.Set(ctx, a)
	return true, ctx.Transfer(offer.Bidder, a.Terms.Deposit)
}

func closeAuction(ctx *chain.Context, _ Close) error {
	a := auction.Get(ctx)
	a.Closed = true
	auction.Set(ctx, a)
	forfeited := a.Terms.Deposit.Mul(uint64(bids.Len(ctx)))
	ctx.Emit(Closed{Winner: a.Best.Bidder, Price: a.Best.Amount, Forfeited: forfeited})
	return ctx.Transfer(a.Seller, a.Best.Amount.Add(forfeited))
}
