package solve

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

type stepKind uint8

const (
	openChoice   stepKind = iota // Round.Choose
	secretChoice                 // Round.ChooseSecretly
	hiddenChance                 // Round.Chance
	chainDraw                    // Context.Random
	shownFact                    // Round.Show
)

// A step is one thing that a round asks or tells. Equal steps are stored once,
// wherever in the tree they come.
type step struct {
	kind  stepKind
	width int // the number of branches, which is 1 for a fact

	player  int // who chooses, as an index in Game.Players
	options []string

	fact     string
	audience []bool // for each player, whether they are shown the fact

	n      int // the argument of Chance or Random
	lowest int // the result on the first branch
	odds   odds

	// The tree sets these when it stores the step.
	id    int32
	lines []lineID // a cache of the line for each branch, and then secretLine
}

// odds are the probabilities of a random step's branches. They are equal unless
// an earlier draw has ruled out a part of the first or the last.
type odds struct{ first, middle, last float64 }

func evenOdds(n int) odds {
	p := 1 / float64(n)
	return odds{p, p, p}
}

// A move is a step, with the branch that a round took there.
type move struct {
	step   *step
	branch int
	node   nodeID
}

func (s *step) isChoice() bool { return s.kind == openChoice || s.kind == secretChoice }

// probability returns the probability of a branch of a step that is no choice.
func (s *step) probability(branch int) float64 {
	switch {
	case s.width == 1:
		return 1
	case branch == 0:
		return s.odds.first
	case branch == s.width-1:
		return s.odds.last
	}
	return s.odds.middle
}

func (s *step) equal(t *step) bool {
	return s.kind == t.kind && s.width == t.width && s.player == t.player && s.fact == t.fact &&
		s.n == t.n && s.lowest == t.lowest && s.odds == t.odds &&
		slices.Equal(s.options, t.options) && slices.Equal(s.audience, t.audience)
}

// appendKey appends bytes that are the same for two steps only if they are equal.
func (s *step) appendKey(key []byte) []byte {
	key = binary.AppendUvarint(append(key, byte(s.kind)), uint64(s.width))
	switch s.kind {
	case openChoice, secretChoice:
		key = binary.AppendUvarint(key, uint64(s.player))
		for _, option := range s.options {
			key = append(binary.AppendUvarint(key, uint64(len(option))), option...)
		}
	case shownFact:
		for _, shown := range s.audience {
			if key = append(key, 0); shown {
				key[len(key)-1] = 1
			}
		}
		key = append(key, s.fact...)
	default:
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(s.n)), uint64(s.lowest))
		for _, p := range [...]float64{s.odds.first, s.odds.middle, s.odds.last} {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(p))
		}
	}
	return key
}

func (s *step) clone() *step {
	c := *s
	c.options, c.audience = slices.Clone(s.options), slices.Clone(s.audience)
	return &c
}

// repeatedOption returns an option that is offered twice, if there is one.
func (s *step) repeatedOption() (option string, found bool) {
	offered := make(map[string]bool, len(s.options))
	for _, option := range s.options {
		if offered[option] {
			return option, true
		}
		offered[option] = true
	}
	return "", false
}

// line returns what someone who sees the branch is told of it.
func (s *step) line(branch int, names []string) string {
	switch s.kind {
	case shownFact:
		return s.fact
	case hiddenChance:
		return fmt.Sprintf("chance %d of %d", branch, s.n)
	case chainDraw:
		return fmt.Sprintf("random %d of %d", s.lowest+branch, s.n)
	}
	return names[s.player] + ": " + s.options[branch]
}

// secretLine returns what the other players are told of a secret choice.
func (s *step) secretLine(names []string) string { return names[s.player] + " chose" }
