package poker_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

func TestPlayersMoveOnlyWhenTheyMay(t *testing.T) {
	tb := threeSeats(t, poker.Joining)
	var got []string
	for _, seat := range []int{0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 1, 2, 0, 1, -1} {
		var ready strings.Builder
		for i, p := range tb.players {
			tb.aside(func() {
				moved, err := p.Step(tb.Client)
				is(t, nil, err)
				if moved {
					fmt.Fprint(&ready, i)
				}
			})
		}
		got = append(got, ready.String())
		if seat >= 0 {
			tb.step(seat)
		}
	}
	equal(t, "seats with a move", []string{"012", "12", "2", "0", "1", "2", "0", "1", "2", "0", "1", "2", "012", "02", "0", "012", ""}, got)
}

func TestNextIsAPureFunctionOfTheGame(t *testing.T) {
	for phase := poker.Joining; phase <= poker.Settling; phase++ {
		tb := threeSeats(t, phase)
		game, want := tb.game(), tb.next(0)
		tb.playTo(poker.Finished)
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				got, _, err := tb.players[0].Next(game)
				if diff := cmp.Diff(want, got); diff != "" || err != nil {
					t.Errorf("%v: error %v, transaction (-first +again):\n%s", phase, err, diff)
				}
			})
		}
		wg.Wait()
	}
}

func TestPlayersWithoutAReaderGetFreshKeys(t *testing.T) {
	tb := deploy(t, rc4, poker.HighCard(), 10)
	for seat, account := range tb.seats {
		var err error
		tb.players[seat], err = poker.NewPlayer(tb.Client, id, account, rc4, nil)
		is(t, nil, err)
		equal(t, "account", account, tb.players[seat].Account())
	}
	game, err := tb.Play(ante, tb.players...) // refuses equal keys
	is(t, nil, err)
	equal(t, "ending", poker.Showdown, game.Ending)
	equal(t, "seats", tb.seats, game.Players)
	equal(t, "ante", ante, game.Ante)
}

func TestNewPlayerNeedsACipherAnd64Bytes(t *testing.T) {
	_, err := poker.NewPlayer(poker.Client{}, id, chain.Address{}, nil, nil)
	is(t, poker.ErrBadCipher, err)
	_, err = poker.NewPlayer(poker.Client{}, id, chain.Address{}, rc4, io.LimitReader(seeded(1), 63))
	is(t, io.ErrUnexpectedEOF, err)
}

func TestAPlayerServesOneGame(t *testing.T) {
	tb := threeSeats(t, poker.Shuffling)
	game := tb.game()
	stranger, err := poker.NewPlayer(tb.Client, id, tb.stranger, rc4, nil)
	is(t, nil, err)
	otherCipher, err := poker.NewPlayer(tb.Client, id, tb.seats[0], ristretto, nil)
	is(t, nil, err)
	for p, want := range map[*poker.Player]error{
		tb.newPlayer("other", 0, keyOf(0)): poker.ErrWrongGame,
		otherCipher:                        poker.ErrWrongGame,
		stranger:                           poker.ErrNotPlayer,
		tb.newPlayer(id, 0, keyOf(9)):      poker.ErrWrongKey,
	} {
		_, ok, err := p.Next(game)
		is(t, want, err)
		equal(t, "ok", false, ok)
		_, err = p.Hand(game)
		is(t, want, err)
	}

	twin, err := poker.Deploy(tb.Chain, tb.stranger, rc4, poker.HighCard())
	is(t, nil, err)
	is(t, nil, twin.Create(tb.stranger, poker.Create{GameID: id}))
	_, err = tb.players[0].Step(twin)
	is(t, poker.ErrWrongGame, err)
	_, err = tb.newPlayer("other", 0, keyOf(0)).Step(tb.Client)
	is(t, poker.ErrUnknownGame, err)
}

func TestAPlayerReportsAFailingCipher(t *testing.T) {
	errBroken := errors.New("broken")
	for want, f := range map[error]layerF{
		errBroken:          func(commutative.Key, []block) ([]block, error) { return nil, errBroken },
		poker.ErrBadCipher: func(_ commutative.Key, in []block) ([]block, error) { return in[1:], nil },
	} {
		tb := threeSeats(t, poker.Joining)
		tb.cipher = madeCipher{Cipher: rc4, encrypt: f, decrypt: f}
		p := tb.newPlayer(id, 0, keyOf(0))
		for _, phase := range []poker.Phase{poker.Shuffling, poker.Decrypting} {
			moved, err := p.Step(tb.playTo(phase).Client)
			is(t, want, err)
			equal(t, "moved", false, moved)
		}
		_, err := p.Hand(tb.playTo(poker.Revealing).game())
		is(t, want, err)
	}
}

