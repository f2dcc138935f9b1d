package poker_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

// chiSquared measures how far counts are from all being equal.
func chiSquared(counts []float64) (sum float64) {
	mean := 0.0
	for _, n := range counts {
		mean += n / float64(len(counts))
	}
	for _, n := range counts {
		sum += (n - mean) * (n - mean) / mean
	}
	return sum
}

func TestEachSeatWinsEquallyOften(t *testing.T) {
	// What a fair game passes once in a thousand, by the number of seats.
	critical := map[int]float64{2: 10.83, 3: 13.82, 10: 27.88}
	for _, tc := range []struct {
		cipher       commutative.Cipher
		rules        poker.Rules
		seats, games int
	}{
		{rc4, poker.HighCard(), 3, 1500},
		{rc4, poker.FiveCard(), 2, 1000},
		{rc4, poker.FiveCard(), 10, 200},
		{commutative.Ristretto(), poker.HighCard(), 3, 60},
	} {
		t.Run(fmt.Sprintf("%s/%s/%d", tc.cipher.Name(), tc.rules.Name, tc.seats), func(t *testing.T) {
			t.Parallel()
			if testing.Short() {
				tc.games /= 10
			}
			tb, random := deploy(t, tc.cipher, tc.rules, tc.seats), seeded(1)
			wins := make([]float64, tc.seats)
			for i := range tc.games {
				for seat, account := range tb.seats {
					var err error
					tb.players[seat], err = poker.NewPlayer(tb.Client, fmt.Sprint(i), account, tc.cipher, random)
					is(t, nil, err)
				}
				game, err := tb.Play(ante, tb.players...)
				is(t, nil, err)
				equal(t, "ending", poker.Showdown, game.Ending)
				for _, seat := range game.Winners {
					wins[seat] += 1 / float64(len(game.Winners))
				}
			}
			t.Logf("wins %v, chi-squared %.2f", wins, chiSquared(wins))
			if chiSquared(wins) > critical[tc.seats] {
				t.Errorf("chi-squared is above %v", critical[tc.seats])
			}
		})
	}
}

// One honest seat must be enough, so a single shuffle is tested by itself.
func TestOneShufflePutsEveryCardAnywhereEquallyOften(t *testing.T) {
	tb, random := threeSeats(t, poker.Shuffling), seeded(2)
	game := tb.game()
	encrypted, err := rc4.Encrypt(keyOf(0), game.Deck)
	is(t, nil, err)

	shuffles := 5200
	if testing.Short() {
		shuffles = 520
	}
	counts := make([]float64, poker.DeckSize*poker.DeckSize)
	for range shuffles {
		tx, _, err := tb.newPlayerFrom(id, 0, keyOf(0), random).Next(game)
		is(t, nil, err)
		for place, b := range tx.Msg.(poker.Shuffle).Deck {
			counts[place*poker.DeckSize+slices.Index(encrypted, b)]++
		}
	}
	// For permutations, 51/52 of the statistic has 51² degrees of freedom. The
	// bounds are its quantiles 0.001 and 0.999.
	if got := chiSquared(counts) * 51 / 52; got < 2384 || got > 2830 {
		t.Errorf("chi-squared is %.0f, want 2384 to 2830", got)
	}
}
