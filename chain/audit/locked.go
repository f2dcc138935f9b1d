package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// These say how many transactions a search for a way out may try: while a story
// is shrunk, to see whether a suspect is worth shrinking, and before it is reported.
const (
	quickRescue    = 600
	carefulRescue  = 4000
	thoroughRescue = 30_000
)

// stuck is a position in which honest players' money may be locked in the game.
type stuck struct {
	at     position
	owed   money // how much the honest players are out of pocket
	holder int   // the player who holds back, or -1

	// culpritsPaid is what those who caused it have in the game. That may stay
	// locked, and does not count.
	culpritsPaid money

	// If one of these gets anything out of the game, that is a way out.
	victims     []chain.Address
	victimsHave []money
	gameHolds   money
}

// locked returns how much of the honest players' money the game holds now.
// anyway is what it holds after an honest game.
func (s *stuck) locked(w *world, anyway money) money {
	return w.holdings().minus(anyway).minus(s.culpritsPaid)
}

// stillLocked reports whether no way out has been found in the present position.
// Fees and rounding may leave something behind, so freeing half is a way out.
func (s *stuck) stillLocked(w *world, anyway money) bool {
	locked := s.locked(w, anyway)
	if !s.owed.less(locked.plus(locked)) {
		return false
	}
	for i, victim := range s.victims {
		if s.victimsHave[i].less(w.worth(victim)) && w.holdings().less(s.gameHolds) {
			return false
		}
	}
	return true
}

// afterStrangers describes the end of a script that strangers have disturbed. ok
// says that it paid the honest players less.
func (w *worker) afterStrangers() (s stuck, ok bool) {
	s = stuck{holder: -1, culpritsPaid: money{}.minus(w.gain()).positive()}
	for i, now := range w.playersWorth() {
		s.owed = s.owed.plus(w.script.playersEndWith[i].minus(now))
	}
	s.at = w.save()
	return s, w.underpaid && !w.void && !w.abandoned && s.owed.sign() > 0
}

func (w *worker) judgeLocked(s *suspect) {
	start := &s.script.points[0]
	var last stuck
	lockedFor := func(effort int) func([]move) bool {
		return func(plan []move) (ok bool) {
			// What the strangers won does not offset what they pushed or paid in later.
			var most money
			w.restore(start)
			for _, m := range plan {
				w.apply(m, nil)
				most = most.plus(w.gain().minus(most).positive())
			}
			if last, ok = w.afterStrangers(); !ok {
				return false
			}
			last.culpritsPaid = most.minus(w.gain())
			return !w.rescue(&last, effort)
		}
	}
	if !lockedFor(carefulRescue)(s.plan) {
		return
	}
	shrunk := shrinker{w.world, s.plan, lockedFor(quickRescue)}
	shrunk.simplify()
	// The control: with the same draws and no stranger, the script must pay in full.
	if w.play(start, slices.DeleteFunc(slices.Clone(shrunk.plan), notScripted)); !slices.Equal(w.playersWorth(), w.script.playersEndWith) || !lockedFor(thoroughRescue)(shrunk.plan) {
		return
	}
	anyway := w.keptForGood(s.script)
	story := w.literally(start, shrunk.plan)
	w.conclude(s.topic, story, fmt.Sprintf("after the strangers' moves the honest game pays out less, and %v of the honest players' money stays in the game: a search of %s transactions by everyone together found no way to get it out.",
		least(last.owed, last.locked(w.world, anyway)).size(), pretty.Count(thoroughRescue)),
		"let no payout wait on a count or a sum that others can put out of reach, and give each player a way to take their own money back.")
}

// mayHoldBack reports whether a player might not send a step: it tells a secret,
// or they lose the honest game.
func (sc *script) mayHoldBack(i int) bool {
	step := &sc.steps[i]
	return step.sends && (step.tellsSecret || sc.playersEndWith[step.player].less(sc.playersHad[step.player]))
}

// holdBack has the sender of a step stop just before it.
func (w *worker) holdBack(sc *script, step int) {
	from := sc.points[step]
	holder := sc.steps[step].player
	from.stopped = []stop{{holder, step - 1}}
	rest := slices.Repeat([]move{{kind: scripted}}, len(sc.steps)-step)
	if !w.play(&from, rest) {
		return
	}
	s := stuck{holder: holder, culpritsPaid: sc.playersHad[holder].minus(w.worth(sc.players[holder])).positive(), gameHolds: w.holdings()}
	var names []string
	for i, now := range w.playersWorth() {
		if paid := sc.playersHad[i].minus(now); i != holder && paid.sign() > 0 {
			s.owed, s.victims, s.victimsHave = s.owed.plus(paid), append(s.victims, sc.players[i]), append(s.victimsHave, now)
			names = append(names, w.name(sc.players[i]))
		}
	}
	if s.at = w.save(); s.victims == nil || w.rescue(&s, thoroughRescue) {
		return
	}

	anyway := w.keptForGood(sc)
	story := slices.Concat(w.literally(&sc.points[0], from.plan()), w.literally(&from, rest))
	w.conclude(topic{row: holdingRow}, story, fmt.Sprintf("if %s now holds back %s, %v that %s paid in stays in the game: a search of %s transactions by the others found no way to get any of it out.",
		w.name(sc.players[holder]), messageName(sc.steps[step].tx), least(s.owed, s.locked(w.world, anyway)).size(), strings.Join(names, " and "), pretty.Count(thoroughRescue)),
		"give every step a deadline, after which the others can take their money back, or take the pot.")
}
