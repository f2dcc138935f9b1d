package poker_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

const (
	id      = "g"
	timeout = 100 // the default
)

var (
	ante  = chain.Wei(1000)
	funds = chain.Ether(1)
)

func seeded(seed uint64) io.Reader {
	var wide [32]byte
	binary.LittleEndian.PutUint64(wide[:], seed)
	return rand.NewChaCha8(wide)
}

func seatName(seat int) string { return fmt.Sprint("seat", seat) }

// keyOf is the key of a table's player.
func keyOf(seat int) commutative.Key { return commutative.Key{0: 'k', 31: byte(seat)} }

// A table is one game, just created, on a chain with free gas.
type table struct {
	poker.Client
	t        *testing.T
	kit      *chaintest.Chain
	cipher   commutative.Cipher
	stranger chain.Address
	seats    []chain.Address
	players  []*poker.Player
}

// deploy returns a table with no game yet.
func deploy(t *testing.T, cipher commutative.Cipher, rules poker.Rules, seats int) *table {
	t.Helper()
	c := chaintest.New(t, chain.WithGasPrice(chain.Amount{}))
	tb := &table{t: t, kit: c, cipher: cipher, stranger: c.NewAccount("stranger", funds)}
	var err error
	tb.Client, err = poker.Deploy(c.Chain, tb.stranger, cipher, rules)
	is(t, nil, err)
	for seat := range seats {
		tb.seats = append(tb.seats, c.NewAccount(seatName(seat), funds))
		tb.players = append(tb.players, tb.newPlayer(id, seat, keyOf(seat)))
	}
	return tb
}

func newTable(t *testing.T, cipher commutative.Cipher, rules poker.Rules, seats int) *table {
	t.Helper()
	tb := deploy(t, cipher, rules, seats)
	is(t, nil, tb.Create(tb.stranger, poker.Create{GameID: id, Seats: seats, Ante: ante}))
	return tb
}

// threeSeats returns the source's game, played honestly up to a phase.
func threeSeats(t *testing.T, phase poker.Phase) *table {
	t.Helper()
	return newTable(t, rc4, poker.HighCard(), 3).playTo(phase)
}

func (tb *table) newPlayer(gameID string, seat int, key commutative.Key) *poker.Player {
	tb.t.Helper()
	return tb.newPlayerFrom(gameID, seat, key, seeded(uint64(seat)))
}

func (tb *table) newPlayerFrom(gameID string, seat int, key commutative.Key, shuffle io.Reader) *poker.Player {
	tb.t.Helper()
	p, err := poker.NewPlayer(tb.Client, gameID, tb.seats[seat], tb.cipher, io.MultiReader(bytes.NewReader(key[:]), shuffle))
	is(tb.t, nil, err)
	return p
}

func (tb *table) game() poker.Game {
	tb.t.Helper()
	g, err := tb.Game(id)
	is(tb.t, nil, err)
	return g
}

func (tb *table) tx(from chain.Address, msg any) chain.Tx {
	return chain.Tx{From: from, To: tb.Address, Msg: msg}
}

func (tb *table) send(tx chain.Tx) *chaintest.Outcome {
	tb.t.Helper()
	return tb.kit.Try(tx).Succeeds()
}

// refuses checks that tx fails with want and changes nothing.
func (tb *table) refuses(want error, tx chain.Tx) {
	tb.t.Helper()
	before := tb.Chain.StateHash()
	tb.kit.Try(tx).Fails(want).Moves()
	equal(tb.t, "state after a refusal", before, tb.Chain.StateHash())
}

// next returns what an honest seat sends now.
func (tb *table) next(seat int) chain.Tx {
	tb.t.Helper()
	tx, ok, err := tb.players[seat].Next(tb.game())
	if !ok {
		tb.t.Fatalf("seat %d has nothing to send (error %v)", seat, err)
	}
	return tx
}

func (tb *table) step(seats ...int) *table {
	tb.t.Helper()
	for _, seat := range seats {
		tb.send(tb.next(seat))
	}
	return tb
}

