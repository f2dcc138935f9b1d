package audit

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain"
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
	h.suspectCrashes(o)
	h.suspectChecks(o, h.old)
	if o.accepted {
		gain = h.gain()
	}
	switch {
	case h.void || !h.acted:
	case gain.sign() > 0:
		if !h.mixed {
			h.suspect(profitRow, gain)
		}
		if h.copied && !h.ahead && !h.spent {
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
	case n < 16 && len(w.script.players) > 0:
		w.takeOver()
	case n < 26 && w.acted && len(w.script.steps) > 0:
		w.transplant()
	case n < 34:
		w.reenter()
	}
	w.collecting = k.score.sign() < 0 && w.percent(35)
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

// as sends a transaction from its sender, who may be the strangers' program.
func (w *worker) as(tx chain.Tx) *outcome {
	if tx.From != w.stage.program {
		return w.walker.try(send(tx))
	}
	if w.percent(50) {
		return w.walker.try(order(orders{calls: []chain.Tx{tx}}))
	}
	return w.walker.try(w.orders(tx))
}

// mimic picks a stranger to play an honest player's part.
func (w *worker) mimic() chain.Address {
	if w.percent(35) {
		return w.stage.program
	}
	return w.stranger()
}

// shadow has a stranger repeat one honest player's steps as the script goes on,
// just before each or just after it.
func (w *worker) shadow() {
	player, mimic := w.IntN(len(w.script.players)), w.mimic()
	ahead, change := pick(w.generator, []int{0, 0, 50, 100}), pick(w.generator, []int{0, 0, 20})
	for w.following() && !w.stopping() {
		step := &w.script.steps[w.next]
		repeats, first := step.sends && step.player == player, w.percent(ahead)
		if repeats && first {
			w.as(w.imitate(&step.tx, mimic, change))
		}
		if w.walker.try(move{kind: scripted}); repeats && !first {
			w.as(w.imitate(&step.tx, mimic, change))
		}
		// A copied secret may need another message before it pays.
		if w.copied && w.percent(10) {
			w.walker.settle()
			return
		}
	}
	w.finishScript()
}

// takeOver has strangers play the honest players' parts, from some step on.
func (w *worker) takeOver() {
	sc := w.script
	mimics := make([]chain.Address, len(sc.players))
	only := w.IntN(2 * len(mimics))
	for i := range mimics {
		if i == only {
			mimics[i] = w.mimic()
		} else if only >= len(mimics) {
			mimics[i] = w.stage.strangers[(only+i)%strangerAccounts]
		}
	}
	first := pick(w.generator, []int{0, 0, min(w.next, len(sc.steps)-1), w.IntN(len(sc.steps))})
	waits, height := w.percent(60), sc.heightAt(first)
	for i := first; i < min(len(sc.steps), first+maxPlan/2) && !w.stopping(); i++ {
		switch step := &sc.steps[i]; {
		case step.sends && !mimics[step.player].IsZero():
			w.as(w.imitate(&step.tx, mimics[step.player], 15))
		case !step.sends && waits:
			w.walker.try(wait(step.until - height))
			height = step.until
		}
		if w.percent(8) {
			break
		}
	}
	w.walker.settle()
}

// heightAt returns the height at which a step of the script begins.
func (sc *script) heightAt(step int) uint64 {
	for _, s := range slices.Backward(sc.steps[:step]) {
		if !s.sends {
			return s.until
		}
	}
	return sc.startHeight
}

// transplant makes the strangers' moves again, at another point of the script.
func (w *worker) transplant() {
	plan := w.trail.plan()
	w.restore(&w.script.points[w.IntN(len(w.script.points))])
	for _, m := range plan {
		if m.kind != scripted {
			w.walker.try(m)
		}
	}
	w.walker.settle()
}

// reenter looks for a message that makes the game call the strangers' program,
// and then sends it again with several ways of calling back in.
func (w *worker) reenter() {
	const attempts = 12
	here := w.save()
	for range attempts {
		o := orders{calls: []chain.Tx{w.transaction(w.stage.program)}}
		result := w.walker.try(order(o))
		called := result.accepted && w.callsStranger(result.receipts[0].Children)
		if w.restore(&here); !called {
			continue
		}
		for range attempts {
			w.addCallBack(&o)
			w.walker.try(order(o))
			w.restore(&here)
		}
		return
	}
}

func (w *worker) callsStranger(receipts []chain.Receipt) bool {
	return slices.ContainsFunc(receipts, func(r chain.Receipt) bool { return r.To == w.stage.program || w.callsStranger(r.Children) })
}
