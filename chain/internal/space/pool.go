package space

import (
	"context"
	"sync"
	"sync/atomic"
)

// Pool runs batches of numbered jobs on several goroutines. Each job writes its
// result to a place of its own, and the caller then takes the results in order.
// A report made that way does not depend on the number of workers.
//
// W is what one worker keeps from job to job, such as a [Runner]. A worker takes
// the jobs of a batch in rising order.
type Pool[W any] struct {
	// Grain is the least number of jobs for which another goroutine is started.
	// Raise it from 1 if a job takes only microseconds.
	Grain int

	ctx       context.Context
	size      int
	newWorker func() W
	workers   []W

	// These describe the batch that is running, or the last one.
	next     atomic.Int64 // the first job that no worker has taken
	finished atomic.Int64 // the first job that is known not to finish
	mutex    sync.Mutex   // guards crash, and stores to finished
	crash    *Crash       // of that job
}

// NewPool returns a pool of at most so many workers. It calls newWorker as it
// needs them, and to replace one that crashed.
func NewPool[W any](ctx context.Context, workers int, newWorker func() W) *Pool[W] {
	return &Pool[W]{Grain: 1, ctx: ctx, size: workers, newWorker: newWorker}
}

// Run calls work for the jobs 0 to n-1, and returns how many at the front
// finished. The batch ends at the first job that crashes, returns false, or
// is overtaken by the end of the context. Later jobs may have run too, and the
// caller must ignore them. A crash is that of job number finished.
func (p *Pool[W]) Run(n int, work func(w W, job int) bool) (finished int, crash *Crash) {
	p.Loop(n, work, func(f int, c *Crash) int {
		finished, crash = f, c
		return 0
	})
	return finished, crash
}

// Loop is Run for one batch after another, and is quicker if they are small.
// After each batch it calls next with what Run would return. That gives the
// size of the next batch, or 0 to end the loop. It must not call users' functions
// outside a [Guard].
func (p *Pool[W]) Loop(n int, work func(w W, job int) bool, next func(finished int, crash *Crash) int) {
	// The goroutine that runs the loop is also the first worker. If a job ends
	// that goroutine, a new one takes over.
	for resume := false; n > 0; resume = true {
		bug := Guard(func() {
			for ; n > 0; resume = false {
				if !resume {
					p.runBatch(n, work)
				}
				n = next(int(p.finished.Load()), p.crash)
			}
		})
		if bug != nil && bug.Cause != errGoexit { //nolint:errorlint // A panic could wrap anything.
			panic(bug)
		}
	}
}

func (p *Pool[W]) runBatch(n int, work func(w W, job int) bool) {
	workers := min(p.size, (n+p.Grain-1)/p.Grain)
	for len(p.workers) < workers {
		p.workers = append(p.workers, p.newWorker())
	}
	p.next.Store(0)
	p.finished.Store(int64(n))
	p.crash = nil
	if workers == 1 {
		p.serve(0, n, work)
		return
	}
	// Neighbouring jobs tend to be alike, so a worker takes several at a time.
	turn := max(n/(8*workers), p.Grain)
	var group sync.WaitGroup
	defer group.Wait()
	for w := 1; w < workers; w++ {
		group.Go(func() { p.serve(w, turn, work) })
	}
	p.serve(0, turn, work)
}

// serve has one worker take jobs, so many at a time, until the batch ends.
func (p *Pool[W]) serve(w, turn int, work func(w W, job int) bool) {
	job, returned := 0, false
	defer func() {
		if !returned {
			p.endAt(job, newCrash(recover()))
			p.workers[w] = p.newWorker()
		}
	}()
	for !returned {
		end := int(p.next.Add(int64(turn)))
		for job = end - turn; job < end && !returned; job++ {
			if int64(job) >= p.finished.Load() {
				returned = true
			} else if p.ctx.Err() != nil || !work(p.workers[w], job) || p.ctx.Err() != nil {
				p.endAt(job, nil)
				returned = true
			}
		}
	}
}

// endAt notes that a job did not finish.
func (p *Pool[W]) endAt(job int, crash *Crash) {
	if p.ctx.Err() != nil {
		crash = nil // It may come from a wait that was cut short.
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if int64(job) < p.finished.Load() {
		p.finished.Store(int64(job))
		p.crash = crash
	}
}
