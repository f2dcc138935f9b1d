package explore

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gamechain-go/gamechain/chain"
)

// search is what Exhaust and Fuzz share. Each splits its work into numbered
// jobs, runs a batch of them on all workers, and then takes their results one
// by one in order. So the report does not depend on who did what.
type search struct {
	ctx context.Context
	options
	start   *chain.Chain // with free gas
	origin  chain.Snapshot
	actions Actions

	checks           []Check // the model's, then the built-in one
	ofStates, ofStep []int   // their indexes, by what they look at
	needsBefore      bool    // there is an EveryStep check

	judges []*judge
	// settledAt holds for each check the lowest job known to settle it.
	// Later jobs need not make that check.
	settledAt []atomic.Int64

	outcomes []outcome // by check
	tallies  tallies
}

// outcome is the first finding that settles a check, or else the last.
type outcome struct {
	finding finding
	path    []move
	again   string // how to run it again
}

func newSearch(ctx context.Context, m Model, defaultDepth int, opts []Option) (*search, error) {
	o, err := readOptions(defaultDepth, opts)
	if err == nil {
		err = m.validate()
	}
	if err != nil {
		return nil, err
	}
	s := &search{ctx: ctx, options: o, start: withFreeGas(m.Start), actions: m.Actions}
	s.origin, s.checks = s.start.Snapshot(), append(slices.Clone(m.Checks), nothingFailsUnseen)
	s.outcomes, s.settledAt = make([]outcome, len(s.checks)), make([]atomic.Int64, len(s.checks))
	for i, c := range s.checks {
		s.settledAt[i].Store(math.MaxInt64)
		if s.needsBefore = s.needsBefore || c.kind == everyStep; c.kind == everyStep || c.kind == builtIn {
			s.ofStep = append(s.ofStep, i)
		} else {
			s.ofStates = append(s.ofStates, i)
		}
	}
	return s, nil
}

// job is the part of a job's result that both searches have.
type job struct {
	done    bool
	found   []found
	tallies tallies
	crash   *crash
}

// found is a finding, with the moves from the job's start that led to it.
type found struct {
	check   int
	finding finding
	moves   []move
}

// crash is a panic or a Goexit in the model.
type crash struct {
	check int // or actionsFunction
	cause error
	stack []byte
}

func (j *job) reset() { *j = job{found: j.found[:0], tallies: j.tallies[:0]} }

// wants reports whether job number n should make a check.
func (s *search) wants(check, n int, j *job) bool {
	return s.settledAt[check].Load() >= int64(n) && !slices.ContainsFunc(j.found, func(f found) bool { return f.check == check && f.finding.settles() })
}

// note records a finding of job number n.
func (s *search) note(n int, j *job, f found) {
	j.found = append(j.found, f)
	for at := &s.settledAt[f.check]; f.finding.settles(); {
		if old := at.Load(); old <= int64(n) || at.CompareAndSwap(old, int64(n)) {
			return
		}
	}
}

// trust ends a batch. It forgets the findings of jobs that were not taken.
func (s *search) trust() {
	for i := range s.settledAt {
		at := int64(math.MaxInt64)
		if s.outcomes[i].finding.settles() {
			at = -1
		}
		s.settledAt[i].Store(at)
	}
}

// stale reports whether a job must be run again: it did not finish, or it
// crashed in a check that an earlier job has since settled.
func (s *search) stale(j *job) bool {
	if j.crash != nil {
		return j.crash.check != actionsFunction && s.outcomes[j.crash.check].finding.settles()
	}
	return !j.done
}

// jobsPerTurn is how many neighbouring jobs a worker takes at once.
const jobsPerTurn = 8

// runBatch calls work for the jobs 0 to n-1, on all workers. A worker stops at
// a crash, or when work returns false. The first worker is the caller's goroutine.
func (s *search) runBatch(n int, result func(i int) *job, work func(j *judge, i int) bool) {
	workers := min(s.workers, (n+jobsPerTurn-1)/jobsPerTurn)
	for len(s.judges) < workers {
		s.judges = append(s.judges, newJudge(s))
	}
	var next atomic.Int64
	var group sync.WaitGroup
	defer group.Wait()
	serve := func(w int) {
		judge, i, returned := s.judges[w], 0, false
		defer func() {
			if !returned {
				result(i).crash = crashOf(judge.running, recover())
				s.judges[w] = newJudge(s)
			}
		}()
		for going := true; going; {
			end := int(next.Add(jobsPerTurn))
			for i = end - jobsPerTurn; i < end && going; i++ {
				going = i < n && work(judge, i)
			}
		}
		returned = true
	}
	for w := 1; w < workers; w++ {
		group.Go(func() { serve(w) })
	}
	serve(0)
}

func crashOf(check int, panicked any) *crash {
	c := &crash{check: check, stack: debug.Stack()}
	switch value := panicked.(type) {
	case nil:
		c.cause = errGoexit
	case error:
		c.cause = fmt.Errorf("panicked: %w", value)
	default:
		c.cause = fmt.Errorf("panicked: %v", value)
	}
	return c
}

var errGoexit = errors.New("ended its goroutine, as t.Fatal does")

// drive calls take until it returns false. take deals with the results of the
// last batch, and runs another. It runs on a goroutine of its own, and on a
// fresh one if the model ends that.
func drive(take func() bool) {
	for finished := false; !finished; {
		ended := make(chan struct{})
		go func() {
			defer close(ended)
			for !finished {
				finished = !take()
			}
		}()
		<-ended
	}
}

// crashError describes a crash in the state at the end of a path.
func (s *search) crashError(c *crash, path []move) error {
	who := "the model's Actions, or an action,"
	if c.check != actionsFunction {
		who = fmt.Sprintf("the check %q", s.checks[c.check].name)
	}
	where := "at the start\n"
	if len(path) > 0 {
		where = "after these steps:\n" + story(s.narrate(path))
	}
	return fmt.Errorf("explore: %s %w, %s%s", who, c.cause, where, c.stack)
}
