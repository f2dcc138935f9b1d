package simulate

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"sync/atomic"

	"github.com/gamechain-go/gamechain/chain"
)

// worker plays games one after another. It writes to nothing that another
// worker uses, but to claim a batch.
type worker struct {
	_       cacheLine
	run     *run
	start   *chain.Chain  // a fork of its own, since forking takes a lock
	current atomic.Uint64 // it will play no game below this one
	done    atomic.Uint64
	tally   *tally
	_       cacheLine
}

func newWorker(r *run) *worker { return &worker{run: r, start: r.Start.Fork()} }

func (w *worker) work(ctx context.Context) {
	r := w.run
	// Made here, the tally comes from this core's memory and lies apart from the others.
	w.tally = newTally(w.start, r.Players)
	returned := false
	defer func() {
		if !returned {
			r.fail(&Failure{r.Seed, w.current.Load(), interruption(recover()), string(debug.Stack())})
		}
		w.current.Store(none)
	}()
	if err := w.playAll(ctx); err != nil {
		r.fail(&Failure{Seed: r.Seed, Game: w.current.Load(), Err: err})
	}
	returned = true
}

func interruption(panicked any) error {
	switch value := panicked.(type) {
	case nil:
		return errors.New("the strategy called runtime.Goexit, as t.Fatal does")
	case error:
		return fmt.Errorf("the strategy panicked: %w", value)
	}
	return fmt.Errorf("the strategy panicked: %v", panicked)
}

func (w *worker) playAll(ctx context.Context) error {
	r := w.run
	for {
		end := r.claimed.Add(r.batch)
		for number := end - r.batch; number < end; number++ {
			if number >= r.limit.Load() || ctx.Err() != nil {
				return nil
			}
			w.current.Store(number)
			if err := w.play(ctx, number); err != nil {
				return err
			}
			w.done.Add(1)
		}
	}
}

func (w *worker) play(ctx context.Context, number uint64) error {
	chainSeed, high, low := seeds(w.run.Seed, number)
	c := w.start.Fork(chain.WithSeed(chainSeed))
	w.tally.begin(c)
	if w.run.Watch != nil {
		w.run.Watch(c)
	}
	g := &Game{Number: number, Chain: c, Rand: rand.New(rand.NewPCG(high, low)), ctx: ctx, measures: &w.tally.measures}
	outcome, err := w.run.Play(g)
	w.tally.measures.close(g)
	if err != nil {
		return err
	}
	return w.tally.end(c, outcome)
}

// seeds derives a game's seeds, so that near seeds and numbers give unrelated
// games. Published results depend on it, so it must never change.
func seeds(seed, number uint64) (forChain, high, low uint64) {
	var input [16]byte
	binary.BigEndian.PutUint64(input[:], seed)
	binary.BigEndian.PutUint64(input[8:], number)
	sum := sha256.Sum256(input[:])
	return binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:]), binary.BigEndian.Uint64(sum[16:])
}
