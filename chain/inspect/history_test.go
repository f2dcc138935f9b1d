package inspect_test

import (
	"net/http"
	"strings"
	"testing"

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

func TestGoingBackCanKeepThePresent(t *testing.T) {
	type reverted struct{ Kept snapshot }
	s := newSite(t)
	post[snapshot](s, "snapshot", "")
	s.send("Fill", `{"Slots": 1}`)
	s.chain.Advance(2)
	present := s.chain.StateHash()
	equal(t, snapshot{"2", "2"}, post[reverted](s, "revert", `{"snapshot": 1, "keep": true}`).Kept)
	// Nothing has happened since, so snapshot 1 is the present and no other is taken.
	equal(t, snapshot{"1", "0"}, post[reverted](s, "revert", `{"snapshot": 2, "keep": true}`).Kept)
	equal(t, present, s.chain.StateHash())
	equal(t, []string{"Fill{Slots: 1, Timers: 0}", "deploy()"}, s.messages())

	for range 40 {
		s.chain.Advance(1)
		post[reverted](s, "revert", `{"snapshot": 1, "keep": true}`)
	}
	kept := get[struct{ Snapshots []snapshot }](s, "state").Snapshots
	equal(t, []any{33, "1", "11"}, []any{len(kept), kept[0].ID, kept[1].ID})
}

func TestFailuresOutliveTheLatest100000Receipts(t *testing.T) {
	s := newSite(t)
	s.send("Crash", `{}`)
	for range 100_010 {
		s.must(chain.Tx{From: s.alice, To: bob})
	}
	equal(t, 100_001, get[page[receipt]](s, "list?of=receipts").Total)
	equal(t, []string{"13", "2"}, s.ids("of=receipts&offset=99999"))
	equal(t, 11, get[struct{ Dropped int }](s, "state").Dropped)
}

func TestReceiptsAreLimitedInBytesToo(t *testing.T) {
	s := newSite(t, chain.WithGasSchedule(chain.GasSchedule{}))
	large := Fail{strings.Repeat("x", 1_000_000)}
	for range 340 {
		_, _ = s.chain.Send(chain.Tx{From: s.alice, To: s.lab, Msg: large})
	}
	// 268 fit in 256 MiB, and 67 older failures in 64 MiB.
	type state struct{ Dropped, DroppedFailures int }
	equal(t, state{6, 5}, get[state](s, "state"))
}
