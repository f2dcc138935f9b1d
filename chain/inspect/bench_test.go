package inspect_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// BenchmarkList measures one request for a page of each list. A request "again"
// finds the chain as the last one did. One "after a change" follows a transaction,
// so the list is copied, sorted and put into words anew.
func BenchmarkList(b *testing.B) {
	for _, rows := range []int{1000, 100_000} {
		s, _ := newClub(b, rows)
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
				b.Run(name+"/again", func(b *testing.B) {
					request(b)
					for b.Loop() {
						request(b)
					}
				})
				b.Run(name+"/after a change", func(b *testing.B) {
					for b.Loop() {
						s.must(chain.Tx{From: s.alice, To: bob})
						request(b)
					}
				})
			}
		}
	}
}
