package poker_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

// A script is a list of three-byte actions: one of these, a seat and an argument.
const (
	actHonestly = iota // whichever seat can
	actMangled
	actAsAnother
	actOutOfPlace
	actWait
	actClaim
	actions
)

// mangle changes a transaction, in a way that may or may not be refused.
func mangle(tb *table, tx chain.Tx, arg int) chain.Tx {
	blocks := func(b []block) []block {
		i := arg % len(b)
		switch arg % 5 {
		case 0:
			b[i] = tb.cipher.Encode(arg)
		case 1:
			b[i][arg%32] ^= 2
		case 2:
			b[i] = b[0]
		case 3:
			b[i], b[0] = b[0], b[i]
		default:
			return b[:i]
		}
		return b
	}
	switch m := tx.Msg.(type) {
	case poker.Shuffle:
		m.Deck = blocks(m.Deck)
		tx.Msg = m
	case poker.Decrypt:
		owner := arg / 5 % len(m.Hands)
		m.Hands[owner] = blocks(m.Hands[owner])
	case poker.UploadKey:
		m.Key[arg%32]++
		tx.Msg = m
	default:
		tx.Value = chain.Wei(uint64(arg))
	}
	return tx
}

// owes reports whether the game is waiting for a seat.
func owes(g poker.Game, seat int) bool {
	if g.Phase == poker.Revealing {
		return g.Keys[seat] == nil
	}
	return g.Phase > poker.Joining && g.Phase < poker.Revealing && g.Turn == seat
}

// A fuzzed table remembers which accounts have done anything wrong.
type fuzzedTable struct {
	*table
	guilty map[chain.Address]bool
}

// honestTx returns the move of the first player, from seat on, who has one.
func (tb fuzzedTable) honestTx(seat int) (chain.Tx, bool) {
	g := tb.game()
	for i := range tb.players {
		// A player whose seat was taken with another key has an error, and no move.
		if tx, ok, _ := tb.players[(seat+i)%len(tb.players)].Next(g); ok {
			return tx, true
		}
	}
	return chain.Tx{}, false
}

func (tb fuzzedTable) act(action, seat, arg int) {
	tx, ok := tb.honestTx(seat)
	switch {
	case action == actWait:
		tb.Chain.Advance(uint64(arg))
		return
	case action == actClaim:
		tx = tb.tx(tb.seats[seat], poker.ClaimTimeout{GameID: id})
	case action == actOutOfPlace || !ok:
		action, tx = actOutOfPlace, tb.tx(tb.seats[seat], messagesFor(id)[poker.Phase(arg%6)])
	case action == actMangled:
		tx = mangle(tb.table, tx, arg)
	case action == actAsAnother:
		tx.From = tb.seats[arg%len(tb.seats)]
	}

	before, hash := tb.game(), tb.Chain.StateHash()
	_, err := tb.Chain.Send(tx)
	switch {
	case errors.Is(err, chain.ErrPanic):
		tb.t.Fatalf("%+v: %v", tx, err)
	case err != nil && action == actHonestly && before.Phase != poker.Joining:
		tb.t.Fatalf("an honest seat's %T was refused: %v", tx.Msg, err)
	case err != nil:
		equal(tb.t, "state after a refusal", hash, tb.Chain.StateHash())
	case action == actClaim:
		for seat, account := range before.Players {
			tb.guilty[account] = tb.guilty[account] || owes(before, seat)
		}
	case action != actHonestly:
		tb.guilty[tx.From] = true
	}
}

// Whatever is sent, nothing panics, the escrow is exactly the stakes, a claim
// empties it, and an honest seat can always move and loses at most its ante.
func FuzzMessages(f *testing.F) {
	honest := func(moves int) []byte { return bytes.Repeat([]byte{actHonestly, 0, 0}, moves) }
	for setup := range byte(4) {
		f.Add(setup, honest(16))
		for arg := range byte(5) {
			f.Add(setup, slices.Concat(honest(4), []byte{actMangled, 0, 100 + arg}, honest(16)))
			f.Add(setup, slices.Concat(honest(10), []byte{actMangled, 0, 100 + arg}, honest(16)))
		}
	}
	f.Add(byte(0), slices.Concat(honest(13), []byte{actMangled, 1, 7, actAsAnother, 1, 2, actWait, 0, 100, actClaim, 2, 0}))
	f.Add(byte(4), []byte{actOutOfPlace, 0, 1, actAsAnother, 0, 1, actMangled, 1, 0, actWait, 0, 200, actHonestly, 2, 0})

	f.Fuzz(func(t *testing.T, setup byte, script []byte) {
		cipher := []commutative.Cipher{rc4, ristretto}[setup%2]
		rules := []poker.Rules{poker.HighCard(), poker.FiveCard()}[setup/2%2]
		seats := []int{3, 2, 4}[setup/4%3]
		tb := fuzzedTable{newTable(t, cipher, rules, seats), map[chain.Address]bool{}}
		stake := poker.Stake(seats, ante)

		for a := range slices.Chunk(script[:min(len(script), 300)/3*3], 3) {
			tb.act(int(a[0])%actions, int(a[1])%seats, int(a[2]))
			if g := tb.game(); g.Phase != poker.Finished {
				equal(t, "escrow", stake.Mul(uint64(len(g.Players))), tb.Chain.Balance(tb.Address))
			}
		}
		tb.act(actWait, 0, timeout)
		tb.act(actClaim, 0, 0)
		equal(t, "escrow after a claim", chain.Amount{}, tb.Chain.Balance(tb.Address))

		g := tb.game()
		for seat, account := range g.Players {
			least := stake
			switch {
			case tb.guilty[account]:
				continue
			case g.Ending == poker.Showdown:
				least = stake.Sub(ante)
			case len(g.AtFault) > 0:
				least = stake.Add(ante.Mul(uint64(seats - 1)))
			}
			if slices.Contains(g.AtFault, seat) || g.Payouts[seat].Cmp(least) < 0 || g.Ending == poker.Misdeal {
				t.Fatalf("honest seat %d came off badly: %+v", seat, g)
			}
		}
	})
}
