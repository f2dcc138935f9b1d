package record_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
)

func versionOne(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var update = flag.Bool("update", false, "write testdata/current.jsonl again")

func TestEqualRunsGiveEqualBytes(t *testing.T) {
	if *update {
		if err := os.WriteFile("testdata/current.jsonl", []byte(everythingRecorded(t)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile("testdata/current.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), everythingRecorded(t)); diff != "" {
		t.Errorf("(-testdata/current.jsonl +recorded)\n%s", diff)
	}
}

func TestVersionOneKeepsReplaying(t *testing.T) { mustReplay(t, versionOne(t), jar) }

func TestReplayRebuildsTheChain(t *testing.T) {
	schedule := chain.DefaultGasSchedule()
	schedule.Event = 1 << 32
	for name, opts := range map[string][]chain.Option{
		"defaults": nil,
		"free gas": {chain.WithGasPrice(chain.Amount{}), chain.WithGasSchedule(chain.GasSchedule{})},
		"extremes": {chain.WithSeed(1<<64 - 1), chain.WithBlockTime(1<<63 - 1), chain.WithGasSchedule(schedule)},
	} {
		t.Run(name, func(t *testing.T) {
			var original *chain.Chain
			replayed := mustReplay(t, recordRun(t, func(c *chain.Chain) { original = c; everything(c) }, opts...), jar)
			describe := func(c *chain.Chain) []any { return []any{c.Settings(), c.Accounts(), c.Supply(), c.StateHash()} }
			if diff := cmp.Diff(describe(original), describe(replayed)); diff != "" {
				t.Errorf("(-original +replayed)\n%s", diff)
			}
		})
	}
}

func TestRecordingStartsOnAChainInUse(t *testing.T) {
	for name, change := range map[string]func(*chain.Chain){
		"account": func(c *chain.Chain) { c.NewAccount("carol", chain.Amount{}) },
		"mint":    func(c *chain.Chain) { c.Mint(chain.Address{1}, chain.Wei(1)) },
		"advance": func(c *chain.Chain) { c.Advance(1) },
		"a free transaction, which only uses up an ID": func(c *chain.Chain) { _, _ = c.Send(chain.Tx{}) },
		"a whole world": func(c *chain.Chain) { populate(t, c) },
	} {
		t.Run(name, func(t *testing.T) {
			c := chain.New(chain.WithGasPrice(chain.Amount{}))
			change(c)
			before := c.Snapshot()
			var file strings.Builder
			stop, err := record.Start(c, &file)
			must(t, err)
			c.Advance(3)
			c.Revert(before)
			everything(c)
			must(t, stop())
			sameChain(t, c, mustReplay(t, file.String(), allPrograms...))
			sameChain(t, c, mustLoad(t, file.String(), allPrograms...))
		})
	}
}

func TestWhatChangesNothingIsNotRecorded(t *testing.T) {
	plain := recordRun(t, func(c *chain.Chain) { newTable(c, jar) })
	busy := recordRun(t, func(c *chain.Chain) {
		table := newTable(c, jar)
		_, _ = c.Send(chain.Tx{From: table.alice, To: table.jar, Value: chain.Ether(1000)})
		_, _ = c.Simulate(chain.Tx{From: table.alice, To: table.jar, Msg: Roll{}})
		c.Fork().Advance(1)
		c.Advance(0)
	})
	if diff := cmp.Diff(plain, busy); diff != "" {
		t.Error(diff)
	}
}

func TestStopEndsTheRecordingOnce(t *testing.T) {
	var file strings.Builder
	c := chain.New()
	stop, err := record.Start(c, &file)
	err = errors.Join(err, stop())
	c.Advance(1)
	if err = errors.Join(err, stop()); err != nil {
		t.Fatal(err)
	}
	if height := mustReplay(t, file.String()).Height(); height != 0 {
		t.Errorf("replayed to height %d, want 0", height)
	}
}

// fullDisk takes so many writes.
type fullDisk struct {
	writes int
	err    error
}

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.writes--; d.writes < 0 {
		return len(p) - 1, d.err
	}
	return len(p), nil
}

func TestWriteErrorsSurface(t *testing.T) {
	errFull := errors.New("disk full")
	for written := range strings.Count(recordRun(t, everything), "\n") {
		for given, want := range map[error]error{errFull: errFull, nil: io.ErrShortWrite} {
			c, disk := chain.New(), &fullDisk{written, given}
			stop, err := record.Start(c, disk)
			if err == nil {
				everything(c)
				err = stop()
			}
			wantError(t, err, fmt.Sprintf("line %d:", written+1))
			if !errors.Is(err, want) || disk.writes != -1 {
				t.Errorf("after %d lines: got %v and %d more writes, want %v and none", written, err, -1-disk.writes, want)
			}
		}
	}
}

func TestRecorderWritesNoLineOverTheLimit(t *testing.T) {
	skipIfShort(t)
	type Wide []struct{ AFieldWithANameThatIsLongEnoughToPassTheLimitSoon bool }
	wide := jarWith(put, chain.OnMessage(func(*chain.Context, Wide) error { return nil }))
	text, err := tryRecord(t, func(c *chain.Chain) {
		table := newTable(c, wide)
		table.send(make(Wide, 300_000))
		table.send(Roll{})
	})
	wantError(t, err, "line 4:", "16 MiB")
	wantError(t, replay(text, wide), "cut off after line 3")
}

func TestLargeRunsMakeShortLines(t *testing.T) {
	type Nest struct{ Depth int }
	nesting := jarWith(put, chain.OnMessage(func(ctx *chain.Context, m Nest) error {
		if m.Depth == 0 {
			return nil
		}
		return ctx.Send(chain.Message{To: ctx.Self(), Msg: Nest{m.Depth - 1}})
	}))
	n := scaled(6000) // as nested JSON, that family would be deeper than Go reads
	text := recordRun(t, func(c *chain.Chain) {
		table := newTable(c, nesting)
		table.send(Nest{n})
		table.send(Later{Blocks: 1, Times: n})
		c.Advance(uint64(n))
	})
	if children, timers := strings.Count(text, `{"op":"child"`), strings.Count(text, `{"op":"timer"`); children != n || timers != n {
		t.Errorf("got lines for %d children and %d timers, want %d of each", children, timers, n)
	}
	mustReplay(t, text, nesting)
}

func TestStacksStayOut(t *testing.T) {
	leaky := jarWith(func(*chain.Context, Put) (int, error) { return 0, fmt.Errorf("failed in\n%s", debug.Stack()) })
	text := recordRun(t, func(c *chain.Chain) {
		table := newTable(c, leaky)
		table.send(Crash{})
		table.send(Put{})
	})
	if strings.Contains(text, ".go") {
		t.Errorf("the recording has a path:\n%s", text)
	}
}

func TestRevertsGoToAnySnapshot(t *testing.T) {
	var file strings.Builder
	c := chain.New()
	empty := c.Snapshot()
	stop, err := record.Start(c, &file)
	if err != nil {
		t.Fatal(err)
	}
	table := newTable(c, jar)
	first := c.Snapshot()
	c.Revert(first) // saved and restored by one line
	table.send(Put{"a"})
	second := c.Snapshot()
	for _, s := range []chain.Snapshot{first, second, empty, second, first, first} {
		c.Revert(s)
		c.Snapshot()
		table.send(Roll{})
	}
	if err := stop(); err != nil {
		t.Fatal(err)
	}
	mustReplay(t, file.String(), jar)
}

func TestRevertsOutsideTheKeptSnapshotsAreRefused(t *testing.T) {
	skipIfShort(t)
	take := func(c *chain.Chain, n int) (first chain.Snapshot) {
		first = c.Snapshot()
		for range n {
			c.Snapshot()
			c.Advance(1)
		}
		return first
	}
	for name, tc := range map[string]struct {
		run     func(*chain.Chain)
		refused bool
	}{
		"the oldest kept":  {func(c *chain.Chain) { c.Revert(take(c, 10_000)) }, false},
		"one too old":      {func(c *chain.Chain) { c.Revert(take(c, 10_001)) }, true},
		"of another chain": {func(c *chain.Chain) { c.Revert(c.Fork().Snapshot()) }, true},
		"old, but used since": {func(c *chain.Chain) {
			base := take(c, 6000)
			c.Revert(base)
			take(c, 6000)
			c.Revert(base)
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			text, err := tryRecord(t, tc.run)
			if !tc.refused {
				if err := errors.Join(err, replay(text)); err != nil {
					t.Fatal(err)
				}
				return
			}
			wantError(t, err, "another chain", "10000 most recently")
			wantError(t, replay(text), "cut off")
			// Replay has let the snapshot go too.
			wantError(t, replay(text+`{"op":"revert","snapshot":1}`), "snapshot 1 was not saved, or is not among")
		})
	}
}
