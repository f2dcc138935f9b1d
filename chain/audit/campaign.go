package audit

import (
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/space"
)

// campaign spends the budget in rounds. The jobs of a round run on all workers,
// and their results are then taken in order, so the report does not depend on
// who ran what.
type campaign struct {
	*stage
	options
	corpus *corpus
	docket docket
	errand []errand // the directed attacks that are still to be made
	random space.Chance

	verdicts       []verdict
	wantsEveryStep bool // an EveryStep check is unsettled
	total          tally
	judged         int // how much of the budget has gone into judging
	jobs           int
}

// errand is an attack that is made once, at one step of a script.
type errand struct {
	row    row
	script *script
	step   int
}

// dust is a gain so small that a longer story with a larger one is better.
var dust = moneyOf(chain.Gwei(1_000_000))

func newCampaign(s *stage, o options) *campaign {
	c := &campaign{stage: s, options: o, corpus: newCorpus(), random: space.NewChance(o.seed, -1)}
	for _, sc := range s.scripts {
		for i := range sc.steps {
			c.errand = append(c.errand, errand{growthRow, sc, i}, errand{blockedRow, sc, i})
			if sc.steps[i].sends {
				c.errand = append(c.errand, errand{stuffingRow, sc, i}, errand{copyingRow, sc, i})
			}
			if sc.mayHoldBack(i) {
				c.errand = append(c.errand, errand{holdingRow, sc, i})
			}
		}
	}
	// The later a player holds back, the plainer the story.
	slices.Reverse(c.errand)
	return c
}

// lastRounds is how many rounds of judging may follow the end of the budget.
const lastRounds = 6

func (c *campaign) run() error {
	pool := space.NewPool(c.ctx, c.workers, func() *worker { return newWorker(c) })
	var jobs []job
	for _, sc := range c.scripts {
		jobs = append(jobs, job{run: func(w *worker) { w.playHonestly(sc) }})
	}
	for extra := 0; len(jobs) > 0 && extra <= lastRounds; jobs = c.nextRound() {
		c.wantsEveryStep = c.everyStepUnsettled()
		results := make([]result, len(jobs))
		finished, crash := pool.Run(len(jobs), func(w *worker, i int) bool {
			w.do(jobs[i], c.jobs+i, &results[i])
			return true
		})
		for i := range finished {
			c.take(jobs[i], &results[i])
		}
		switch c.jobs += len(jobs); {
		case crash != nil:
			return fmt.Errorf("audit: a check, or the game's Worth, %w", crash)
		case c.ctx.Err() != nil:
			return c.ctx.Err()
		case c.progress != nil:
			c.progress(min(c.total.spent, c.budget), c.budget)
		}
		extra += int(bit(c.total.spent >= c.budget))
	}
	return nil
}

// playHonestly is the first job. The honest game alone may crash or break a check.
func (w *worker) playHonestly(sc *script) {
	w.walker.begin(&sc.points[0])
	w.suspectChecks(nil, space.State{})
	w.finishScript()
	w.result.found = w.walker.found
}

func (c *campaign) nextRound() (jobs []job) {
	left := c.budget - c.total.spent
	// Judging gets at most about half of the budget. Crashes and checks are quick and certain.
	mayJudge := 2*c.judged <= c.total.spent || left <= 0
	each := func(r row) int {
		switch {
		case r == crashRow || r == checkRow:
			return 1
		case !mayJudge:
			return 0
		case r == lockedRow:
			return 2
		}
		return 8
	}
	for _, s := range c.docket.take(each, c.wants) {
		jobs = append(jobs, job{run: func(w *worker) { w.judge(&s) }, judging: true, free: s.row == checkRow || s.row == crashRow})
	}
	busy := map[row]bool{}
	c.errand = slices.DeleteFunc(c.errand, func(e errand) bool {
		if c.settled(e.row) || busy[e.row] || !mayJudge {
			return c.settled(e.row)
		}
		busy[e.row], jobs = true, append(jobs, job{run: func(w *worker) { w.runErrand(e) }, judging: true})
		return true
	})

	walks := min(c.budget/(48*triesPerWalk)+1, 64, (left+2*triesPerWalk-1)/(2*triesPerWalk))
	for range max(walks, 0) {
		sc := c.scripts[c.random.IntN(len(c.scripts))]
		from := &sc.points[c.random.IntN(len(sc.points))]
		if n := c.random.IntN(100); n < 12 && from.following() && !c.settled(cuttingRow) {
			jobs = append(jobs, job{run: func(w *worker) { w.cutIn(from) }})
			continue
		} else if e := c.pick(); n >= min(6+4*len(sc.steps), 28) && e != nil {
			from = &e.position
		}
		jobs = append(jobs, job{run: func(w *worker) { w.hunt(from) }})
	}
	return jobs
}

