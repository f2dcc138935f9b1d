package audit

import (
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
	copied         bool // the cutter has repeated a secret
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
	for end := w.tally.spent + 2*triesPerWalk; w.tally.spent < end && !w.stopping(); {
		w.restore(from)
		m := w.moveBy(sender, w.transaction(sender))
		if w.percent(35) {
			m = w.moveBy(sender, w.imitate(&step.tx, sender, 50))
		}
		for c.ahead = nil; w.apply(m, w.Chance).accepted; {
			if c.ahead = append(c.ahead, w.last.move); len(c.ahead) == maxAhead || w.percent(60) {
				break
			}
			if m = w.moveBy(sender, w.transaction(sender)); len(c.cutter) > 1 && w.percent(50) {
				m = w.push()
			}
		}
		if c.ahead != nil && w.tryCut(c, sender) {
			return
		}
	}
}

// cutInFrom takes the strangers' moves that led to a position as a cut, if they
// all come just ahead of an honest transaction.
func (w *worker) cutInFrom(p *position) {
	point, ahead := splitPlan(p.trail.plan())
	sc := p.script
	if w.campaign.settled(cuttingRow) || point != p.next || !sc.steps[point].sends || len(ahead) > maxAhead || slices.ContainsFunc(ahead, isWait) {
		return
	}
	w.restore(p)
	if sender := ahead[0].messages()[0].From; !sender.IsZero() {
		w.tryCut(cut{from: &sc.points[point], cutter: w.stage.strangers, ahead: ahead}, sender)
	}
}

// maxAhead is how many transactions may come ahead of the honest one.
const maxAhead = 4

func (w *worker) moveBy(sender chain.Address, tx chain.Tx) move {
	if sender == w.stage.program {
		return w.orders(tx)
	}
	return send(tx)
}

// tryCut goes on from the position after the moves ahead, and reports whether it
// came to a finding. sender sends whatever comes behind.
func (w *worker) tryCut(c cut, sender chain.Address) bool {
	if !w.apply(move{kind: scripted}, nil).accepted {
		return false
	}
	between, victim := w.save(), &w.script.steps[c.from.next]
	// A victim who buys at a raised price may sell at it too, unless something comes behind.
	hurt := w.worth(victim.tx.From).less(victim.senderHas)
	first := w.finishCut(&c)
	if !first.clean || !hurt && !first.victim.less(w.script.playersEndWith[victim.player]) {
		return false
	}
	w.restore(&w.script.points[len(w.script.steps)])
	without := w.worth(c.cutter...)
	if without.less(first.cutter) && w.judgeCut(c) {
		return true
	}
	// The victim is hurt, so look for messages behind that turn this into a gain.
	w.restore(&between)
	w.look()
	var kept []move
	for range triesPerWalk {
		o := w.apply(w.moveBy(sender, w.transaction(sender)), w.Chance)
		if !o.accepted {
			continue
		}
		c.behind = append(slices.Clip(kept), o.move)
		after := w.save()
		now := w.finishCut(&c).cutter
		if without.less(now) && w.judgeCut(c) {
			return true
		}
		if first.cutter.less(now) && len(kept) < maxAhead {
			first.cutter, between, kept = now, after, c.behind
		}
		w.restore(&between)
	}
	return false
}
