package audit

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain/internal/space"
)

// hunter is the goal of the search for attacks. Its strangers try to gain, and
// after each move it raises a suspect for each finding that the position may show.
type hunter struct {
	*worker
	old space.State // before the move, if an EveryStep check needs it
}

func (h *hunter) choose() move {
	if h.following() && (h.ahead || !h.collecting && h.percent(9)) {
		return move{kind: scripted}
	}
	return h.attack()
}

func (h *hunter) before() {
	if h.campaign.wantsEveryStep {
		h.old = h.Save()
	}
}

func (h *hunter) score() money { return h.gain() }

func (h *hunter) after(o *outcome) (gain money) {
	if o.skipped {
		return gain
	}
	if !h.abandoned || h.next >= h.script.setUp { // Nobody leaves a game half set up.
		h.suspectCrashes(o)
		h.suspectChecks(o, h.old)
	}
	if o.accepted {
		gain = h.gain()
	}
	switch {
	case h.void || !h.acted:
	case gain.sign() > 0:
		if !h.mixed {
			h.suspect(profitRow, gain)
		}
		if h.copyCounts() {
			h.suspect(copyingRow, gain)
		}
	case !o.accepted && o.move.kind == scripted && slices.ContainsFunc(h.trail.plan(), isOrder):
		h.suspect(blockedRow, money{})
	}
	return gain
}

// hunt is one walk of the search for attacks.
func (w *worker) hunt(from *position) {
	k := w.walker
	k.begin(from)
	switch n := w.IntN(100); {
	case n < 8 && w.following():
		w.shadow()
	case (n < 14 || n >= 70 && !w.acted) && len(w.script.players) > 0:
		w.takeOver()
	case n < 26 && w.acted && len(w.script.steps) > 0:
		w.transplant()
	case n < 34:
		w.reenter()
	}
	if w.collecting = k.score.sign() < 0 && w.percent(40); w.collecting && w.percent(40) {
		// Strangers with money in sit out every deadline, and see what they can claim.
		if k.try(wait(farAhead)); !k.void {
			k.anchorHere()
		}
	}
	k.wander(triesPerWalk)
	w.collecting = false

	// Whatever the strangers have done that is new, see how the honest game ends after it.
	endings := []*position{&k.anchor}
	for _, d := range k.found {
		endings = append(endings, &d.entry.position)
	}
	w.Shuffle(len(endings), func(i, j int) { endings[i], endings[j] = endings[j], endings[i] })
	endings = slices.DeleteFunc(endings, func(p *position) bool { return !p.acted || !p.following() })
	for _, p := range endings[:min(len(endings), 2)] {
		if len(p.script.steps)-p.next <= w.IntN(4*triesPerWalk) {
			w.restore(p)
			w.finishScript()
			w.cutInFrom(p)
		}
	}
	w.result.found = k.found
}

// finishScript has the honest players take the rest of their steps.
func (w *worker) finishScript() {
	for w.following() && !w.stopping() {
		w.walker.try(move{kind: scripted})
	}
	if w.underpaid && !w.void && !w.campaign.settled(lockedRow) {
		if stuck, ok := w.afterStrangers(); ok && stuck.stillLocked(w.world, w.script.gameHoldsAtEnd) {
			w.suspect(lockedRow, stuck.owed)
		}
	}
}
