package explore

import "slices"

// mostPairs is the longest path in which shrinking tries every pair of steps.
const mostPairs = 40

// shrinkAll shrinks the path of each witness, unless the search was stopped.
func (f *fuzz) shrinkAll() {
	for check := range f.outcomes {
		o := &f.outcomes[check]
		if o.finding != witness || f.err != nil {
			continue
		}
		// As a batch of one job, so that a crash of the model is caught.
		var result job
		var shrinker *judge
		drive(func() bool {
			if shrinker == nil {
				f.runBatch(1, func(int) *job { return &result }, func(j *judge, _ int) bool {
					shrinker = j
					j.shrink(check, &o.path)
					return true
				})
			}
			return false
		})
		if f.err = f.ctx.Err(); result.crash != nil {
			f.err = f.crashError(result.crash, shrinker.walked())
		}
	}
}

// shrink drops runs of steps, single steps and pairs of steps from a path,
// until none can go.
func (j *judge) shrink(check int, path *[]move) {
	try := func(parts ...[]move) bool {
		shorter, ok := j.witnesses(check, slices.Concat(parts...))
		if ok {
			*path = shorter
		}
		return ok
	}
	for length := -1; length != len(*path) && j.search.ctx.Err() == nil; {
		length = len(*path)
		for size := max(length/2, 1); size > 0; size /= 2 {
			for at := 0; at+size <= len(*path); {
				if !try((*path)[:at], (*path)[at+size:]) {
					at += size
				}
			}
		}
		// Two steps that undo each other can only go together.
		for a := 0; len(*path) == length && length <= mostPairs && a < length; a++ {
			for b := a + 1; len(*path) == length && b < length; b++ {
				try((*path)[:a], (*path)[a+1:b], (*path)[b+1:])
			}
		}
	}
}

// witnesses takes the moves from the start, while the model offers them. If
// the check finds a witness on the way, it returns the path to there.
func (j *judge) witnesses(check int, moves []move) ([]move, bool) {
	s := j.search
	ofState := slices.Contains(s.ofStates, check)
	j.pinned = j.pinned[:0]
	j.goTo(s.origin)
	for i := range moves {
		if s.ctx.Err() != nil || !slices.ContainsFunc(j.offered(s.actions), moves[i].action.Equal) {
			break
		}
		j.beforeStep()
		accepted := j.retake(&moves[i])
		if ofState && accepted && j.state(check) == witness || !ofState && j.step(check) == witness {
			return j.walked(), true
		}
	}
	return nil, false
}
