package poker

import (
	"cmp"
	"math/bits"
	"strings"
)

type category uint8

const (
	noHand category = iota // a card twice, or a number that is no card
	highCard
	onePair
	twoPair
	threeOfAKind
	straight
	flush
	fullHouse
	fourOfAKind
	straightFlush
)

// A rankSet has bit r set for each rank r in it. Of two sets of one size, the
// greater number has the higher ranks, as poker compares them.
type rankSet uint16

const (
	ace   rankSet = 1 << 12
	five  rankSet = 1 << 3
	wheel         = ace | 0b1111 // ace to five
)

func (s rankSet) size() int { return bits.OnesCount16(uint16(s)) }

// top returns the n highest ranks.
func (s rankSet) top(n int) rankSet {
	for s.size() > n {
		s &= s - 1
	}
	return s
}

// straightTo returns the top rank of the best straight in s, or nothing.
func (s rankSet) straightTo() rankSet {
	if ends := s & (s << 1) & (s << 2) & (s << 3) & (s << 4); ends != 0 {
		return ends.top(1)
	}
	if s&wheel == wheel {
		return five
	}
	return 0
}

// A strength is all that matters about a hand, weightiest first.
type strength struct {
	category category
	made     rankSet // the ranks that make the category
	kickers  rankSet // the rest of the best five; in a full house, the pair
}

func (a strength) compare(b strength) int {
	return cmp.Or(cmp.Compare(a.category, b.category), cmp.Compare(a.made, b.made), cmp.Compare(a.kickers, b.kickers))
}

// strengthOf judges the best five cards of a hand.
func strengthOf(hand []Card) strength {
	var suits [4]rankSet
	var ones, twos, threes, fours rankSet // the ranks held at least so often
	for _, c := range hand {
		if !c.valid() || suits[c.Suit()]&(1<<c.Rank()) != 0 {
			return strength{category: noHand}
		}
		rank := rankSet(1) << c.Rank()
		suits[c.Suit()] |= rank
		ones, twos, threes, fours = ones|rank, twos|ones&rank, threes|twos&rank, fours|threes&rank
	}
	best := byRanks(ones, twos, threes, fours)
	for _, suit := range suits {
		if s := bySuit(suit); s.compare(best) > 0 {
			best = s
		}
	}
	return best
}

// byRanks judges a hand as if suits did not exist.
func byRanks(ones, twos, threes, fours rankSet) strength {
	with := func(c category, made rankSet, kickers int) strength {
		return strength{c, made, (ones &^ made).top(kickers)}
	}
	switch {
	case fours != 0:
		return with(fourOfAKind, fours.top(1), 1)
	case threes != 0 && twos.size() >= 2:
		return strength{fullHouse, threes.top(1), (twos &^ threes.top(1)).top(1)}
	case ones.straightTo() != 0:
		return with(straight, ones.straightTo(), 0)
	case threes != 0:
		return with(threeOfAKind, threes, 2)
	case twos.size() >= 2:
		return with(twoPair, twos.top(2), 1)
	case twos != 0:
		return with(onePair, twos, 3)
	}
	return with(highCard, ones.top(1), 4)
}

// bySuit judges the cards of one suit as a flush.
func bySuit(suit rankSet) strength {
	switch {
	case suit.size() < 5:
		return strength{category: noHand}
	case suit.straightTo() != 0:
		return strength{category: straightFlush, made: suit.straightTo()}
	}
	return strength{category: flush, made: suit.top(5)}
}

var (
	rankNames = []string{"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"}
	suitNames = []string{"diamonds", "clubs", "hearts", "spades"}
)

// name names the highest rank in s.
func (s rankSet) name() string { return rankNames[bits.Len16(uint16(s))-1] }

func (s rankSet) plural() string {
	if s.name() == "six" {
		return "sixes"
	}
	return s.name() + "s"
}

// HandName names a hand as a player would. Five cards or more are named by
// their best five, with the category before a comma: "full house, kings over
// twos". One card is "ace of spades". Anything else is listed: "A♠ 10♥".
func HandName(hand []Card) string {
	s := strengthOf(hand)
	switch {
	case s.category != noHand && len(hand) >= 5:
		return s.name()
	case s.category != noHand && len(hand) == 1:
		return rankNames[hand[0].Rank()] + " of " + suitNames[hand[0].Suit()]
	}
	symbols := make([]string, len(hand))
	for i, c := range hand {
		symbols[i] = c.String()
	}
	return strings.Join(symbols, " ")
}

func (a strength) name() string {
	switch a.category {
	case straightFlush:
		return "straight flush, " + a.made.name() + " high"
	case fourOfAKind:
		return "four of a kind, " + a.made.plural()
	case fullHouse:
		return "full house, " + a.made.plural() + " over " + a.kickers.plural()
	case flush:
		return "flush, " + a.made.name() + " high"
	case straight:
		return "straight, " + a.made.name() + " high"
	case threeOfAKind:
		return "three of a kind, " + a.made.plural()
	case twoPair:
		return "two pair, " + a.made.plural() + " and " + (a.made &^ a.made.top(1)).plural()
	case onePair:
		return "one pair, " + a.made.plural()
	default:
		return "high card, " + a.made.name()
	}
}
