package audit

import (
	"sync"

	"github.com/gamechain-go/gamechain/chain/internal/space"
)

// worker runs a campaign's jobs on one goroutine. A job depends only on its
// number and on what the campaign knew when the round began.
type worker struct {
	*generator
	campaign *campaign
	walker   *walker
	aside    *space.Runner  // shows an EveryStep check the state before a step
	dice     space.Odometer // of the last enumeration
	result   *result
}

// job is a walk, or the judging of a suspect.
type job struct {
	run     func(w *worker)
	judging bool
	free    bool // it shrinks a story that is certain, which the budget does not pay for
}

// result is what came of a job.
type result struct {
	tally    tally
	found    []discovery
	suspects []suspect
	verdicts []verdict
	doubts   []doubt
	waysOut  lessons
	defences lessons
}

func newWorker(c *campaign) *worker {
	w := &worker{generator: &generator{world: newWorld(c.stage)}, campaign: c, aside: space.NewRunner(c.ctx, c.base)}
	w.walker = newWalker(w.generator, c.corpus, &hunter{worker: w})
	return w
}

func (w *worker) do(j job, number int, into *result) {
	*into = result{}
	w.result, w.tally, w.Chance = into, tally{}, space.NewChance(w.campaign.seed, number)
	w.knows, w.gasLimit, w.collecting = w.isKnown, 0, false
	w.examples, w.records = w.campaign.total.reached, w.records[:0]
	w.seen.clear()
	w.own.clear()
	j.run(w)
	into.tally = w.tally
}

// isKnown reports whether strangers can know a secret now.
func (w *worker) isKnown(s *secret) bool { return w.sent(s) || w.waits(s) }

// wasSent is isKnown for strangers who act alone, and so copy nothing that waits.
func (w *worker) wasSent(s *secret) bool { return w.sent(s) }

// lazy is a value that the first worker to need it works out. It must not depend
// on which one that is.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(work func() T) T {
	l.once.Do(func() { l.value = work() })
	return l.value
}
