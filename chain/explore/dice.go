package explore

import "math/rand/v2"

// dice decide the results of Random during an action.
type dice interface{ roll(n int) int }

// An action's draws are enumerated while they have at most mostOutcomes
// results in all. Past that, about fewOutcomes are sampled.
const (
	mostOutcomes = 1 << 16
	fewOutcomes  = 64
)

// odometer goes through the results of an action's draws, one for each run of
// the action. Later draws may depend on earlier ones.
type odometer struct {
	wheels   []wheel
	turned   int // wheels used in this run
	outcomes int // the product of their widths
	salt     uint64
	hash     uint64 // of the salt and this run's draws
	sampled  bool   // some result was left out
}

type wheel struct{ at, width int }

// start readies the first run of an action. salt seeds any samples.
func (o *odometer) start(salt uint64) {
	o.wheels, o.salt, o.sampled = o.wheels[:0], salt, false
	o.turned, o.outcomes, o.hash = 0, 1, salt
}

// next readies another run, and reports whether one is needed.
func (o *odometer) next() bool {
	o.turned, o.outcomes, o.hash = 0, 1, o.salt
	for ; len(o.wheels) > 0; o.wheels = o.wheels[:len(o.wheels)-1] {
		last := &o.wheels[len(o.wheels)-1]
		if last.at++; last.at < last.width {
			return true
		}
	}
	return false
}

func (o *odometer) roll(n int) int {
	if o.turned == len(o.wheels) {
		width := n
		if n > mostOutcomes/o.outcomes {
			width, o.sampled = max(fewOutcomes/o.outcomes, 1), true
		}
		o.wheels = append(o.wheels, wheel{width: width})
	}
	w := o.wheels[o.turned]
	o.turned, o.outcomes = o.turned+1, o.outcomes*w.width
	o.hash = rand.NewPCG(o.hash, uint64(w.at)).Uint64()
	switch {
	case w.width == n:
		return w.at
	case w.width > 2 && w.at < 2: // bugs live at the ends of a range
		return w.at * (n - 1)
	}
	return int(o.hash % uint64(n))
}

// script repeats recorded draws, as nearly as the action now allows.
type script struct {
	draws  []int
	misfit bool // a draw was missing, or out of range
}

func (s *script) roll(n int) int {
	if len(s.draws) == 0 {
		s.misfit = true
		return 0
	}
	draw := s.draws[0]
	s.draws, s.misfit = s.draws[1:], s.misfit || draw < 0 || draw >= n
	return min(max(draw, 0), n-1)
}

// chance draws at random, but favours the ends of a wide range.
type chance struct{ *rand.Rand }

func (c chance) roll(n int) int {
	if n > fewOutcomes && c.IntN(8) == 0 {
		return c.IntN(2) * (n - 1)
	}
	return c.IntN(n)
}
