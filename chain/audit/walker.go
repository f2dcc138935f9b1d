package audit

import (
	"reflect"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/leaf"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// triesPerWalk is about how many transactions one walk tries.
const triesPerWalk = 28

// walker makes short random walks from positions of a corpus, and collects those
// that show something new. The search for attacks uses one, and so does the
// search for a way to get locked money out.
type walker struct {
	*generator
	corpus *corpus
	goal   goal

	anchor   position // where the walk keeps going back to
	score    money    // the anchor's
	climbs   int      // how often the score has risen, which lengthens the walk
	found    []discovery
	claimed  map[uint64]*entry // the features of those
	features []feature         // of the last move
	written  []mark
}

// goal is what a walker is after.
type goal interface {
	// choose makes up the next move.
	choose() move
	// before is called ahead of each move.
	before()
	// score says how good the present position is.
	score() money
	// after looks at what came of a move. It returns the score if that was accepted.
	after(o *outcome) (score money)
}

func newWalker(g *generator, c *corpus, goal goal) *walker {
	return &walker{generator: g, corpus: c, goal: goal, claimed: map[uint64]*entry{}}
}

// begin starts a walk at a position.
func (k *walker) begin(from *position) {
	k.restore(from)
	k.look()
	k.anchor, k.found, k.climbs = *from, nil, 0
	k.score = k.goal.score()
	clear(k.claimed)
}

// settle makes the present position the anchor.
func (k *walker) settle() { k.anchor, k.score = k.save(), k.goal.score() }

// wander tries moves near the anchor until the walk has spent so much.
func (k *walker) wander(tries int) {
	followUps := 1
	for end := k.tally.spent + tries; k.tally.spent < end+min(k.climbs, 4)*tries/2 && !k.stopping(); k.tally.spent += int(bit(k.last.skipped)) {
		o := k.try(k.goal.choose())
		switch {
		case !o.accepted && !o.skipped && followUps > 0 && o.move.kind == sending && k.percent(15):
			followUps--
			k.followRefusal(o.move.tx, o.receipts[0].Err)
		case k.void, k.trail != k.anchor.trail && k.percent(15+25*int(bit(o.accepted))):
			k.restore(&k.anchor)
		}
		if o.accepted && o.action.Blocks == 0 && !o.action.Sends {
			k.tally.spent++ // Time has ended, and a wait runs nothing.
		}
	}
}

// try makes a move, and keeps the position if it is the best for some feature.
// If a feature is new, the position may become the anchor.
func (k *walker) try(m move) *outcome {
	k.goal.before()
	k.features, k.written, k.onWrite = k.features[:0], k.written[:0], k.noteWrite
	var o *outcome
	if m.kind == scripted {
		o = k.apply(m, nil)
	} else {
		o = k.apply(m, k.Chance)
	}
	k.onWrite = nil
	score := k.goal.after(o)
	if !o.accepted || k.void || k.trail.len() > k.next+maxPlan {
		return o
	}
	eachOutput(o.receipts[:min(len(o.receipts), maxElements)], k.see)
	k.noteMove(o, score)

	var best []feature
	anyNew, newState := false, false
	for _, f := range k.features {
		if mine := k.claimed[f.key]; mine != nil && !beats(score, k.trail.len(), mine) {
			continue
		}
		if wanted, isNew := k.corpus.wants(f, score, k.trail.len()); wanted {
			isNew = isNew && k.claimed[f.key] == nil
			best, anyNew, newState = append(best, f), anyNew || isNew, newState || isNew && f.family == ofState
		}
	}
	// A walk climbs, since a gain may take several steps of which none is new.
	if k.score.less(score) && k.percent(80) {
		k.climbs++
		k.settle()
	}
	if best != nil {
		e := &entry{k.save(), score}
		k.found = append(k.found, discovery{e, best})
		for _, f := range best {
			k.claimed[f.key] = e
		}
		if anyNew && k.percent(35) || newState && k.percent(60) {
			k.anchor, k.score = e.position, score
		}
	}
	return o
}

// followRefusal sends a refused transaction again with each figure that the
// refusal names, in each place where one could go. If that leads to a refusal of
// another sort, it follows that one too.
func (k *walker) followRefusal(tx chain.Tx, refusal error) {
	const maxRefusals, maxTries = 4, 16
	for range maxRefusals {
		var named dictionary
		named.addFigures(refusal.Error())
		named.addWords(refusal.Error(), tx.Msg)
		k.seen.merge(&named)
		variants := named.variantsOf(tx)
		k.Shuffle(len(variants), func(i, j int) { variants[i], variants[j] = variants[j], variants[i] })
		sort := sortOf(refusal)
		for _, variant := range variants[:min(len(variants), maxTries)] {
			o := k.try(send(variant))
			if o.accepted {
				return
			}
			if err := o.receipts[0].Err; sortOf(err) != sort && !strings.HasPrefix(err.Error(), "chain: ") {
				tx, refusal = variant, err
				break
			}
		}
		if sortOf(refusal) == sort {
			return
		}
	}
}

// sortOf returns the text of a refusal without its figures.
func sortOf(refusal error) string { return figure.ReplaceAllString(refusal.Error(), "") }

func (d *dictionary) merge(other *dictionary) {
	for _, n := range other.numbers.list {
		d.numbers.add(n)
	}
	for _, a := range other.amounts.list {
		d.amounts.add(a)
	}
	for _, text := range other.texts.list {
		d.texts.add(text)
	}
}

// variantsOf returns copies of a transaction, each with one of the dictionary's
// values in place of its value or of one leaf. A refusal may name a bound that
// must be passed, so numbers also come one higher and one lower.
func (d *dictionary) variantsOf(tx chain.Tx) (variants []chain.Tx) {
	var amounts []chain.Amount
	for _, a := range d.amounts.list {
		if a != tx.Value {
			amounts = append(amounts, a, moneyOf(a).plus(moneyOf(chain.Wei(1))).size())
		}
	}
	for _, a := range amounts {
		if a.Cmp(chain.Wei(1<<16)) > 0 || !tx.Value.IsZero() {
			variants = append(variants, chain.Tx{From: tx.From, To: tx.To, Msg: tx.Msg, Value: a})
		}
	}
	at := -1
	leaf.Each(reflect.ValueOf(tx.Msg), plain.MaxBytes, func(old leaf.Leaf) {
		if at++; at >= maxElements {
			return
		}
		with := func(edit func(leaf.Leaf)) {
			variants = append(variants, chain.Tx{From: tx.From, To: tx.To, Msg: editLeaf(tx.Msg, at, edit), Value: tx.Value})
		}
		switch old.Kind {
		case plain.Int, plain.Uint:
			for _, n := range d.numbers.list {
				for step := uint64(0); step < 3 && n != old.Number(); step++ {
					with(func(l leaf.Leaf) { l.SetNumber(n + step - 1) })
				}
			}
		case plain.Amount:
			for _, a := range amounts {
				with(func(l leaf.Leaf) { leaf.Set(l, a) })
			}
		case plain.String, plain.Bytes:
			for _, text := range d.texts.list {
				with(func(l leaf.Leaf) { l.SetText(text) })
			}
		case plain.Address:
			for _, a := range d.addresses.list {
				with(func(l leaf.Leaf) { leaf.Set(l, a) })
			}
		}
	})
	return variants
}
