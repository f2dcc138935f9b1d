package sealedbid_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/explore"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
)

// model lets two bidders bid and reveal 1 or 2 ether at any time.
func model(program chain.Program) explore.Model {
	c := chain.New()
	short := sealedbid.Terms{Deposit: chain.Ether(1), BidBlocks: 2, RevealBlocks: 2}
	auction, err := c.Deploy(c.NewAccount("seller", chain.Ether(1)), program, short)
	if err != nil {
		log.Fatal(err)
	}
	var sends []explore.Action
	for _, bidder := range []chain.Address{c.NewAccount("alice", chain.Ether(3)), c.NewAccount("bob", chain.Ether(3))} {
		for _, amount := range []chain.Amount{chain.Ether(1), chain.Ether(2)} {
			bid := sealedbid.Bid{Seal: sealedbid.Seal(auction, bidder, amount, salt)}
			sends = append(sends,
				explore.Send(chain.Tx{From: bidder, To: auction, Msg: bid, Value: short.Deposit}),
				explore.Send(chain.Tx{From: bidder, To: auction, Msg: sealedbid.Reveal{Salt: salt}, Value: amount}))
		}
	}
	wait := []explore.Action{explore.Wait(1)}
	return explore.Model{
		Start: c,
		Actions: func(c *chain.Chain) []explore.Action {
			if c.Height() > 4 { // each height is a new state, so time must end
				return sends
			}
			return slices.Concat(sends, wait)
		},
		Checks: []explore.Check{
			explore.Recoverable("waiting pays everything out",
				func(c *chain.Chain) bool { return c.Balance(auction).IsZero() },
				func(*chain.Chain) []explore.Action { return wait }, 4),
			explore.Sometimes("the seller gets 2 ether", func(c *chain.Chain) bool {
				return c.Balance(chain.AddressOf("seller")).Cmp(chain.Ether(2)) > 0
			}),
		},
	}
}

func Example_exploreTheDraft() {
	report, err := explore.Exhaust(context.Background(), model(sealedbid.Draft()))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Results[0])
	// Output:
	// broken: waiting pays everything out (after 2 steps, the goal is more than 4 actions away)
	//    1. alice → auction: Bid{Seal: 0x6dec7843f72cb03e963317e82b7f9873be316dba01592637560ed88dcefab385} with 1 ether
	//    2. alice → auction: Bid{Seal: 0x6dec7843f72cb03e963317e82b7f9873be316dba01592637560ed88dcefab385} with 1 ether
}

func TestAuctionIsProved(t *testing.T) {
	report, err := explore.Exhaust(t.Context(), model(sealedbid.Program()))
	if err != nil {
		t.Fatal(err)
	}
	if err := report.Proved(); err != nil {
		t.Fatal(err)
	}
}
