package audit

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// This file has the openings of a walk: runs of moves that chance alone would seldom make.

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
	defer func() { w.knows = w.isKnown }()
	w.knows = w.wasSent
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
	first := pick(w.generator, []int{0, min(w.next, len(sc.steps)-1), min(w.next, len(sc.steps)-1), w.IntN(len(sc.steps))})
	waits, height, quits := w.percent(60), sc.heightAt(first), pick(w.generator, []int{5, 35})
	for i := first; i < min(len(sc.steps), first+maxPlan/2) && !w.stopping(); i++ {
		switch step := &sc.steps[i]; {
		case step.sends && !mimics[step.player].IsZero():
			w.as(w.imitate(&step.tx, mimics[step.player], 15))
		case !step.sends && waits:
			w.walker.try(wait(step.until - height))
			height = step.until
		}
		if w.percent(quits) {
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

// sitOut has strangers take the script's next few steps in their players' place,
// wait out every deadline, and then claim what they can.
func (w *worker) sitOut(sc *script, step int) {
	k := w.walker
	k.begin(&sc.points[step])
	w.knows = w.wasSent
	for i := step; i < min(len(sc.steps), step+4) && sc.steps[i].sends; i++ {
		mimic := w.stage.accounts[sc.steps[i].player%strangerAccounts]
		if !k.try(send(w.imitate(&sc.steps[i].tx, mimic, 0))).accepted {
			break
		}
		seated := w.save()
		if k.try(wait(farAhead)); !k.void {
			k.settle()
			w.collecting = true
			k.wander(3 * triesPerWalk)
			w.collecting = false
		}
		w.restore(&seated)
	}
	w.result.found = k.found
}

// copyFromSeat has a stranger take the place of a step's sender, and then repeat
// each secret of one player: every player in turn, just before them and just after.
func (w *worker) copyFromSeat(sc *script, first int) {
	const maxPlayers = 4
	k, seat, mimic := w.walker, sc.steps[first].player, w.stage.accounts[0]
	k.begin(&sc.points[first])
	for n := 0; n < 2*min(len(sc.players), maxPlayers) && w.secretUnsent(); n++ {
		copied, ahead := (seat+n/2)%len(sc.players), n%2 == 0
		for i := first; i < min(len(sc.steps), first+maxPlan) && !w.stopping(); i++ {
			step := &sc.steps[i]
			copies := step.sends && step.tellsSecret && step.player == copied
			if copies && ahead || step.sends && !step.tellsSecret && step.player == seat {
				k.try(send(w.imitate(&step.tx, mimic, 0)))
			}
			if k.try(move{kind: scripted}); copies && !ahead {
				k.try(send(w.imitate(&step.tx, mimic, 0)))
			}
		}
		w.restore(&sc.points[first])
	}
	w.result.found = k.found
}

// obstruct has the strangers' program join at a point of a script, as cheaply as it
// can, and then refuse or burn whatever the rest of the honest game sends it.
func (w *worker) obstruct(sc *script, step int) {
	const tries, joins = 80, 6
	k, from := w.walker, &sc.points[step]
	k.begin(from)
	tried := map[uint64]bool{}
	for n := 0; n < tries && len(tried) < joins; n++ {
		w.restore(from)
		tx := w.transaction(w.stage.program)
		if next := &sc.steps[step]; n < 3 && next.sends {
			tx = w.imitate(&next.tx, w.stage.program, 0)
			tx.Value = least(moneyOf(tx.Value), moneyOf([]chain.Amount{chain.Wei(1), tx.Value.Div(4).Mul(3), tx.Value}[n])).size()
		}
		sort := mix(hashType(tx.Msg), moneyOf(tx.Value).magnitude())
		if tried[sort] || !k.try(order(orders{calls: []chain.Tx{tx}})).accepted {
			continue
		}
		tried[sort] = true
		for _, reaction := range []reaction{refuse, burnGas} {
			w.restore(from)
			k.try(order(orders{calls: []chain.Tx{tx}, reaction: reaction}))
			w.finishScript()
		}
	}
	w.result.found = k.found
}