func TestAHandCanBeReadOnceTheOthersHaveDecrypted(t *testing.T) {
	want := threeSeats(t, poker.Finished).game().Cards
	tb := threeSeats(t, poker.Joining)
	for move := range 17 {
		// Seat 1 decrypts with move 10, and seat 2 with move 11.
		for seat, readable := range []bool{move > 11, move > 11, move > 10} {
			hand, err := tb.players[seat].Hand(tb.game())
			if readable {
				is(t, nil, err)
				equal(t, "hand", want[seat], hand)
			} else {
				is(t, poker.ErrNoHand, err)
				equal(t, "error", "poker: no hand to read: the game is "+tb.game().Phase.String(), err.Error())
			}
		}
		if move < 16 {
			tb.step(move % 3)
		}
	}
}

func TestAPlayerUploadsItsKeyEvenWhenItsHandIsNoCard(t *testing.T) {
	tb := threeSeats(t, poker.Shuffling).step(0, 1).cheat(2, spoilDeck).playTo(poker.Revealing)
	_, err := tb.players[0].Hand(tb.game())
	is(t, poker.ErrNoHand, err)
	equal[any](t, "message", poker.UploadKey{GameID: id, Key: keyOf(0)}, tb.next(0).Msg)

	_, err = tb.players[1].Hand(tb.playTo(poker.Finished).game())
	is(t, poker.ErrNoHand, err)
}

func TestPlayChecksItsPlayersBeforeAnythingIsSent(t *testing.T) {
	tb := deploy(t, rc4, poker.HighCard(), 11)
	first := tb.players[0]
	elsewhere, err := poker.NewPlayer(poker.Client{}, id, tb.seats[1], rc4, nil)
	is(t, nil, err)
	otherCipher, err := poker.NewPlayer(tb.Client, id, tb.seats[1], ristretto, nil)
	is(t, nil, err)
	before := tb.Chain.StateHash()
	for _, tc := range []struct {
		players []*poker.Player
		want    error
	}{
		{nil, poker.ErrBadSeats},
		{tb.players[:1], poker.ErrBadSeats},
		{tb.players, poker.ErrBadSeats},
		{[]*poker.Player{nil, first}, poker.ErrWrongGame},
		{[]*poker.Player{first, elsewhere}, poker.ErrWrongGame},
		{[]*poker.Player{first, otherCipher}, poker.ErrWrongGame},
		{[]*poker.Player{first, tb.newPlayer("other", 1, keyOf(1))}, poker.ErrWrongGame},
		{[]*poker.Player{first, tb.newPlayer(id, 0, keyOf(1))}, poker.ErrAlreadyJoined},
		{[]*poker.Player{first, tb.newPlayer(id, 1, keyOf(0))}, poker.ErrCopiedKeyHash},
	} {
		_, err := tb.Play(ante, tc.players...)
		is(t, tc.want, err)
		equal(t, "state", before, tb.Chain.StateHash())
	}
}

func TestPlayStopsAtAFailureAndStepsCarryOn(t *testing.T) {
	tb := deploy(t, rc4, allTie(1), 2)
	stake := funds.Mul(2)
	tb.Chain.Mint(tb.seats[0], funds)
	_, err := tb.Play(stake, tb.players...)
	is(t, chain.ErrInsufficientFunds, err)
	if !strings.HasPrefix(err.Error(), "seat 1, joining: ") {
		t.Errorf("the error does not say where the game stopped: %v", err)
	}
	_, err = tb.Play(stake, tb.players...)
	is(t, poker.ErrGameExists, err)

	tb.Chain.Mint(tb.seats[1], funds)
	equal(t, "payouts", []chain.Amount{stake, stake}, tb.playTo(poker.Finished).game().Payouts)
}

func TestPlayReportsRulesThatCannotJudge(t *testing.T) {
	tb := deploy(t, rc4, poker.Rules{HandSize: 1, Compare: func(_, _ []poker.Card) int { panic("no idea") }}, 2)
	tb.kit.Do(func() error {
		_, err := tb.Play(ante, tb.players...)
		return err
	}).Fails(chain.ErrPanic)
	equal(t, "phase", poker.Settling, tb.game().Phase)
}