// pick returns a position of the corpus, or nil. Most findings need strangers who
// act alone, and most positions have honest moves among theirs, so it picks again.
func (c *campaign) pick() *entry {
	e := c.corpus.pick(c.random)
	if e != nil && e.mixed && c.random.IntN(3) > 0 {
		return c.corpus.pick(c.random)
	}
	return e
}

func (w *worker) runErrand(e errand) {
	switch e.row {
	case growthRow:
		w.growCrowds(e.script, e.step)
	case holdingRow:
		w.holdBack(e.script, e.step)
	case copyingRow:
		w.copyFromSeat(e.script, e.step)
	case blockedRow:
		w.obstruct(e.script, e.step)
	case stuffingRow:
		w.sitOut(e.script, e.step)
	}
}

// judge shrinks a suspect and runs its controls. If it stands, there is a verdict.
func (w *worker) judge(s *suspect) {
	switch s.row {
	case crashRow:
		w.judgeCrash(s)
	case checkRow:
		w.judgeCheck(s)
	case profitRow:
		w.judgeGain(s)
	case copyingRow:
		w.judgeCopying(s)
	case lockedRow:
		w.judgeLocked(s)
	case blockedRow:
		w.judgeBlocked(s)
	}
}

func (c *campaign) take(j job, r *result) {
	if j.free && len(r.verdicts) > 0 {
		r.tally.spent = 0
	}
	c.total.spent += r.tally.spent
	c.total.counts.Add(&r.tally.counts)
	for _, typ := range r.tally.reached {
		if !slices.Contains(c.total.reached, typ) {
			c.total.reached = append(c.total.reached, typ)
		}
	}
	if j.judging {
		c.judged += r.tally.spent
	} else if r.tally.spent == 0 {
		c.total.spent++
	}
	for _, d := range r.found {
		c.corpus.add(d)
	}
	for _, s := range r.suspects {
		c.docket.add(s, 10*c.judged < c.total.spent)
	}
	for _, v := range r.verdicts {
		if old := c.verdictOn(v.topic); old == nil {
			c.verdicts = append(c.verdicts, v)
		} else if v.row == profitRow && c.betterProfit(v.gain) && (old.gain.less(dust) || len(v.Path) <= len(old.Path)+1) {
			*old = v
		}
	}
}

func (c *campaign) verdictOn(t topic) *verdict {
	for i := range c.verdicts {
		if c.verdicts[i].topic == t {
			return &c.verdicts[i]
		}
	}
	return nil
}

func (c *campaign) settled(r row) bool { return c.verdictOn(topic{row: r}) != nil }

// betterProfit reports whether a gain would make a better story than the Profit there is.
func (c *campaign) betterProfit(gain money) bool {
	old := c.verdictOn(topic{row: profitRow})
	return old == nil || old.gain.magnitude()+6 < gain.magnitude() && c.judged < c.budget/8 // at least 16 times as much
}

// wantsGain reports whether strangers' gain could still be a new finding.
func (c *campaign) wantsGain(gain money, t *trail) bool {
	if c.betterProfit(gain) {
		return true
	}
	plan := t.plan()
	_, attack := splitPlan(plan)
	return !c.settled(stuffingRow) && !c.toldAsProfit(routesOf(attack)) && slices.ContainsFunc(attack, func(m move) bool { return m.kind == waiting || m.kind == scripted })
}

// toldAsProfit reports whether an attack has all the types of message that the Profit has.
func (c *campaign) toldAsProfit(routes []uint64) bool {
	profit := c.verdictOn(topic{row: profitRow})
	return profit != nil && !slices.ContainsFunc(profit.routes, func(r uint64) bool { return !slices.Contains(routes, r) })
}

// wants reports whether a suspect is still worth judging.
func (c *campaign) wants(s *suspect) bool {
	if s.row == profitRow && c.settled(profitRow) {
		return c.betterProfit(s.size) || !c.settled(stuffingRow) && !c.toldAsProfit(routesOf(s.plan))
	}
	return c.verdictOn(s.topic) == nil
}
