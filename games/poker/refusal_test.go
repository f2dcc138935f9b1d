package poker_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

var mostWei = chain.FromUint256(new(uint256.Int).SetAllOne())

// allTie deals hands of n cards that are all as good as each other.
func allTie(n int) poker.Rules {
	return poker.Rules{Name: "tie", HandSize: n, Compare: func(_, _ []poker.Card) int { return 0 }}
}

func TestBadRulesAndCiphersAreRefusedAtDeployment(t *testing.T) {
	for _, tc := range []struct {
		name   string
		cipher commutative.Cipher
		rules  poker.Rules
		want   error
	}{
		{"the zero rules", rc4, poker.Rules{}, poker.ErrBadRules},
		{"no hand", rc4, allTie(0), poker.ErrBadRules},
		{"a negative hand", rc4, allTie(-1), poker.ErrBadRules},
		{"a hand too large for two seats", rc4, allTie(27), poker.ErrBadRules},
		{"no Compare", rc4, poker.Rules{Name: "x", HandSize: 1}, poker.ErrBadRules},
		{"no cipher", nil, poker.HighCard(), poker.ErrBadCipher},
		{"cards that share a block", madeCipher{Cipher: rc4, encode: func(int) block { return block{} }}, poker.HighCard(), poker.ErrBadCipher},
		{"cards that are not valid", madeCipher{Cipher: rc4, valid: func(block) bool { return false }}, poker.HighCard(), poker.ErrBadCipher},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := chaintest.New(t)
			host := c.Account("host")
			_, err := poker.Deploy(c.Chain, host, tc.cipher, tc.rules)
			is(t, tc.want, err)
			_, err = c.Deploy(host, poker.Program(tc.cipher, tc.rules), nil)
			is(t, tc.want, err)
			equal(t, "accounts", 1, len(c.Accounts()))
		})
	}
}

func TestCreateChecksItsTerms(t *testing.T) {
	for _, tc := range []struct {
		name     string
		handSize int
		terms    poker.Create
		want     error
	}{
		{"no ID", 1, poker.Create{}, poker.ErrBadGameID},
		{"an ID of 64 bytes", 1, poker.Create{GameID: strings.Repeat("\xff", 64)}, nil},
		{"an ID of 65 bytes", 1, poker.Create{GameID: "x" + strings.Repeat("é", 32)}, poker.ErrBadGameID},
		{"negative seats", 1, poker.Create{GameID: id, Seats: math.MinInt}, poker.ErrBadSeats},
		{"1 seat", 1, poker.Create{GameID: id, Seats: 1}, poker.ErrBadSeats},
		{"2 seats", 1, poker.Create{GameID: id, Seats: 2}, nil},
		{"10 seats", 5, poker.Create{GameID: id, Seats: 10}, nil},
		{"11 seats", 1, poker.Create{GameID: id, Seats: 11}, poker.ErrBadSeats},
		{"seats whose cards overflow", 2, poker.Create{GameID: id, Seats: math.MaxInt}, poker.ErrBadSeats},
		{"the whole deck", 13, poker.Create{GameID: id, Seats: 4}, nil},
		{"more than the deck", 13, poker.Create{GameID: id, Seats: 5}, poker.ErrBadSeats},
		{"the default seats and more than the deck", 26, poker.Create{GameID: id}, poker.ErrBadSeats},
		{"the highest ante for 3 seats", 1, poker.Create{GameID: id, Ante: mostWei.Div(12)}, nil},
		{"a wei more for 3 seats", 1, poker.Create{GameID: id, Ante: mostWei.Div(12).Add(chain.Wei(1))}, poker.ErrAnteTooHigh},
		{"a wei more for 10 seats", 1, poker.Create{GameID: id, Seats: 10, Ante: mostWei.Div(810).Add(chain.Wei(1))}, poker.ErrAnteTooHigh},
		{"all the wei", 1, poker.Create{GameID: id, Seats: 2, Ante: mostWei}, poker.ErrAnteTooHigh},
		{"19 blocks", 1, poker.Create{GameID: id, Timeout: 19}, poker.ErrBadTimeout},
		{"20 blocks", 1, poker.Create{GameID: id, Timeout: 20}, nil},
		{"a million blocks", 1, poker.Create{GameID: id, Timeout: 1_000_000}, nil},
		{"a block more", 1, poker.Create{GameID: id, Timeout: 1_000_001}, poker.ErrBadTimeout},
	} {
		t.Run(tc.name, func(t *testing.T) {
			tb := deploy(t, rc4, allTie(tc.handSize), 0)
			if tc.want == nil {
				tb.send(tb.tx(tb.stranger, tc.terms))
			} else {
				tb.refuses(tc.want, tb.tx(tb.stranger, tc.terms))
			}
		})
	}
}

