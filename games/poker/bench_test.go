package poker_test

import (
	"io"
	"strconv"
	"testing"
	"time"

	"github.com/gtank/ristretto255"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

// multiplications is what a three-seat high-card game needs. Each seat encrypts
// the deck, decrypts two cards for the others and one for itself, and the audit
// does all of that again.
const multiplications = 2 * 3 * (poker.DeckSize + 2 + 1)

// A cardRoom plays one three-seat high-card game after another on one chain.
type cardRoom struct {
	client   poker.Client
	cipher   commutative.Cipher
	accounts [3]chain.Address
	random   io.Reader
	games    int
}

func newCardRoom(t testing.TB, cipher commutative.Cipher) *cardRoom {
	t.Helper()
	c := chain.New()
	r := &cardRoom{cipher: cipher, random: seeded(1)}
	for seat := range r.accounts {
		r.accounts[seat] = c.NewAccount(seatName(seat), chain.Ether(1_000_000))
	}
	var err error
	r.client, err = poker.Deploy(c, r.accounts[0], cipher, poker.HighCard())
	is(t, nil, err)
	return r
}

// play goes through all eight steps, so each player also reads their own card.
func (r *cardRoom) play(t testing.TB) poker.Game {
	r.games++
	id := strconv.Itoa(r.games)
	is(t, nil, r.client.Create(r.accounts[0], poker.Create{GameID: id, Ante: chain.Gwei(1)}))
	var players [3]*poker.Player
	for seat, account := range r.accounts {
		var err error
		players[seat], err = poker.NewPlayer(r.client, id, account, r.cipher, r.random)
		is(t, nil, err)
	}
	for phase := poker.Joining; phase <= poker.Revealing; phase++ {
		for _, p := range players {
			_, err := p.Step(r.client)
			is(t, nil, err)
		}
	}
	game, err := r.client.Game(id)
	is(t, nil, err)
	for _, p := range players {
		_, err := p.Hand(game)
		is(t, nil, err)
	}
	is(t, nil, r.client.Settle(r.accounts[0], id))
	game, err = r.client.Game(id)
	if err != nil || len(game.Winners) != 1 {
		t.Fatalf("got winners %v and error %v, want one winner", game.Winners, err)
	}
	return game
}

func TestAGameAsksTheCipherForNoMoreThanTheProtocolNeeds(t *testing.T) {
	blocks := 0
	count := func(key commutative.Key, in []commutative.Block) ([]commutative.Block, error) {
		blocks += len(in)
		return rc4.Encrypt(key, in)
	}
	newCardRoom(t, madeCipher{Cipher: rc4, encrypt: count, decrypt: count}).play(t)
	equal(t, "blocks encrypted and decrypted", multiplications, blocks)
}

// BenchmarkThreeSeats times a whole high-card game. Under Ristretto, x-bare is
// its time over that of the game's scalar multiplications alone, on elements
// that are already decoded. The two take turns, so noise hits both alike.
func BenchmarkThreeSeats(b *testing.B) {
	b.Run("rc4", func(b *testing.B) {
		room := newCardRoom(b, commutative.RC4())
		b.ReportAllocs()
		for b.Loop() {
			room.play(b)
		}
	})
	b.Run("ristretto", func(b *testing.B) {
		room := newCardRoom(b, commutative.Ristretto())
		var wide [64]byte
		_, err := io.ReadFull(room.random, wide[:])
		is(b, nil, err)
		scalar, err := ristretto255.NewScalar().SetUniformBytes(wide[:])
		is(b, nil, err)
		element := ristretto255.NewGeneratorElement()

		var bare time.Duration
		b.ReportAllocs()
		for b.Loop() {
			room.play(b)
			b.StopTimer()
			start := time.Now()
			for range multiplications {
				element.ScalarMult(scalar, element)
			}
			bare += time.Since(start)
			b.StartTimer()
		}
		b.ReportMetric(float64(b.Elapsed())/float64(bare), "x-bare")
	})
}

func BenchmarkCompareFiveCards(b *testing.B) {
	compare := poker.FiveCard().Compare
	x, y := cards(b, "Kd Kc 2s 2d 9h"), cards(b, "Kh Ks 2h 2c 8d")
	b.ReportAllocs()
	for b.Loop() {
		if compare(x, y) <= 0 {
			b.Fatal("the nine kicker lost")
		}
	}
}
