package sealedbid_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
)

var (
	terms = sealedbid.Terms{Reserve: chain.Ether(2), Deposit: chain.Ether(1), BidBlocks: 20, RevealBlocks: 10}
	salt  = sealedbid.Salt{42}
)

// sale is an auction under test. Its methods make transactions.
type sale struct {
	*chaintest.Chain
	auction, seller, alice, bob chain.Address
}

func newSale(t *testing.T, terms sealedbid.Terms) sale {
	c := chaintest.New(t)
	seller := c.Account("seller")
	return sale{c, c.MustDeploy(seller, sealedbid.Program(), terms), seller, c.Account("alice"), c.Account("bob")}
}

func (s sale) bid(from chain.Address, ether uint64) chain.Tx {
	seal := sealedbid.Seal(s.auction, from, chain.Ether(ether), salt)
	return chain.Tx{From: from, To: s.auction, Msg: sealedbid.Bid{Seal: seal}, Value: terms.Deposit}
}

func (s sale) reveal(from chain.Address, ether uint64) chain.Tx {
	return chain.Tx{From: from, To: s.auction, Msg: sealedbid.Reveal{Salt: salt}, Value: chain.Ether(ether)}
}

func TestHighestBidWins(t *testing.T) {
	s := newSale(t, terms)
	s.Try(s.bid(s.alice, 3))
	s.Try(s.bid(s.bob, 5))
	s.Wait(20)
	s.Try(s.reveal(s.alice, 3)).Replies(true)
	s.Try(s.reveal(s.bob, 5)).Replies(true).Moves(
		chaintest.Gain(s.alice, chain.Ether(3)), // her bid
		chaintest.Loss(s.bob, chain.Ether(4)),   // his bid, less his deposit
		chaintest.Gain(s.auction, chain.Ether(1)),
	)
	s.Wait(10).Emits(sealedbid.Closed{Winner: s.bob, Price: chain.Ether(5)})
}

func TestUnrevealedBidForfeitsItsDeposit(t *testing.T) {
	s := newSale(t, terms)
	s.Try(s.bid(s.alice, 3)).Moves(chaintest.Loss(s.alice, terms.Deposit), chaintest.Gain(s.auction, terms.Deposit))
	s.Wait(30).
		Emits(sealedbid.Closed{Forfeited: terms.Deposit}).
		Moves(chaintest.Loss(s.auction, terms.Deposit), chaintest.Gain(s.seller, terms.Deposit))
	s.Try(s.reveal(s.alice, 3)).Fails(sealedbid.ErrTooLate)
}

func TestCopiedSealCannotBeRevealed(t *testing.T) {
	s := newSale(t, terms)
	copied := s.bid(s.alice, 3)
	copied.From = s.bob
	s.Try(copied).Succeeds()
	s.Wait(20)
	s.Try(s.reveal(s.bob, 3)).Fails(sealedbid.ErrWrongSeal).Moves()
}

func TestTimerRunsOnAFullState(t *testing.T) {
	s := newSale(t, terms)
	for i := range 1000 {
		s.Try(s.bid(s.Account(fmt.Sprint("bidder ", i)), 3))
	}
	s.Wait(20)
	winner := s.Account("bidder 7")
	s.Try(s.reveal(winner, 3))

	timer := s.Pending()[0]
	needed, err := s.EstimateGas(chain.Tx{From: s.auction, To: s.auction, Msg: timer.Msg})
	if err != nil || 2*needed > timer.GasLimit {
		t.Fatalf("the timer has %d gas, want twice the %d that it needs (error: %v)", timer.GasLimit, needed, err)
	}
	s.Wait(10).Emits(sealedbid.Closed{Winner: winner, Price: chain.Ether(3), Forfeited: chain.Ether(999)})
	s.Equal(s.Balance(s.auction), chain.Amount{})
}

func TestOrderOfRevealingDecidesNothing(t *testing.T) {
	open := terms
	open.Reserve = chain.Amount{}
	for _, bids := range [][2]uint64{{3, 3}, {0, 0}, {3, 4}, {4, 3}, {0, 1}, {1, 0}} {
		for _, order := range [][2]int{{0, 1}, {1, 0}} {
			s := newSale(t, open)
			bidders, winner := [2]chain.Address{s.alice, s.bob}, 0
			if bids[1] > bids[0] {
				winner = 1
			}
			price := chain.Ether(bids[winner])
			s.Do(func() error {
				s.Try(s.bid(s.alice, bids[0]))
				s.Try(s.bid(s.bob, bids[1]))
				s.Wait(20)
				s.Try(s.reveal(bidders[order[0]], bids[order[0]])).Replies(true)
				s.Try(s.reveal(bidders[order[1]], bids[order[1]])).Replies(order[1] == winner)
				s.Wait(10).Emits(sealedbid.Closed{Winner: bidders[winner], Price: price})
				return nil
			}).Moves(chaintest.Loss(bidders[winner], price), chaintest.Gain(s.seller, price))
		}
	}
}

