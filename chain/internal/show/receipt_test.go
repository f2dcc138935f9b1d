package show_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
)

type Step struct{ N int }

// oneName gives every address the name "p".
type oneName struct{}

func (oneName) Name(chain.Address) string { return "p" }

func step(n int, err error, children ...chain.Receipt) chain.Receipt {
	return chain.Receipt{ID: chain.ID(n), Height: 7, Msg: Step{n}, Err: err, Children: children}
}

func wantLines(t *testing.T, want string, got []string) {
	t.Helper()
	if diff := cmp.Diff(strings.TrimPrefix(want, "\n"), strings.Join(got, "\n")); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestStoryAndTreeTellTheSameThings(t *testing.T) {
	r := step(1, nil, step(2, &chain.PanicError{Value: "boom", Stack: "f\n\tf.go:1"}), step(3, nil))
	r.Events, r.Reply = []any{"paid"}, true
	wantLines(t, `
p → p: Step{N: 1}
  event "paid"
  reply true
  then p → p: Step{N: 2}
    fails: chain: handler panicked: boom
      f
          f.go:1
  then p → p: Step{N: 3}`, show.Style{}.Receipt(oneName{}, "", r))
	wantLines(t, `
#1 first (0 gas)
├─ event "paid"
├─ reply true
├─ #2 p → p: Step{N: 2} (0 gas)
│  └─ error chain: handler panicked: boom
│       f
│           f.go:1
└─ #3 p → p: Step{N: 3} (0 gas)`, show.Style{Tree: true}.Receipt(oneName{}, "first", r))
}

func TestCuttingKeepsEachFailure(t *testing.T) {
	var timers []chain.Receipt
	for n := range 5_000 {
		timers = append(timers, step(n, nil))
	}
	timers[1_000].Children = []chain.Receipt{step(1, nil, step(2, errors.New("deep")))}
	for n := 2_000; n < 4_000; n++ {
		timers[n].Err = errors.New("late")
	}
	timers[4_998].Err = errors.New("last")
	wantLines(t, `
wait
  at block 7, p → p: Step{N: 0}
  … 1,001 messages left out
  then p → p: Step{N: 2}
    fails: deep
  … 999 messages left out
  at block 7, p → p: Step{N: 2000}
    fails: late
  … 2,997 messages left out, with 1,999 failures like those shown
  at block 7, p → p: Step{N: 4998}
    fails: last
  … 1 message left out`, show.Style{MaxLines: 2}.Timers(oneName{}, "wait", timers))
}

func TestCuttingKeepsAnErrorThatFollowsManyEvents(t *testing.T) {
	r := step(1, nil, step(2, errors.New("no")))
	r.Events = make([]any, 100)
	wantLines(t, `
#1 p → p: Step{N: 1} (0 gas)
├─ event nil
├─ … 99 events or replies left out
└─ #2 (from #1) p → p: Step{N: 2} (0 gas)
   └─ error no`, show.Style{Tree: true, MaxLines: 2}.Receipt(oneName{}, "", r))
}

func TestNoLimitCutsAFailureOut(t *testing.T) {
	r := step(60, nil)
	for n := 59; n > 0; n-- {
		r = step(n, nil, step(100+n, fmt.Errorf("error (%d)", n)), r)
	}
	for limit := range 200 {
		text := strings.Join(show.Style{MaxLines: limit}.Receipt(oneName{}, "", r), "\n")
		for n := 1; n < 60; n++ {
			if !strings.Contains(text, fmt.Sprintf("fails: error (%d)", n)) {
				t.Fatalf("with a limit of %d, error %d is missing from:\n%s", limit, n, text)
			}
		}
	}
}
