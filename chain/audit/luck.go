package audit

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/space"
)

const (
	// extraSamples is how many random outcomes are tried where a draw is too wide
	// to enumerate, beyond those that the odometer samples. A long shot gets more,
	// up to maxSamples.
	extraSamples = 2000
	maxSamples   = 50_000
	// keptOutcomes is how many outcomes of an attack are searched for answers.
	keptOutcomes = 6
)

func (w *worker) oneOutcome(from *position, moves []move, dice space.Dice, visit func(pinned []move) bool) bool {
	w.restore(from)
	pinned := make([]move, len(moves))
	for i, m := range moves {
		pinned[i] = w.apply(m, dice).move
	}
	return !w.stopping() && visit(pinned)
}

// someOutcomes is eachOutcome for a few outcomes at random, or none if nothing is drawn.
func (w *worker) someOutcomes(from *position, moves []move, visit func(pinned []move) bool) bool {
	for n := 0; n < 32 && countDraws(moves) > 0; n++ {
		if !w.oneOutcome(from, moves, w.Chance, visit) {
			return false
		}
	}
	return true
}

func countDraws(moves []move) (n int) {
	for _, m := range moves {
		n += len(m.draws)
	}
	return n
}

// eachOutcome makes the same moves under every outcome of their draws, whether or
// not they are refused. It calls visit at the end of each run, with the draws
// pinned, until that returns false. It reports whether it got through them all.
func (w *worker) eachOutcome(from *position, moves []move, visit func(pinned []move) bool) bool {
	run := func(dice space.Dice) bool { return w.oneOutcome(from, moves, dice, visit) }
	// Chance comes upon a losing outcome far sooner than counting through them does.
	if !w.someOutcomes(from, moves, visit) {
		return false
	}
	dice := &w.dice
	dice.Start(w.Uint64())
	for more := true; more; more = dice.Next() {
		if !run(dice) {
			return false
		}
	}
	if !dice.Sampled() {
		return true
	}
	for i, samples := 0, w.samplesFor(from, moves); i < samples; i++ {
		if samples > maxSamples || !run(w.Chance) {
			return false
		}
	}
	return true
}

// samplesFor returns how many outcomes of an attack must lose nothing before it is
// taken to be safe. The less it gains beside what it stakes, the rarer the loss
// that would make it a bad bet.
func (w *worker) samplesFor(from *position, moves []move) int {
	var stake money
	w.restore(from)
	for _, m := range moves {
		if w.apply(m, nil); m.kind != ordering || !m.orders.undo {
			for _, tx := range m.messages() {
				stake = stake.plus(moneyOf(tx.Value))
			}
			stake = greatest(stake, w.gain().negated()) // It may be in tokens.
		}
	}
	gain := w.gain()
	if gain.sign() <= 0 {
		return extraSamples
	}
	return int(min(max(20*stake.wei.Float64()/gain.wei.Float64(), extraSamples), maxSamples+1))
}

// luck is how an attack fares under the outcomes of its draws.
type luck struct {
	losing    []move   // an outcome under which the strangers lose, or nil
	leastGain money    // under any outcome
	sampled   bool     // a draw was too wide to enumerate
	outcomes  [][]move // a sample, with the given one first
}

func (w *worker) tryLuck(from *position, attack []move) (l luck) {
	l.outcomes = [][]move{attack}
	seen := 0
	var worst []move
	isKept := func(pinned []move) bool {
		return slices.ContainsFunc(l.outcomes[1:], func(kept []move) bool {
			return slices.EqualFunc(kept, pinned, func(a, b move) bool { return slices.Equal(a.draws, b.draws) })
		})
	}
	safe := w.eachOutcome(from, attack, func(pinned []move) bool {
		gain := w.gain()
		if seen++; seen == 1 || gain.less(l.leastGain) {
			l.leastGain, worst = gain, pinned
		}
		switch {
		case gain.sign() < 0 || w.void:
			l.losing = pinned
		case isKept(pinned): // A repeat must not crowd out another outcome.
		case len(l.outcomes) < keptOutcomes:
			l.outcomes = append(l.outcomes, pinned)
		case w.IntN(seen) < keptOutcomes:
			l.outcomes[2+w.IntN(keptOutcomes-2)] = pinned
		}
		return l.losing == nil
	})
	if l.sampled = w.dice.Sampled(); seen == 1 {
		l.outcomes = l.outcomes[:1]
	} else if worst != nil && !isKept(worst) { // Honest players are likeliest to have an answer there.
		l.outcomes = append(l.outcomes, worst)
	}
	if !safe && l.losing == nil { // It was stopped, or the attack is too long a shot to tell.
		l.losing = attack
	}
	return l
}

// hedge looks for one more message that saves the strangers from a losing
// outcome, such as a refund that is still open once the draw is known. It returns
// the attack with that message in it.
func (w *worker) hedge(from *position, attack, losing []move) ([]move, bool) {
	const places, tries = 3, 24
	first := attack[slices.IndexFunc(attack, func(m move) bool { return m.kind != waiting })]
	drawn := slices.IndexFunc(losing, func(m move) bool { return len(m.draws) > 0 })
	for at := len(attack); drawn >= 0 && at > max(drawn, len(attack)-places); at-- {
		w.play(from, losing[:at])
		here := w.save()
		w.look()
		for range tries {
			w.restore(&here)
			m := order(orders{calls: []chain.Tx{w.transaction(w.stage.program)}})
			if first.kind == sending {
				m = send(w.transaction(first.tx.From))
			}
			if o := w.apply(m, nil); o.accepted && len(o.move.draws) == 0 && w.playOn(losing[at:]) && !w.mixed && w.gain().sign() >= 0 {
				return slices.Insert(slices.Clone(attack), at, m), true
			}
		}
	}
	return nil, false
}

// playWithDrawsOf makes moves with all the draws of another plan, in their order.
func (w *world) playWithDrawsOf(from *position, moves, other []move) {
	var dice space.Script
	for _, m := range other {
		dice.Draws = append(dice.Draws, m.draws...)
	}
	w.restore(from)
	for _, m := range moves {
		w.apply(m, &dice)
	}
}
