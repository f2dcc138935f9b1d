package inspect_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/inspect"
)

// BenchmarkList measures one request for a page of each list. The "first" is a new
// inspector's, which sorts every row and, for a search, puts it into words. One
// "again" finds the chain as the last did. The others follow a new player's
// enrolment, or a revert to before one.
func BenchmarkList(b *testing.B) {
	for _, rows := range []int{1000, 100_000} {
		s, address := newClub(b, rows)
		joined := 0
		for _, list := range []struct{ name, query string }{
			{"accounts", "of=accounts"}, {"storage", "of=storage&program=club&map=members"}, {"timers", "of=timers"}, {"receipts", "of=receipts"},
		} {
			for _, ask := range []struct{ name, query string }{{"page", "&offset=900"}, {"search", "&search=player999"}} {
				request := func(b *testing.B, page http.Handler) {
					if w := serve(page, http.MethodGet, "/api/list?"+list.query+ask.query, ""); w.Code != http.StatusOK || w.Body.Len() < 100 {
						b.Fatal(w.Body)
					}
				}
				name := fmt.Sprintf("%d/%s/%s", rows, list.name, ask.name)
				enrol := func() {
					joined++
					s.must(chain.Tx{From: s.chain.NewAccount(fmt.Sprint("newcomer", joined), chain.Ether(1)), To: address, Msg: Enrol{}})
				}
				if list.name != "receipts" { // a new inspector has none
					b.Run(name+"/first", func(b *testing.B) {
						for b.Loop() {
							request(b, inspect.New(s.chain.Fork()))
						}
					})
				}
				b.Run(name+"/again", func(b *testing.B) {
					request(b, s)
					for b.Loop() {
						request(b, s)
					}
				})
				b.Run(name+"/after a change", func(b *testing.B) {
					request(b, s)
					for b.Loop() {
						enrol()
						request(b, s)
					}
				})
				b.Run(name+"/after going back", func(b *testing.B) {
					for b.Loop() {
						b.StopTimer()
						before := s.chain.Snapshot()
						enrol()
						request(b, s)
						b.StartTimer()
						s.chain.Revert(before)
						request(b, s)
					}
				})
			}
		}
	}
}
