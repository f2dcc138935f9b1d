package poker_test

import (
	"cmp"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/games/poker"
)

// fives yields every choice of five cards, in one slice that it reuses.
func fives(from []poker.Card) iter.Seq[[]poker.Card] {
	return func(yield func([]poker.Card) bool) {
		hand := make([]poker.Card, 5)
		var fill func(n int, rest []poker.Card) bool
		fill = func(n int, rest []poker.Card) bool {
			if n == len(hand) {
				return yield(hand)
			}
			for i, c := range rest {
				hand[n] = c
				if !fill(n+1, rest[i+1:]) {
					return false
				}
			}
			return true
		}
		fill(0, from)
	}
}

func deckOfCards() []poker.Card {
	deck := make([]poker.Card, poker.DeckSize)
	for i := range deck {
		deck[i] = poker.Card(i + 1)
	}
	return deck
}

// A shape is a hand's ranks, ascending, and whether it is all of one suit.
type shape struct {
	ranks  [5]uint8
	suited bool
}

func shapeOf(ascending []poker.Card) shape {
	s := shape{suited: true}
	for i, c := range ascending {
		s.ranks[i] = uint8(c-1) / 4
		s.suited = s.suited && c%4 == ascending[0]%4
	}
	return s
}

// textbook ranks a shape the slow way, as a rule book does: its category, and
// then its ranks with the most repeated and the highest first.
func (s shape) textbook() []int {
	count := map[int]int{}
	for _, r := range s.ranks {
		count[int(r)]++
	}
	ranks := slices.SortedFunc(maps.Keys(count), func(a, b int) int { return cmp.Or(count[b]-count[a], b-a) })
	if slices.Equal(ranks, []int{12, 3, 2, 1, 0}) {
		ranks = []int{3, 2, 1, 0, -1}
	}
	straight := len(ranks) == 5 && ranks[0]-ranks[4] == 4
	most, next := count[ranks[0]], count[ranks[1]]
	category := slices.Index([]bool{
		straight && s.suited, most == 4, most == 3 && next == 2, s.suited, straight, most == 3, next == 2, most == 2, true,
	}, true)
	return append([]int{-category}, ranks...)
}

func TestAllFiveCardHandsFallIntoTheTextbookRanks(t *testing.T) {
	type rank struct {
		hand     []poker.Card
		name     string
		textbook []int
		hands    int
	}
	compare := poker.FiveCard().Compare
	deck, wantHands, wantRanks := deckOfCards(), 2_598_960, 7_462
	type tally struct {
		Category     string
		Ranks, Hands int
	}
	want := []tally{
		{"high card", 1277, 1_302_540}, {"one pair", 2860, 1_098_240}, {"two pair", 858, 123_552},
		{"three of a kind", 858, 54_912}, {"straight", 10, 10_200}, {"flush", 1277, 5_108},
		{"full house", 156, 3_744}, {"four of a kind", 156, 624}, {"straight flush", 10, 40},
	}
	if testing.Short() { // the ranks two to seven, and the aces
		deck, wantHands, wantRanks = slices.Concat(deck[:24], deck[48:]), 98_280, 476
		want = []tally{
			{"high card", 18, 18_360}, {"one pair", 140, 53_760}, {"two pair", 105, 15_120},
			{"three of a kind", 105, 6_720}, {"straight", 3, 3_060}, {"flush", 18, 72},
			{"full house", 42, 1_008}, {"four of a kind", 42, 168}, {"straight flush", 3, 12},
		}
	}

	byShape, hands := map[shape]*rank{}, 0
	for hand := range fives(deck) {
		s := shapeOf(hand)
		r := byShape[s]
		if r == nil {
			r = &rank{hand: slices.Clone(hand), name: poker.HandName(hand), textbook: s.textbook()}
			byShape[s] = r
		}
		if compare(hand, r.hand) != 0 || poker.HandName(hand) != r.name {
			t.Fatalf("%v (%s) does not tie with %v (%s)", hand, poker.HandName(hand), r.hand, r.name)
		}
		r.hands++
		hands++
	}
	equal(t, "hands and ranks", [2]int{wantHands, wantRanks}, [2]int{hands, len(byShape)})

	var got []tally
	ranks := slices.SortedFunc(maps.Values(byShape), func(a, b *rank) int { return slices.Compare(a.textbook, b.textbook) })
	for i, r := range ranks {
		if i > 0 && (compare(r.hand, ranks[i-1].hand) <= 0 || compare(ranks[i-1].hand, r.hand) >= 0) {
			t.Fatalf("%v does not beat %v", r.hand, ranks[i-1].hand)
		}
		if category, _, _ := strings.Cut(r.name, ","); len(got) == 0 || got[len(got)-1].Category != category {
			got = append(got, tally{Category: category})
		}
		got[len(got)-1].Ranks++
		got[len(got)-1].Hands += r.hands
	}
	equal(t, "categories, weakest first", want, got)
}