func TestAGameIDServesOnce(t *testing.T) {
	for _, phase := range []poker.Phase{poker.Joining, poker.Dealing, poker.Finished} {
		tb := threeSeats(t, phase)
		tb.refuses(poker.ErrGameExists, tb.tx(tb.stranger, poker.Create{GameID: id}))
	}
}

// messagesFor returns the message that each phase waits for.
func messagesFor(gameID string) map[poker.Phase]any {
	return map[poker.Phase]any{
		poker.Joining:    poker.Join{GameID: gameID},
		poker.Shuffling:  poker.Shuffle{GameID: gameID},
		poker.Dealing:    poker.Deal{GameID: gameID},
		poker.Decrypting: poker.Decrypt{GameID: gameID},
		poker.Revealing:  poker.UploadKey{GameID: gameID},
		poker.Settling:   poker.Settle{GameID: gameID},
	}
}

func TestAnUnknownGameIsRefused(t *testing.T) {
	tb := threeSeats(t, poker.Joining)
	for _, msg := range messagesFor("G") {
		tb.refuses(poker.ErrUnknownGame, tb.tx(tb.seats[0], msg))
	}
	tb.refuses(poker.ErrUnknownGame, tb.tx(tb.seats[0], poker.ClaimTimeout{}))
	_, err := tb.Game("\x1b" + strings.Repeat("x", 10_000))
	is(t, poker.ErrUnknownGame, err)
	if text := err.Error(); len(text) > 200 || strings.Contains(text, "\x1b") {
		t.Errorf("the error is not short and escaped: %q", text)
	}
}

func TestEachMessageHasOnePhase(t *testing.T) {
	for phase := poker.Joining; phase <= poker.Finished; phase++ {
		tb := threeSeats(t, phase)
		for own, msg := range messagesFor(id) {
			if own != phase {
				tb.refuses(poker.ErrWrongPhase, tb.tx(tb.seats[0], msg))
			}
		}
	}
}

func TestAStrangerCannotSendASeatsMessage(t *testing.T) {
	for phase := poker.Shuffling; phase <= poker.Revealing; phase++ {
		tb := threeSeats(t, phase)
		tb.refuses(poker.ErrNotPlayer, tb.tx(tb.stranger, tb.next(0).Msg))
	}
}

func TestSeatsActInOrder(t *testing.T) {
	for phase := poker.Shuffling; phase <= poker.Decrypting; phase++ {
		tb := threeSeats(t, phase).step(0)
		tb.refuses(poker.ErrWrongTurn, tb.tx(tb.seats[0], tb.next(1).Msg))
		tb.refuses(poker.ErrWrongTurn, tb.tx(tb.seats[2], tb.next(1).Msg))
	}
}

func TestOnlyJoinTakesMoney(t *testing.T) {
	for phase := poker.Shuffling; phase <= poker.Settling; phase++ {
		tb := threeSeats(t, phase)
		tx := tb.next(0)
		tx.Value = ante
		tb.refuses(chain.ErrNotPayable, tx)
	}
}

