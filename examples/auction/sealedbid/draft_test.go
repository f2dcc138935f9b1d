package sealedbid

import "github.com/gamechain-go/gamechain/chain"

// Draft is the auction with the first draft of its bid handler.
func Draft() chain.Program {
	return chain.NewProgram("auction",
		chain.OnInit(open),
		chain.OnMessage(draftBid).Payable(),
		chain.OnCall(reveal).Payable(),
		chain.OnMessage(closeAuction).SelfOnly(),
	)
}

func draftBid(ctx *chain.Context, m Bid) error {
	a := auction.Get(ctx)
	switch {
	case ctx.Height() >= a.BidsEnd:
		return ErrTooLate
	case ctx.Value() != a.Terms.Deposit:
		return ErrWrongDeposit
	}
	a.Bids++
	auction.Set(ctx, a)
	bids.Set(ctx, ctx.Sender(), sealedBid{Seal: m.Seal, Number: a.Bids})
	return nil
}
