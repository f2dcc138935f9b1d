package audit_test

import (
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/audit"
)

// These tests are of the search for a way out. One that it misses is a false alarm.

type redeem struct{ Tickets []uint64 }

// ticketOffice sells numbered tickets for 1 ether, and buys them back. A stranger who
// buys first gets the number that alice's script names.
func ticketOffice(more ...chain.Route) miniature {
	sold, owners := chain.NewVar[uint64]("sold"), chain.NewMap[uint64, chain.Address]("owners")
	return miniature{honest: []chain.Tx{alicePays, {From: alice, Msg: redeem{[]uint64{1001}}}}, routes: append(more,
		when(func(ctx *chain.Context, _ pay) bool { return paysOneEther(ctx) }, func(ctx *chain.Context, _ pay) error {
			sold.Set(ctx, sold.Get(ctx)+1)
			owners.Set(ctx, 1000+sold.Get(ctx), ctx.Sender())
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m redeem) error {
			for _, ticket := range m.Tickets {
				if owner, _ := owners.Get(ctx, ticket); owner != ctx.Sender() {
					return errNo
				}
				owners.Delete(ctx, ticket)
			}
			return ctx.Transfer(ctx.Sender(), chain.Ether(uint64(len(m.Tickets))))
		}),
	)}
}

func tries(r audit.Report) (n int) {
	for _, count := range r.Counts {
		n += count.Tried
	}
	return n
}

func TestClaimUnderAnotherNumberIsAWayOutThatIsFoundAtOnce(t *testing.T) {
	t.Parallel()
	g, game := ticketOffice().game(t)
	for seed := range uint64(5) {
		h := hearing{audit.NewCourt(t, g, audit.WithSeed(seed)), t, g, game}
		report := h.Locking(h.send(pay{}, 1), honest, honest)
		if wantKinds(t, report); tries(report) > 300 {
			t.Errorf("seed %d: it took %d tries, so one search in many would fail", seed, tries(report))
		}
	}
}

func TestWayOutThatWasFoundOnceIsTriedFirst(t *testing.T) {
	t.Parallel()
	// Every guess is accepted, and one in a thousand pays alice back.
	type guess struct{ A, B, C, D, E, F, G, H, I, J bool }
	h := spoiled(0, 0, chain.OnMessage(func(ctx *chain.Context, m guess) error {
		if m != (guess{A: true, C: true, D: true, G: true, J: true}) {
			return nil
		}
		return ctx.Transfer(alice, ctx.Balance())
	})).hear(t)
	h.Remember()
	first := h.Locking(honest, h.send(press{}, 0), honest)
	both := h.Locking(h.send(press{}, 0), honest, honest)
	if wantKinds(t, both); tries(first) < 1000 || tries(both)-tries(first) > 300 {
		t.Errorf("the first search took %d tries, and the second %d", tries(first), tries(both)-tries(first))
	}
}

func TestWayOutThatTakesTheHolderIsNotKeptForHoldingBack(t *testing.T) {
	t.Parallel()
	// A press stops bob from settling, and only bob can get the money out otherwise.
	paysAlice := func(ctx *chain.Context) error { return ctx.Transfer(alice, ctx.Balance()) }
	m := escrow(bob, settle{}, chain.OnMessage(setClaimant[press]),
		when(onlyFrom[veto](bob), func(ctx *chain.Context, _ veto) error { return paysAlice(ctx) }))
	m.routes[len(m.routes)-1] = when(func(ctx *chain.Context, _ settle) bool { return ctx.Sender() == bob && !isClaimed(ctx) },
		func(ctx *chain.Context, _ settle) error { return paysAlice(ctx) })
	h := m.hear(t)
	h.Remember()
	h.finds(h.Locking(h.send(press{}, 0), honest, honest, honest), "")
	h.finds(h.HoldingBack(2), "Locked: if bob now holds back settle")
}
