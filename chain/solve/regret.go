package solve

import (
	"context"
	"slices"
)

// The search for an equilibrium ends after a number of iterations that depends
// only on the game's size, so that its result does not depend on the machine.
const (
	workLimit     = 1 << 31 // iterations times endings and sequences, for each player
	minIterations = 10_000
	maxIterations = 1_000_000
)

// equilibrium returns the profile with the least total gain that it finds. It
// stops once that is within the tolerance, or at the limit, or with the context.
func (a *assessor) equilibrium(ctx context.Context, tolerance float64) (assessment, error) {
	m := newMinimizer(a.form)
	limit := min(max(workLimit/len(a.sides)/(len(a.weighted)+a.sequences), minIterations), maxIterations)

	var best, candidate assessment
	a.assess(&best, m.current)
	for best.totalGain() > tolerance && m.iterations < limit {
		// An assessment costs several iterations, so they come ever further apart.
		for next := min(m.iterations+m.iterations/4+4, limit); m.iterations < next; {
			if err := ctx.Err(); err != nil {
				return best, err
			}
			m.iterate()
		}
		// Only the average is sure to converge, but the current profile often does
		// so sooner, and it has no trace of early mistakes.
		for _, p := range []profile{m.current, m.average()} {
			if a.assess(&candidate, p); candidate.totalGain() < best.totalGain() {
				best, candidate = candidate, best
			}
		}
	}
	return best, nil
}

// A minimizer runs predictive CFR+ (Farina, Kroer and Sandholm, 2021). In each
// situation, a player takes an option in proportion to their regret at not having
// taken it so far, and expects the last iteration's regret to come once more.
//
// On small games, whose equilibria people read in full, it needs far fewer
// iterations than discounted CFR does.
type minimizer struct {
	*form
	movers     []int
	iterations int
	current    profile
	weighted   []float64 // a buffer, for each ending

	// These have an entry for each sequence.
	reach  []float64 // under the current profile
	played []float64 // the reach of past profiles, added up with more weight on later ones
	regret []float64
	worth  []float64 // a buffer
}

func newMinimizer(f *form) *minimizer {
	list := func() []float64 { return make([]float64, f.sequences) }
	m := &minimizer{
		form: f, movers: f.deciders(), current: f.uniform(), weighted: make([]float64, len(f.sides[0].last)),
		reach: list(), played: list(), regret: list(), worth: list(),
	}
	for player := range f.sides {
		f.setReach(m.reach, player, m.current)
	}
	return m
}

// iterate has the players adapt to each other, one at a time.
func (m *minimizer) iterate() {
	m.iterations++
	clear(m.worth)
	for _, player := range m.movers {
		m.adapt(player)
		m.setReach(m.reach, player, m.current)
	}
	weight := float64(m.iterations) * float64(m.iterations)
	for i, reach := range m.reach {
		m.played[i] += weight * reach
	}
}

// adapt updates a player's regrets, and their part of the current profile.
func (m *minimizer) adapt(player int) {
	m.weigh(m.weighted, player, m.reach)
	for e, last := range m.sides[player].last {
		m.worth[last] += m.weighted[e]
	}
	for _, s := range slices.Backward(m.sides[player].situations) {
		worth, regret, current := part(m.worth, s), part(m.regret, s), part(m.current, s)
		mean := 0.0
		for i, w := range worth {
			mean += current[i] * w
		}
		m.worth[s.parent] += mean
		for i, w := range worth {
			latest := w - mean
			regret[i] = max(regret[i]+latest, 0)
			current[i] = max(regret[i]+latest, 0)
		}
		normalize(current)
	}
}

// average returns the weighted average of the profiles so far.
func (m *minimizer) average() profile {
	p := slices.Clone(m.played)
	for i := range m.situations {
		s := &m.situations[i]
		if slices.Max(part(p, s)) == 0 { // The player has never come here.
			copy(part(p, s), part(m.current, s))
		}
		normalize(part(p, s))
	}
	return p
}
