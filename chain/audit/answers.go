package audit

import (
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// These say how many messages are made up in each block that is searched for an answer.
const (
	quickAnswers    = 12
	thoroughAnswers = 240
)

// openBlocks says in how many blocks honest players could have lessened a gain.
type openBlocks struct {
	attack []move // with the draws for the story; nil if there is no finding
	blocks uint64
	waited uint64 // all the blocks that the strangers wait
}

// openToAnswers counts the blocks in which an honest answer lessens a raid's gain.
// It may stop counting once there are more than most.
//
// The story takes the outcome of the draws that is open for the fewest blocks,
// whoever answers. Under the other outcomes only an answer from which an honest
// player gains counts: those who win a fair draw will claim their prize, but
// nobody watches over a bet that is not theirs.
func (w *worker) openToAnswers(from *position, outcomes [][]move, effort int, most uint64) (best openBlocks) {
	defer func(knows func(*secret) bool) { w.knows = knows }(w.knows)
	w.knows = func(*secret) bool { return true }
	var selfish uint64
	for _, attack := range outcomes {
		a := answerer{worker: w, from: from, attack: attack, effort: effort}
		if w.play(from, attack); w.gain().sign() > 0 && (best.attack == nil || best.blocks > 0) {
			if open := a.count(most); best.attack == nil || open.blocks < best.blocks {
				best = open
			}
		}
		if len(outcomes) > 1 {
			a.selfish, a.known = true, nil
			selfish = max(selfish, a.count(most).blocks)
		}
		if selfish > most || w.stopping() {
			return openBlocks{}
		}
	}
	if best.blocks = max(best.blocks, selfish); best.blocks == 0 && from.secretUnsent() {
		best.blocks = best.waited // A player with a secret may have answers that cannot be made up.
	}
	return best
}

// answerer looks for answers to one raid under one outcome of its draws.
type answerer struct {
	*worker
	from    *position
	attack  []move
	effort  int
	selfish bool // an answer counts only if some honest player gains by it

	gain    money        // with no answer
	players []money      // their worth then
	known   [][]chain.Tx // answers that have worked in some block
}

func (a *answerer) count(most uint64) openBlocks {
	a.play(a.from, a.attack)
	a.gain, a.players = a.worker.gain(), a.playersWorth()
	open := openBlocks{attack: a.attack}
	for i, m := range a.attack {
		if m.kind != waiting || i == 0 && a.scriptWaits(m.blocks) {
			continue
		}
		if open.waited += m.blocks; open.blocks <= most && len(a.from.script.players) > 0 {
			open.blocks += a.countInWait(i)
		}
	}
	return open
}

// scriptWaits reports whether the honest game itself waits so long at the raid's
// point. The end of such a wait is just another of its points.
func (a *answerer) scriptWaits(blocks uint64) bool {
	sc, next := a.from.script, a.from.next
	return a.from.following() && !sc.steps[next].sends && sc.heightAt(next)+blocks <= sc.steps[next].until
}

// countInWait counts the open blocks of one wait. It searches a sample of them,
// and bisects where an open one is followed by one that is not.
func (a *answerer) countInWait(i int) (open uint64) {
	blocks := a.attack[i].blocks
	if a.answerable(i, 0, a.effort) && a.answerable(i, blocks-1, a.effort) {
		return blocks
	}
	offsets := a.sampleBlocks(i)
	can := make([]bool, len(offsets))
	for n, offset := range offsets {
		can[n] = a.answerable(i, offset, a.effort)
	}
	for n, offset := range offsets { // An answer found in a later block may work in this one too.
		can[n] = can[n] || a.known != nil && a.answerable(i, offset, 0)
	}
	for n, low := range offsets {
		end := blocks
		if n+1 < len(offsets) {
			end = offsets[n+1]
		}
		change := end // the first block that is not like the one at low
		for high := end; n+1 < len(offsets) && can[n] != can[n+1] && low+1 < high; change = high {
			if middle := low + (high-low)/2; a.answerable(i, middle, quickAnswers) == can[n] {
				low = middle
			} else {
				high = middle
			}
		}
		if can[n] {
			open += change - offsets[n]
		} else {
			open += end - change
		}
	}
	return open
}

// sampleBlocks returns the offsets into a wait at which to look for answers: its
// ends, an even spread, and wherever the script, a timer or a stored number
// suggests that a phase of the game begins.
func (a *answerer) sampleBlocks(i int) []uint64 {
	const spread, most = 16, 56
	blocks := a.attack[i].blocks
	a.play(a.from, a.attack[:i])
	a.look()
	offsets := []uint64{0, 1, 2, blocks - 2, blocks - 1}
	for n := range uint64(spread) {
		offsets = append(offsets, n*(blocks/spread)+n*(blocks%spread)/spread)
	}
	var hints []uint64
	height := a.Chain.Height()
	for n, step := range a.script.steps {
		if !step.sends {
			hints = append(hints, step.until-height, step.until-a.script.heightAt(n))
		}
	}
	if next, ok := a.NextTimer(); ok {
		hints = append(hints, next)
	}
	for _, n := range slices.Concat(a.seen.numbers.list, a.script.public.numbers.list) {
		hints = append(hints, a.blocksTo(n)...)
	}
	for _, hint := range hints {
		if hint < blocks && len(offsets) < most && !slices.Contains(offsets, hint) {
			offsets = append(offsets, hint, hint+1)
		}
	}
	slices.Sort(offsets)
	return slices.DeleteFunc(slices.Compact(offsets), func(offset uint64) bool { return offset >= blocks })
}

// answerable reports whether an answer lessens the gain, so many blocks into the
// wait at i. It tries known answers, then the script's, and then makes some up.
func (a *answerer) answerable(i int, offset uint64, effort int) bool {
	m := a.attack[i]
	a.play(a.from, a.attack[:i])
	drawn := len(a.apply(move{kind: waiting, blocks: offset, draws: m.draws}, nil).move.draws)
	here := a.save()
	rest := slices.Concat([]move{{kind: waiting, blocks: m.blocks - offset, draws: m.draws[min(drawn, len(m.draws)):]}}, a.attack[i+1:])
	works := func(answer []chain.Tx) bool {
		accepted := false
		for _, tx := range answer {
			accepted = a.apply(send(tx), a.Chance).accepted || accepted
		}
		if !accepted {
			return false
		}
		a.playOn(rest)
		lessens := a.worker.gain().less(a.gain) && (!a.selfish || a.someoneGains())
		a.restore(&here)
		return lessens || a.stopping()
	}
	if slices.ContainsFunc(a.known, works) {
		return true
	}
	if effort == 0 {
		return false
	}
	a.look()
	candidates := a.scriptAnswers(effort)
	for n := 0; n < len(candidates)+effort; n++ {
		var answer []chain.Tx
		if n < len(candidates) {
			answer = candidates[n]
		} else {
			answer = a.madeUpAnswer()
		}
		if a.selfish && n >= len(candidates) {
			answer = answer[len(answer)-1:] // Two might be the exploit itself, in an honest player's hands.
		}
		if works(answer) {
			a.known = append(a.known, answer)
			return true
		}
	}
	return false
}

func (a *answerer) someoneGains() bool {
	for i, now := range a.playersWorth() {
		if a.players[i].less(now) {
			return true
		}
	}
	return false
}

// scriptAnswers returns the rest of the script at once, the rest of each player's
// part, and single steps. The steps that are still to come are first.
func (a *answerer) scriptAnswers(effort int) (answers [][]chain.Tx) {
	sc, next := a.script, a.from.next
	parts := make([][]chain.Tx, len(sc.players)+1)
	for n := range min(len(sc.steps), 2*effort) {
		i := (next + n) % len(sc.steps)
		if step := &sc.steps[i]; step.sends {
			tx := a.honestTx(step)
			if answers = append(answers, []chain.Tx{tx}); i >= next {
				parts[step.player], parts[len(sc.players)] = append(parts[step.player], tx), append(parts[len(sc.players)], tx)
			}
		}
	}
	return append(answers, slices.DeleteFunc(parts, func(part []chain.Tx) bool { return len(part) < 2 })...)
}

// madeUpAnswer returns a message from an honest player, or now and then two. Some
// do as the strangers did, for a little more.
func (a *answerer) madeUpAnswer() []chain.Tx {
	player := pick(a.generator, a.script.players)
	answer := []chain.Tx{a.transaction(player)}
	if m := pick(a.generator, a.attack); m.kind != waiting && a.percent(30) {
		tx := a.imitate(&m.messages()[0], player, 50)
		if more := pick(a.generator, []uint64{0, 0, 1, 10}); more > 0 && !tx.Value.IsZero() {
			tx.Value = tx.Value.Add(tx.Value.Div(more)).Add(chain.Wei(1))
		}
		// The first message may be what the second needs, such as a token's approval.
		answer = append(answer[:a.IntN(2)], tx)
	}
	return answer
}
