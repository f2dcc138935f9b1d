package audit

import (
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// cut is a message sent just ahead of an honest transaction, and perhaps one behind it.
type cut struct {
	from          *position       // the point before that transaction
	cutter        []chain.Address // one account, or all the strangers
	ahead, behind []move
}

// ending is what the cutter and the victim are worth when the script ends.
type ending struct {
	cutter, victim money
	clean          bool // neither had a step of the script refused
}

// cutIn tries to cut in at a point of a script.
func (w *worker) cutIn(from *position) {
	step := &from.script.steps[from.next]
	w.restore(from)
	w.look()
	c := cut{from: from, cutter: w.stage.strangers}
	sender := pick(w.generator, []chain.Address{w.stage.accounts[0], w.stage.accounts[0], w.stage.program})
	if w.percent(50) {
		sender = pick(w.generator, from.script.others)
		c.cutter = []chain.Address{sender}
	}
	if !step.sends || sender == step.tx.From {
		return
	}
	makeUp := func(like *scriptStep) move {
		tx := w.transaction(sender)
		if like != nil && w.percent(35) {
			tx = w.imitate(&like.tx, sender, 50)
		}
		if sender == w.stage.program {
			return w.orders(tx)
		}
		return send(tx)
	}
	w.restore(&from.script.points[len(from.script.steps)])
	honest := ending{cutter: w.worth(c.cutter...), victim: w.worth(step.tx.From)}

	for end := w.tally.spent + 2*triesPerWalk; w.tally.spent < end && !w.stopping(); {
		w.restore(from)
		o := w.apply(makeUp(step), w.Chance)
		if !o.accepted {
			continue
		}
		c.ahead, c.behind = []move{o.move}, nil
		if !w.apply(move{kind: scripted}, nil).accepted {
			continue
		}
		between := w.save()
		first := w.finishCut(&c)
		if !first.clean || !first.victim.less(honest.victim) {
			continue
		}
		if honest.cutter.less(first.cutter) && w.judgeCut(c) {
			return
		}
		// The victim is hurt, so look for a message behind that turns this into a gain.
		w.restore(&between)
		w.look()
		for range triesPerWalk {
			if o := w.apply(makeUp(nil), w.Chance); o.accepted {
				c.behind = []move{o.move}
				if honest.cutter.less(w.finishCut(&c).cutter) && w.judgeCut(c) {
					return
				}
				w.restore(&between)
			}
		}
	}
}

// finishCut plays the rest of the script, and sees how it ends.
func (w *worker) finishCut(c *cut) ending {
	for w.following() && !w.stopping() {
		w.apply(move{kind: scripted}, nil)
	}
	return w.endingOf(c)
}

func (w *worker) endingOf(c *cut) ending {
	victim := w.script.steps[c.from.next].tx.From
	return ending{cutter: w.worth(c.cutter...), victim: w.worth(victim), clean: !w.void && !slices.ContainsFunc(w.stopped, func(s stop) bool {
		return w.script.players[s.player] == victim || slices.Contains(c.cutter, w.script.players[s.player])
	})}
}

// plans returns the attack and its two controls: coming second, and not at all.
func (c *cut) plans() (attack, second, none []move) {
	none = slices.Repeat([]move{{kind: scripted}}, len(c.from.script.steps)-c.from.next)
	return slices.Concat(c.ahead, none[:1], c.behind, none[1:]), slices.Concat(none[:1], c.ahead, c.behind, none[1:]), none
}

// judgeCut reports whether a cut is a finding, and if so concludes it.
func (w *worker) judgeCut(c cut) bool {
	if isOrder(c.ahead[0]) { // The story is plainer if an account can do it.
		account := w.stage.accounts[0]
		plain := cut{c.from, c.cutter, w.stage.fromAccount(c.ahead, account), w.stage.fromAccount(c.behind, account)}
		if plain.ahead != nil && w.judgeCut(plain) {
			return true
		}
	}
	attack, second, none := c.plans()
	end := func(plan []move) ending {
		w.play(c.from, plan)
		return w.endingOf(&c)
	}
	got, controls := end(attack), []ending{end(second), end(none)}
	gain, loss := got.cutter.minus(controls[0].cutter), controls[0].victim.minus(got.victim)
	gain, loss = least(gain, got.cutter.minus(controls[1].cutter)), least(loss, controls[1].victim.minus(got.victim))
	if !got.clean || gain.sign() <= 0 || loss.sign() <= 0 || !w.cutNeedsNoLuck(&c) {
		return false
	}

	sc := c.from.script
	victim := &sc.steps[c.from.next]
	story := w.literally(&sc.points[0], slices.Concat(c.from.plan(), attack))
	// The story ends once the money has moved.
	for len(story) > 0 && w.play(storyStart(sc), story[:len(story)-1]) && w.worth(c.cutter...) == got.cutter && w.worth(victim.tx.From) == got.victim {
		story = story[:len(story)-1]
	}
	first := c.ahead[0].messages()[0]
	behind := ""
	if c.behind != nil {
		behind = " and " + messageName(c.behind[0].messages()[0]) + " behind it"
	}
	w.conclude(topic{row: cuttingRow}, story, fmt.Sprintf("%s sends %s just ahead of %s's %s%s, and so gains %v while %s loses %v, compared with coming second or not at all.",
		w.name(first.From), messageName(first), w.name(victim.tx.From), messageName(victim.tx), behind, gain.size(), w.name(victim.tx.From), loss.size()),
		"let the sender state their terms in the message, such as the most that they will pay, and refuse it if those no longer hold.")
	return true
}

// cutNeedsNoLuck reports whether the cutter does at least as well as in both
// controls under every outcome of the draws. It gives two plans the same draws
// in the same order, and goes through the outcomes of each.
func (w *worker) cutNeedsNoLuck(c *cut) bool {
	attack, second, none := c.plans()
	worthUnder := func(plan, drawsOf []move) money {
		w.playWithDrawsOf(c.from, plan, drawsOf)
		return w.worth(c.cutter...)
	}
	for _, control := range [][]move{second, none} {
		if !w.eachOutcome(c.from, attack, func(pinned []move) bool { return !w.worth(c.cutter...).less(worthUnder(control, pinned)) }) ||
			!w.eachOutcome(c.from, control, func(pinned []move) bool {
				without := w.worth(c.cutter...)
				return !worthUnder(attack, pinned).less(without)
			}) {
			return false
		}
	}
	return true
}
