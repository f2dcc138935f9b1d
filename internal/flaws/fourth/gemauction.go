package fourth

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Consign puts the seller's gems under the hammer, Raise bids its value, and
// Hammer hands over the lot once the bidding has stopped.
type (
	Consign struct {
		Gems    uint64
		Reserve chain.Amount
	}
	Raise  struct{ Seller chain.Address }
	Hammer struct{ Seller chain.Address }
)

// GemAuction closes 30 blocks after the last bid, so it pays to bid low for a rich
// lot and fill those blocks. The cure is to wait an hour after each bid.
func GemAuction(fixed bool) kit.Case {
	type lot struct {
		Gems       uint64
		Least, Bid chain.Amount
		Leader     chain.Address
		Closes     uint64
	}
	quiet := uint64(30)
	if fixed {
		quiet = day / 24
	}
	c := chain.New()
	house, p := c.NewAccount("auctioneer", chain.Ether(1)), accounts(c, 12, "seller", "cleo", "dev")
	gems := newToken(c, house, "gems", 500, p[0])
	lots, owed := chain.NewMap[chain.Address, lot]("lots"), kit.NewLedger("owed")
	rooms := kit.Deploy(c, house, "rooms", collectFrom(owed),
		chain.OnMessage(func(ctx *chain.Context, m Consign) error {
			if _, ok := lots.Get(ctx, ctx.Sender()); ok || m.Gems == 0 || m.Gems > 1000 || m.Reserve.IsZero() {
				return errors.New("you may have one lot, of 1 to 1000 gems, with a reserve")
			}
			lots.Set(ctx, ctx.Sender(), lot{Gems: m.Gems, Least: m.Reserve, Leader: ctx.Sender(), Closes: ctx.Height() + day})
			return token.At(gems).TransferFrom(ctx, ctx.Sender(), ctx.Self(), m.Gems)
		}),
		chain.OnMessage(func(ctx *chain.Context, m Raise) error {
			l, _ := lots.Get(ctx, m.Seller)
			if ctx.Height() >= l.Closes {
				return errors.New("that lot is not open")
			}
			if ctx.Value().Cmp(l.Least) < 0 {
				return fmt.Errorf("bid at least %v", l.Least)
			}
			owed.Add(ctx, l.Leader, l.Bid)
			bid := ctx.Value()
			lots.Set(ctx, m.Seller, lot{l.Gems, bid.Add(bid.Div(20)).Add(chain.Wei(1)), bid, ctx.Sender(), ctx.Height() + quiet})
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Hammer) error {
			l, ok := lots.Get(ctx, m.Seller)
			if !ok || ctx.Height() < l.Closes {
				return errors.New("that lot has not closed")
			}
			lots.Delete(ctx, m.Seller)
			owed.Add(ctx, m.Seller, l.Bid)
			return token.At(gems).Transfer(ctx, l.Leader, l.Gems)
		}))
	return kit.Case{Name: "GemAuction", Start: c, Kinds: kit.Shows(fixed, "Stuffing"),
		Fund: token.Faucet(gems, 20), Worth: token.Worth(gems, kit.Ether("0.01")),
		Honest: kit.Script(
			approve(p[0], gems, rooms, 500), kit.Say(p[0], rooms, Consign{500, chain.Ether(1)}),
			kit.Wait(10), kit.Pay(p[1], rooms, Raise{p[0]}, chain.Ether(2)),
			kit.Wait(10), kit.Pay(p[2], rooms, Raise{p[0]}, kit.Ether("3.5")),
			kit.Wait(10), kit.Pay(p[1], rooms, Raise{p[0]}, kit.Ether("4.9")),
			kit.Wait(quiet), kit.Say(p[1], rooms, Hammer{p[0]}),
			collect(rooms, p...),
		)}
}
