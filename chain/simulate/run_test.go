package simulate_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
)

// exact runs a simulation, and drops the one figure that varies.
func exact(t *testing.T, s simulate.Simulation, opts simulate.Options) simulate.Result {
	t.Helper()
	result, err := simulate.Run(t.Context(), s, opts)
	if err != nil {
		t.Fatal(err)
	}
	result.Elapsed = 0
	return result
}

func playing(play func(*simulate.Game) (string, error)) simulate.Simulation {
	return simulate.Simulation{Start: chain.New(), Play: play}
}

func equal(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func TestResultIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	s := measuring()
	before := s.Start.StateHash()
	want := exact(t, s, simulate.Options{Games: 2001, Workers: 1})
	for _, workers := range []int{0, 2, 7, 4096} {
		equal(t, want, exact(t, s, simulate.Options{Games: 2001, Workers: workers}))
	}
	equal(t, before, s.Start.StateHash())
}

func TestGameDependsOnlyOnSeedAndNumber(t *testing.T) {
	s := playing(func(g *simulate.Game) (string, error) {
		return fmt.Sprint(g.Number, g.Chain.Settings().Seed, g.Rand.Uint64(), g.Rand.IntN(1000)), nil
	})
	// These may never change, since people publish seeds with their results.
	equal(t, map[string]uint64{"2 10121370589403482978 10110783565937204272 690": 1}, exact(t, s, simulate.Options{Seed: 1, First: 2, Games: 1}).Outcomes)

	chainSeeds, draws := map[string]bool{}, map[string]bool{}
	for seed := range uint64(10) {
		together := exact(t, s, simulate.Options{Seed: seed, Games: 10}).Outcomes
		s.Start = chain.New(chain.WithSeed(seed + 1))
		for number := range uint64(10) {
			for alone := range exact(t, s, simulate.Options{Seed: seed, First: number, Games: 1}).Outcomes {
				equal(t, uint64(1), together[alone])
				fields := strings.Fields(alone)
				chainSeeds[fields[1]], draws[fields[2]] = true, true
			}
		}
	}
	equal(t, []int{100, 100}, []int{len(chainSeeds), len(draws)})
}

func TestLowestFailureIsNamedForAnyNumberOfWorkers(t *testing.T) {
	errBad := errors.New("bad\x1bmove")
	for name, tc := range map[string]struct {
		fail        func() (string, error)
		text        string
		wraps, deep bool
	}{
		"error":            {func() (string, error) { return "", errBad }, `bad\x1bmove`, true, false},
		"panic":            {func() (string, error) { panic("oops") }, "panicked: oops", false, true},
		"panic with error": {func() (string, error) { panic(errBad) }, "panicked: bad", true, true},
		"panic with nil":   {func() (string, error) { panic(nil) }, "panicked", false, true},
		"Goexit":           {func() (string, error) { runtime.Goexit(); return "", nil }, "runtime.Goexit", false, true},
		"bad outcome":      {func() (string, error) { return "\xff", nil }, "not valid UTF-8", false, false},
	} {
		t.Run(name, func(t *testing.T) {
			for _, workers := range []int{1, 2, 16} {
				synctest.Test(t, func(t *testing.T) {
					s := playing(func(g *simulate.Game) (string, error) {
						if g.Number == 130 { // the later ones fail sooner
							time.Sleep(time.Minute)
						}
						if g.Number >= 130 {
							return tc.fail()
						}
						return "fine", nil
					})
					_, err := simulate.Run(t.Context(), s, simulate.Options{Seed: 9, First: 100, Games: 1 << 40, Workers: workers})
					wantError(t, err, "game 130 of seed 9: ")
					wantError(t, err, tc.text)
					failure, _ := errors.AsType[*simulate.Failure](err)
					equal(t, []any{uint64(130), tc.wraps, tc.deep},
						[]any{failure.Game, errors.Is(err, errBad), strings.Contains(err.Error(), "run_test.go")})
				})
			}
		})
	}
}

func TestFailureDoesNotWaitForALaterGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := playing(func(g *simulate.Game) (string, error) {
			if g.Number == 0 {
				time.Sleep(time.Second)
				return "", errors.New("first")
			}
			<-g.Context().Done()
			return "", g.Context().Err()
		})
		_, err := simulate.Run(t.Context(), s, simulate.Options{Games: 4, Workers: 4})
		wantError(t, err, "game 0 of seed 0: first")
	})
}

// The clock in these tests is synctest's, so they are exact and take no time.
func TestCancellationIsPrompt(t *testing.T) {
	for name, tc := range map[string]struct {
		play func(*simulate.Game)
		most time.Duration
	}{
		"quick games":            {func(*simulate.Game) { time.Sleep(time.Millisecond) }, time.Millisecond},
		"a game that listens":    {func(g *simulate.Game) { <-g.Context().Done() }, 0},
		"a game that never does": {func(*simulate.Game) { time.Sleep(time.Hour) }, 250 * time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), time.Second)
				defer cancel()
				began := time.Now()
				s := playing(func(g *simulate.Game) (string, error) { tc.play(g); return "", g.Context().Err() })
				_, err := simulate.Run(ctx, s, simulate.Options{Games: 1 << 40, Workers: 2})
				if late := time.Since(began) - time.Second; !errors.Is(err, context.DeadlineExceeded) || late > tc.most {
					t.Errorf("got %v after %v, want the context's error within %v", err, late, tc.most)
				}
				time.Sleep(time.Hour)
			})
		})
	}
}

func TestCancelledContextPlaysNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := simulate.Run(ctx, guessing(), simulate.Options{Games: 10})
	wantError(t, err, "stopped after 0 of 10 games: context canceled")
}

func TestProgressAndSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := playing(func(*simulate.Game) (string, error) { time.Sleep(70 * time.Millisecond); return "", nil })
		var told []uint64
		result, err := simulate.Run(t.Context(), s, simulate.Options{Games: 10, Workers: 2, Progress: func(done uint64) { told = append(told, done) }})
		equal(t, []any{nil, []uint64{2, 4, 8, 10}, 350 * time.Millisecond}, []any{err, told, result.Elapsed})
		if want := "28.6 games per second"; !strings.Contains(result.String(), want) {
			t.Errorf("want %q in\n%v", want, result)
		}
	})
}

func TestWatchSeesEachGameOnce(t *testing.T) {
	var lock sync.Mutex
	var seeds []uint64
	exact(t, guessing(), simulate.Options{Games: 100, Watch: func(c *chain.Chain) {
		c.Observe(func(chain.Op) {
			lock.Lock()
			defer lock.Unlock()
			seeds = append(seeds, c.Settings().Seed)
		})
	}})
	slices.Sort(seeds)
	equal(t, []int{100, 100}, []int{len(seeds), len(slices.Compact(seeds))})
}

func TestBadRequestsAreRefused(t *testing.T) {
	good := guessing()
	for _, tc := range []struct {
		s    simulate.Simulation
		opts simulate.Options
		want string
	}{
		{simulate.Simulation{Play: good.Play}, simulate.Options{Games: 1}, "no Start"},
		{simulate.Simulation{Start: good.Start}, simulate.Options{Games: 1}, "no Play"},
		{good, simulate.Options{}, "at least 1 game"},
		{good, simulate.Options{Games: 1<<64 - 1}, "below 2^53"},
		{good, simulate.Options{First: 1 << 53, Games: 1}, "below 2^53"},
		{good, simulate.Options{Games: 1, Workers: -1}, "Workers is -1"},
		{good, simulate.Options{Games: 1, Workers: 4097}, "Workers is 4097"},
	} {
		_, err := simulate.Run(t.Context(), tc.s, tc.opts)
		wantError(t, err, tc.want)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in\n%s", part, text)
		}
	}
}