func TestHandsCompare(t *testing.T) {
	for _, tc := range []struct {
		rule  string
		rules poker.Rules
		a, b  string
		want  int
	}{
		{"rank decides a high card", poker.HighCard(), "3d", "2s", 1},
		{"suit breaks a high-card tie", poker.HighCard(), "As", "Ah", 1},
		{"a card ties with itself", poker.HighCard(), "7c", "7c", 0},
		{"a card beats none", poker.HighCard(), "2d", "", 1},
		{"ace to five is the lowest straight", poker.FiveCard(), "2d 3c 4h 5s 6d", "Ad 2c 3h 4s 5d", 1},
		{"ace to five beats three aces", poker.FiveCard(), "5d 4c 3h 2s Ad", "Ac Ah As Kd Qd", 1},
		{"ace to five is the lowest straight flush", poker.FiveCard(), "2d 3d 4d 5d 6d", "As 2s 3s 4s 5s", 1},
		{"a straight does not wrap around", poker.FiveCard(), "2d 2c 3h 4s 5d", "Qd Kc Ah 2s 3d", 1},
		{"suits break no five-card tie", poker.FiveCard(), "As Ks Qs Js Ts", "Td Jd Qd Kd Ad", 0},
		{"the last kicker counts", poker.FiveCard(), "9d 9c Ah Ks 3d", "9h 9s Ad Kc 2d", 1},
		{"a card twice is no hand", poker.FiveCard(), "2d 3c 4h 5s 7d", "As As As As Ks", 1},
	} {
		t.Run(tc.rule, func(t *testing.T) {
			a, b := cards(t, tc.a), cards(t, tc.b)
			equal(t, "order, both ways", [2]int{tc.want, -tc.want}, [2]int{tc.rules.Compare(a, b), tc.rules.Compare(b, a)})
			equal(t, "hand after comparing", cards(t, tc.a), a)
		})
	}
}

func TestSevenCardsCountAsTheirBestFive(t *testing.T) {
	compare := poker.FiveCard().Compare
	r := rand.New(rand.NewPCG(7, 5))
	for i := range 3000 {
		deck := deckOfCards()[4*(i%11):] // fewer ranks make the rare hands common
		r.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		seven, best := deck[:7], deck[:5]
		for hand := range fives(seven) {
			if compare(hand, best) > 0 {
				best = slices.Clone(hand)
			}
		}
		if compare(seven, best) != 0 {
			t.Fatalf("%v is %q, but its best five are %q", seven, poker.HandName(seven), poker.HandName(best))
		}
	}
}

func TestHandsAreNamed(t *testing.T) {
	for hand, want := range map[string]string{
		"Ts Js Qs Ks As":       "straight flush, ace high",
		"Ah 2h 3h 4h 5h":       "straight flush, five high",
		"6d 6c 6h 6s Ad":       "four of a kind, sixes",
		"2d Kd Kc 2s Kh":       "full house, kings over twos",
		"2d 2c 2h Ks Kh":       "full house, twos over kings",
		"2c 5c 7c 9c Qc":       "flush, queen high",
		"Ad 2c 3h 4s 5d":       "straight, five high",
		"6d 7c 8h 9s Td":       "straight, ten high",
		"7d 7c 7h Ks 2d":       "three of a kind, sevens",
		"4d 4c Jh Js Ad":       "two pair, jacks and fours",
		"8d 8c Ah Ks 2d":       "one pair, eights",
		"9d 7c 5h 3s 2d":       "high card, nine",
		"3d 3c 3h 9s 9d 9c Ad": "full house, nines over threes",
		"As":                   "ace of spades",
		"3d":                   "three of diamonds",
		"As Th":                "A♠ 10♥",
		"As As Kd Qd Jd":       "A♠ A♠ K♦ Q♦ J♦",
		"":                     "",
	} {
		equal(t, hand, want, poker.HandName(cards(t, hand)))
	}
	equal(t, "no card", "Card(0)", poker.HandName([]poker.Card{0}))
	equal(t, "no cards", "Card(53) 2♦ 2♣ 2♥ 2♠", poker.HandName([]poker.Card{53, 1, 2, 3, 4}))
}