func TestJoinIsRefused(t *testing.T) {
	for _, tc := range []struct {
		name      string
		from, key int
		wei       uint64
		want      error
	}{
		{"twice", 0, 1, 4000, poker.ErrAlreadyJoined},
		{"with a key hash at the table", 1, 0, 4000, poker.ErrCopiedKeyHash},
		{"with nothing", 1, 1, 0, poker.ErrWrongStake},
		{"with a wei too little", 1, 1, 3999, poker.ErrWrongStake},
		{"with a wei too much", 1, 1, 4001, poker.ErrWrongStake},
	} {
		t.Run(tc.name, func(t *testing.T) {
			tb := threeSeats(t, poker.Joining).step(0)
			tx := tb.tx(tb.seats[tc.from], poker.Join{GameID: id, KeyHash: poker.KeyHash(keyOf(tc.key))})
			tx.Value = chain.Wei(tc.wei)
			tb.refuses(tc.want, tx)
		})
	}
}

func TestADeckIs52DistinctBlocks(t *testing.T) {
	tb := threeSeats(t, poker.Shuffling)
	deck := tb.next(0).Msg.(poker.Shuffle).Deck
	for _, tc := range []struct {
		deck []block
		want error
	}{
		{nil, poker.ErrDeckSize},
		{deck[:51], poker.ErrDeckSize},
		{slices.Concat(deck, []block{{}}), poker.ErrDeckSize},
		{slices.Concat(deck[:51], deck[:1]), poker.ErrRepeatedBlock},
		{slices.Concat(deck[:51], deck[50:51]), poker.ErrRepeatedBlock},
	} {
		tb.refuses(tc.want, tb.tx(tb.seats[0], poker.Shuffle{GameID: id, Deck: tc.deck}))
	}
}

func TestHandsKeepTheirShapeAndTheSendersOwn(t *testing.T) {
	tb := newTable(t, rc4, allTie(2), 3).playTo(poker.Decrypting).step(0)
	h := tb.next(1).Msg.(poker.Decrypt).Hands
	for _, tc := range []struct {
		hands [][]block
		want  error
	}{
		{nil, poker.ErrHandsShape},
		{h[:2], poker.ErrHandsShape},
		{[][]block{h[0], h[1], h[2], h[2]}, poker.ErrHandsShape},
		{[][]block{h[0], h[1], h[2], nil}, poker.ErrHandsShape},
		{[][]block{h[0], nil, h[2]}, poker.ErrHandsShape},
		{[][]block{h[0][:1], h[1], h[2]}, poker.ErrHandsShape},
		{[][]block{h[0], h[1], slices.Concat(h[2], h[0])}, poker.ErrHandsShape},
		{[][]block{h[0], h[2], h[1]}, poker.ErrOwnHandChanged},
		{[][]block{h[0], {h[1][1], h[1][0]}, h[2]}, poker.ErrOwnHandChanged},
		{[][]block{h[0], {h[1][0], {}}, h[2]}, poker.ErrOwnHandChanged},
	} {
		tb.refuses(tc.want, tb.tx(tb.seats[1], poker.Decrypt{GameID: id, Hands: tc.hands}))
	}
}

func TestAKeyMustMatchItsHashAndComesOnce(t *testing.T) {
	tb := threeSeats(t, poker.Revealing)
	upload := tb.next(1)
	tb.refuses(poker.ErrWrongKey, tb.tx(tb.seats[0], upload.Msg))
	tb.refuses(poker.ErrWrongKey, tb.tx(tb.seats[1], poker.UploadKey{GameID: id}))
	tb.send(upload)
	tb.refuses(poker.ErrAlreadyUploaded, upload)
}

func TestAnEmptyOrFinishedGameCannotBeClaimed(t *testing.T) {
	for phase, want := range map[poker.Phase]error{poker.Joining: poker.ErrEmptyTable, poker.Finished: poker.ErrWrongPhase} {
		tb := threeSeats(t, phase)
		tb.Chain.Advance(timeout)
		tb.refuses(want, tb.tx(tb.stranger, poker.ClaimTimeout{GameID: id}))
	}
}
