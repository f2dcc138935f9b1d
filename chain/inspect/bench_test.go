package inspect_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// BenchmarkList measures one request for a page of each list. The "first" follows
// a revert, after which every row is put into words anew. One "again" finds the
// chain as the last did, and one "after a change" follows a new player's enrolment.
func BenchmarkList(b *testing.B) {
	for _, rows := range []int{1000, 100_000} {
		s, address := newClub(b, rows)
		joined := 0
		for _, list := range []struct{ name, query string }{
			{"accounts", "of=accounts"}, {"storage", "of=storage&program=club&map=members"}, {"timers", "of=timers"}, {"receipts", "of=receipts"},
		} {
			for _, ask := range []struct{ name, query string }{{"page", "&offset=900"}, {"search", "&search=player999"}} {
				request := func(b *testing.B) {
					if w := serve(s, http.MethodGet, "/api/list?"+list.query+ask.query, ""); w.Code != http.StatusOK || w.Body.Len() < 100 {
						b.Fatal(w.Body)
					}
				}
				name := fmt.Sprintf("%d/%s/%s", rows, list.name, ask.name)
				b.Run(name+"/first", func(b *testing.B) {
					for b.Loop() {
						s.chain.Revert(s.chain.Snapshot())
						request(b)
					}
				})
				b.Run(name+"/again", func(b *testing.B) {
					request(b)
					for b.Loop() {
						request(b)
					}
				})
				b.Run(name+"/after a change", func(b *testing.B) {
					for b.Loop() {
						joined++
						s.must(chain.Tx{From: s.chain.NewAccount(fmt.Sprint("newcomer", joined), chain.Ether(1)), To: address, Msg: Enrol{}})
						request(b)
					}
				})
			}
		}
	}
}
