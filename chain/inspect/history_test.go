package inspect_test

import (
	"fmt"
	"net/http"
	"runtime"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
)

func TestGoingBackRestoresTheReceiptsToo(t *testing.T) {
	s := newSite(t)
	first, firstHash := post[snapshot](s, "snapshot", ""), s.chain.StateHash()
	s.send("Fill", `{"Slots": 1}`)
	s.chain.Advance(2)
	second, secondHash := post[snapshot](s, "snapshot", ""), s.chain.StateHash()
	equal(t, []snapshot{{"1", "0"}, {"2", "2"}}, []snapshot{first, second})

	for range 2 {
		s.send("Crash", `{}`)
		post[snapshot](s, "revert", `{"snapshot": 1}`)
		equal(t, firstHash, s.chain.StateHash())
		equal(t, []string{"deploy()"}, s.messages())

		s.send("Crash", `{}`)
		post[snapshot](s, "revert", `{"snapshot": 2}`)
		equal(t, secondHash, s.chain.StateHash())
		equal(t, []string{"Fill{Slots: 1, Timers: 0}", "deploy()"}, s.messages())
	}
}

func TestAuthorsOwnRevertLeavesNoReceiptOfAnotherPast(t *testing.T) {
	s := newSite(t)
	own := s.chain.Snapshot()
	s.send("Crash", `{}`)
	s.chain.Revert(own)
	equal(t, []string{"deploy()"}, s.messages())
	s.chain.Revert(chain.New().Snapshot())
	equal(t, nil, s.messages())
}

func TestLatest32SnapshotsAreKept(t *testing.T) {
	s := newSite(t)
	for range 33 {
		post[snapshot](s, "snapshot", "")
		s.chain.Advance(1)
	}
	kept := get[struct{ Snapshots []snapshot }](s, "state").Snapshots
	equal(t, []any{32, snapshot{"2", "1"}}, []any{len(kept), kept[0]})
	replyOf[refusal](t, serve(s, http.MethodPost, "/api/revert", `{"snapshot": 1}`), http.StatusBadRequest)
}

func TestLatest200ReceiptsAreKept(t *testing.T) {
	s := newSite(t)
	s.send("Fill", `{"Timers": 300}`)
	s.chain.Advance(1000)
	p := get[page[receipt]](s, "list?of=receipts&offset=199")
	equal(t, page[receipt]{200, 199, []receipt{{ID: "103", From: "lab", To: "lab", Message: "Idle{}"}}}, p)
}

type advanced struct {
	Blocks   uint64 `json:",string"`
	Messages int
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