// playTo lets every seat play honestly until the game reaches a phase.
func (tb *table) playTo(phase poker.Phase) *table {
	tb.t.Helper()
	for g := tb.game(); g.Phase < phase; g = tb.game() {
		seat := g.Turn
		switch g.Phase {
		case poker.Joining:
			seat = len(g.Players)
		case poker.Revealing:
			seat = slices.Index(g.Keys, nil)
		default:
		}
		tx, _, err := tb.players[seat].Next(g)
		is(tb.t, nil, err)
		tb.send(tx)
	}
	return tb
}

// revealExcept uploads every key but those of some seats.
func (tb *table) revealExcept(missing ...int) *table {
	tb.t.Helper()
	for seat := range tb.seats {
		if !slices.Contains(missing, seat) {
			tb.step(seat)
		}
	}
	return tb
}

// claim waits out the timeout, and has a stranger claim it.
func (tb *table) claim() *table {
	tb.t.Helper()
	tb.Chain.Advance(timeout)
	is(tb.t, nil, tb.ClaimTimeout(tb.stranger, id))
	return tb
}

// aside runs f and then undoes what it did.
func (tb *table) aside(f func()) {
	defer tb.Chain.Revert(tb.Chain.Snapshot())
	f()
}

// An outcome is how a game ended, and what it did to each seat's balance.
type outcome struct {
	Ending           poker.Ending
	Winners, AtFault []int
	Gains            []int64 // wei
}

// ends checks the outcome, and that the finished game holds no money or blocks.
func (tb *table) ends(want outcome) {
	tb.t.Helper()
	g := tb.game()
	got := outcome{Ending: g.Ending, Winners: g.Winners, AtFault: g.AtFault}
	for seat, account := range tb.seats {
		balance := tb.Chain.Balance(account)
		got.Gains = append(got.Gains, int64(balance.Uint256().Uint64())-int64(funds.Uint256().Uint64()))
		if seat < len(g.Players) && balance != funds.Sub(poker.Stake(g.Seats, g.Ante)).Add(g.Payouts[seat]) {
			tb.t.Fatalf("seat %d has %v, which a payout of %v does not explain", seat, balance, g.Payouts[seat])
		}
	}
	tb.kit.Equal(got, want)

	slots, err := tb.Chain.Storage(tb.Address)
	is(tb.t, nil, err)
	if escrow := tb.Chain.Balance(tb.Address); !escrow.IsZero() || len(slots) != 1 {
		tb.t.Fatalf("the program keeps %v and %d entries, want no money and one entry", escrow, len(slots))
	}
	if g.Phase != poker.Finished || g.Turn != 0 || g.Deck != nil || g.Hands != nil || (g.Cards != nil) != (g.Ending == poker.Showdown) {
		tb.t.Fatalf("not a finished game: %+v", g)
	}
}

// blamed is the outcome when one seat is at fault: each of the others gains
// what a sole winner would have.
func (tb *table) blamed(ending poker.Ending, seat int) outcome {
	others := int64(len(tb.seats) - 1)
	gains := slices.Repeat([]int64{others * 1000}, len(tb.seats))
	gains[seat] = -others * others * 1000
	return outcome{Ending: ending, AtFault: []int{seat}, Gains: gains}
}

// eachTable runs f under both ciphers and both rules, at 2, 3 and 10 seats.
func eachTable(t *testing.T, f func(*table)) {
	t.Helper()
	largest := 10
	if testing.Short() {
		largest = 4
	}
	for _, cipher := range []commutative.Cipher{rc4, ristretto} {
		for _, rules := range []poker.Rules{poker.HighCard(), poker.FiveCard()} {
			for _, seats := range []int{2, 3, largest} {
				t.Run(fmt.Sprintf("%s/%s/%d", cipher.Name(), rules.Name, seats), func(t *testing.T) {
					f(newTable(t, cipher, rules, seats))
				})
			}
		}
	}
}
