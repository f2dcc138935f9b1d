package inspect_test

import (
	"fmt"
	"net/http"
	"runtime"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
)

type advanced struct {
	Blocks   uint64 `json:",string"`
	Messages int
	Failures int
	Stopped  bool
}

func TestAdvanceCostsNothingForIdleBlocks(t *testing.T) {
	s := newSite(t)
	s.send("Fill", `{"Timers": 3}`)
	equal(t, advanced{}, post[advanced](s, "advance", `{"blocks": 0}`))
	equal(t, advanced{Blocks: 10, Messages: 1}, post[advanced](s, "advance", `{"blocks": 10}`))
	equal(t, advanced{Blocks: 50e9, Messages: 2}, post[advanced](s, "advance", `{"blocks": "50_000_000_000"}`))
	equal(t, 50e9+10, s.chain.Height())
}

func TestAdvanceStopsATimerThatRenewsItself(t *testing.T) {
	for _, every := range []uint64{1, 1000} {
		s := newSite(t)
		post[receipt](s, "send", fmt.Sprintf(`{"from": "alice", "to": "lab", "value": "500 ether", "message": "Tick", "args": {"Every": %d}}`, every))
		got := post[advanced](s, "advance", `{"blocks": 1000000000}`)
		// On a slow machine the limit on time comes first.
		if !got.Stopped || got.Messages < 1 || got.Messages > 10_000 || got.Blocks/every != uint64(got.Messages) || got.Blocks != s.chain.Height() {
			t.Errorf("with a timer every %d blocks: %+v, at height %d", every, got, s.chain.Height())
		}
	}
}

func TestAdvancePastTheEndOfTimeRunsNoTimer(t *testing.T) {
	s := newSite(t, chain.WithGenesisTime(time.Date(9999, 12, 31, 23, 59, 0, 0, time.UTC)))
	s.send("Fill", `{"Timers": 1}`)
	got := replyOf[refusal](t, serve(s, http.MethodPost, "/api/advance", `{"blocks": 20}`), http.StatusBadRequest)
	equal(t, "blocks: may be at most 19, since time ends with the year 9999", got.Error)
	equal(t, advanced{Blocks: 19, Messages: 1}, post[advanced](s, "advance", `{"blocks": 19}`))
}

func TestAdvanceDoesNotCopyTheTimersThatWait(t *testing.T) {
	allocated := func(waiting int) uint64 {
		s := newSite(t)
		post[receipt](s, "send", `{"from": "alice", "to": "lab", "value": "500 ether", "message": "Tick", "args": {"Every": 3}}`)
		equal(t, "", s.send("Later", fmt.Sprintf(`{"Timers": %d, "Delay": 1000}`, waiting)).Error)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		equal(t, advanced{Blocks: 150, Messages: 50}, post[advanced](s, "advance", `{"blocks": 150}`))
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if few, many := allocated(1), allocated(500); many > 2*few {
		t.Errorf("50 timers allocate %d bytes while 1 other waits, and %d while 500 do", few, many)
	}
}

func TestAdvanceCountsItsFailures(t *testing.T) {
	s := newSite(t)
	s.send("Later", `{"Timers": 300, "Failing": 2, "Delay": 5}`)
	equal(t, advanced{Blocks: 5, Messages: 300, Failures: 2}, post[advanced](s, "advance", `{"blocks": 5}`))
	equal(t, []string{"4", "3"}, s.ids("of=receipts&only=failures"))
}

func TestAdvanceUntilAHeight(t *testing.T) {
	s := newSite(t)
	s.send("Fill", `{"Timers": 3}`)
	s.chain.Advance(4)
	equal(t, advanced{Blocks: 7, Messages: 2}, post[advanced](s, "advance", `{"until": 11}`))
	equal(t, advanced{}, post[advanced](s, "advance", `{"until": 11}`))
	got := replyOf[refusal](t, serve(s, http.MethodPost, "/api/advance", `{"until": 10}`), http.StatusBadRequest)
	equal(t, "until: the chain is already at block 11", got.Error)
}