func TestEachStepLastsExactlyItsBlocks(t *testing.T) {
	s := newSale(t, terms)
	s.Wait(19)
	s.Try(s.bid(s.alice, 2)).Succeeds()
	s.Try(s.reveal(s.alice, 2)).Fails(sealedbid.ErrTooEarly)
	s.Wait(1)
	s.Try(s.bid(s.bob, 3)).Fails(sealedbid.ErrTooLate)
	s.Wait(9)
	s.Try(s.reveal(s.alice, 2)).Replies(true)
	s.Wait(1)
	s.Answers(s.auction, sealedbid.GetAuction{}, sealedbid.Auction{
		Terms: terms, Seller: s.seller, BidsEnd: 20, ClosesAt: 30, Bids: 1, Closed: true,
		Best: sealedbid.Offer{Bidder: s.alice, Number: 1, Amount: chain.Ether(2)},
	})
}

func TestRefusals(t *testing.T) {
	s := newSale(t, terms)
	for _, deposit := range []chain.Amount{{}, terms.Deposit.Add(chain.Wei(1))} {
		tx := s.bid(s.alice, 3)
		tx.Value = deposit
		s.Try(tx).Fails(sealedbid.ErrWrongDeposit).Moves()
	}
	s.Try(s.bid(s.alice, 3))
	s.Try(s.bid(s.alice, 4)).Fails(sealedbid.ErrAlreadyBid)
	s.Try(s.bid(s.bob, 1))
	s.Try(chain.Tx{From: s.seller, To: s.auction, Msg: sealedbid.Close{}}).Fails(chain.ErrSelfOnly)
	s.Wait(20)
	s.Try(s.reveal(s.seller, 3)).Fails(sealedbid.ErrNoBid)
	s.Try(s.reveal(s.bob, 1)).Fails(sealedbid.ErrBelowReserve)
	s.Try(s.reveal(s.alice, 4)).Fails(sealedbid.ErrWrongSeal)
	s.Try(chain.Tx{From: s.alice, To: s.auction, Msg: sealedbid.Reveal{}, Value: chain.Ether(3)}).Fails(sealedbid.ErrWrongSeal)
	s.Try(s.reveal(s.alice, 3))
	s.Try(s.reveal(s.alice, 3)).Fails(sealedbid.ErrNoBid)
}

func TestBadTermsAreRefused(t *testing.T) {
	c := chaintest.New(t)
	for bad, want := range map[sealedbid.Terms]error{
		{BidBlocks: 1, RevealBlocks: 1}:                                     sealedbid.ErrBadTerms,
		{Deposit: chain.Wei(1), BidBlocks: 1}:                               sealedbid.ErrBadTerms,
		{Deposit: chain.Wei(1), RevealBlocks: 1}:                            sealedbid.ErrBadTerms,
		{Deposit: chain.Wei(1), BidBlocks: math.MaxUint32, RevealBlocks: 2}: chain.ErrOutOfGas, // waiting costs gas
	} {
		c.Do(func() error {
			_, err := sealedbid.Deploy(c.Chain, c.Account("seller"), bad)
			return err
		}).Fails(want)
	}
}

func TestSealHoldsEachOfItsParts(t *testing.T) {
	a, b, one := chain.Address{1}, chain.Address{2}, chain.Wei(1)
	seals := map[chain.Hash]bool{
		sealedbid.Seal(a, a, one, salt):                true,
		sealedbid.Seal(b, a, one, salt):                true,
		sealedbid.Seal(a, b, one, salt):                true,
		sealedbid.Seal(a, a, chain.Wei(2), salt):       true,
		sealedbid.Seal(a, a, one, sealedbid.NewSalt()): true,
		sealedbid.Seal(a, a, one, sealedbid.NewSalt()): true,
	}
	if len(seals) != 6 {
		t.Errorf("got %d different seals, want 6", len(seals))
	}
}
