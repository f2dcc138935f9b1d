package solve

import "slices"

// A form is a game in sequence form. It forgets the order of moves, and keeps
// for each ending only the last choice that each player made on the way. Since
// players remember their own choices, that is enough to value any profile.
type form struct {
	*knowledge
	sides []side // one for each player
}

// A side is one player's part of a form.
type side struct {
	situations []*situation // each comes after those that lead to it
	last       []sequence   // for each ending, the player's last choice
	payoffs    []float64    // for each ending, the payoff times the probability that chance allows it
}

func newForm(t *tree) *form {
	f := &form{t.knowledge, make([]side, len(t.players))}
	last := make([]sequence, len(t.players))
	for p := range f.sides {
		f.sides[p] = side{last: make([]sequence, 0, t.endings()), payoffs: make([]float64, 0, t.endings())}
		last[p] = sequence(p)
	}
	for i := range t.situations {
		s := &t.situations[i]
		f.sides[s.player].situations = append(f.sides[s.player].situations, s)
	}
	f.addEndings(t, t.nodes[0], 1, last)
	return f
}

// addEndings adds all the endings under a node.
func (f *form) addEndings(t *tree, n node, chance float64, last []sequence) {
	if n.step == ending {
		for p, payoff := range t.payoffsAt(n) {
			side := &f.sides[p]
			side.last, side.payoffs = append(side.last, last[p]), append(side.payoffs, chance*payoff)
		}
		return
	}
	s := t.steps[n.step]
	children := t.nodes[n.children:][:s.width]
	if !s.isChoice() {
		for branch, child := range children {
			f.addEndings(t, child, chance*s.probability(branch), last)
		}
		return
	}
	here := &t.situations[n.situation]
	for branch, child := range children {
		last[s.player] = here.first + sequence(branch)
		f.addEndings(t, child, chance, last)
	}
	last[s.player] = here.parent
}

// deciders returns the players who ever have more than one option.
func (f *form) deciders() (players []int) {
	for p := range f.sides {
		if slices.ContainsFunc(f.sides[p].situations, func(s *situation) bool { return len(s.options) > 1 }) {
			players = append(players, p)
		}
	}
	return players
}

// setReach fills in, for each of a player's sequences, the probability that they
// make all of its choices if they get the chance.
func (f *form) setReach(reach []float64, player int, p profile) {
	reach[player] = 1
	for _, s := range f.sides[player].situations {
		before, after := reach[s.parent], part(reach, s)
		for i, probability := range part(p, s) {
			after[i] = before * probability
		}
	}
}

// weigh fills in, for each ending, a player's payoff times the probability that
// chance and the other players allow it.
func (f *form) weigh(weighted []float64, player int, reach []float64) {
	copy(weighted, f.sides[player].payoffs)
	for other := range f.sides {
		if other != player {
			for e, last := range f.sides[other].last {
				weighted[e] *= reach[last]
			}
		}
	}
}
