package inspect_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/inspect"
)

type (
	shape struct {
		Kind, Name string
		Length     int
		Fields     []shape
		Elem       *shape
	}
	form struct {
		Name              string
		Payable, SelfOnly bool
		Args              shape
	}
	forms struct{ Messages, Queries []form }
)

func TestFormsFollowTheMetadata(t *testing.T) {
	type Idle struct { // as from another package
		Who   []chain.Address
		Tag   [2]byte
		Maybe *[3]Suit
	}
	s := newSite(t)
	_, err := s.chain.Deploy(s.alice, chain.NewProgram("twins",
		chain.OnMessage(func(*chain.Context, chain.Reply) error { return nil }),
		chain.OnMessage(func(*chain.Context, idle) error { return nil }).SelfOnly(),
		chain.OnCall(func(_ *chain.Context, m Idle) (int, error) { return len(m.Who), nil }).Payable(),
		chain.OnQuery(func(*chain.View, string) (int, error) { return 0, nil }),
	), nil)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, forms{
		Messages: []form{
			{Name: "Idle", SelfOnly: true, Args: shape{Kind: "struct"}},
			{Name: "Idle#2", Payable: true, Args: shape{Kind: "struct", Fields: []shape{
				{Kind: "slice", Name: "Who", Elem: &shape{Kind: "address"}},
				{Kind: "bytes", Name: "Tag", Length: 2},
				{Kind: "pointer", Name: "Maybe", Elem: &shape{Kind: "array", Length: 3, Elem: &shape{Kind: "text"}}},
			}}},
		},
		Queries: []form{{Name: "string", Args: shape{Kind: "string"}}},
	}, get[forms](s, "forms?program=twins"))
	equal(t, "2", post[receipt](s, "send", `{"from": "bob", "to": "twins", "message": "Idle#2", "args": {"Who": ["lab", "bob"]}}`).Reply)
}

type idle = Idle

func TestSendRepliesWithTheReceiptWhateverTheOutcome(t *testing.T) {
	failed := receipt{ID: "3", From: "lab", To: "lab", Message: `Fail{Text: "no"}`, Error: "no"}
	for name, test := range map[string]struct {
		body string
		want receipt
	}{
		"transfer": {`{"from": "alice", "to": "bob", "value": "2 eth"}`, receipt{ID: "2", From: "alice", To: "bob", Value: "2 ether"}},
		"tree": {toLab("Fan", `{"Events": 2, "Messages": 1}`), receipt{
			ID: "2", From: "alice", To: "lab", Message: "Fan{Events: 2, Messages: 1}", Events: []string{"0", "1"}, Children: []receipt{failed},
		}},
		"control characters": {toLab("Fail", `{"Text": "a\u001b\u202e"}`), receipt{
			ID: "2", From: "alice", To: "lab", Message: `Fail{Text: "a\x1b\u202e"}`, Error: `a\x1b\u202e`,
		}},
		"empty error": {toLab("Fail", `{}`), receipt{ID: "2", From: "alice", To: "lab", Message: `Fail{Text: ""}`, Error: "an error with no text"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			equal(t, test.want, post[receipt](s, "send", test.body))
			equal(t, test.want, get[page[receipt]](s, "list?of=receipts").Items[0])
		})
	}
}

func TestRejectedTransactionIsNotKept(t *testing.T) {
	s := newSite(t)
	got := post[receipt](s, "send", `{"from": "bob", "to": "alice", "value": "2 ether"}`)
	if got.ID != "0" || !strings.Contains(got.Error, "insufficient funds") {
		t.Errorf("got %+v, want a rejection", got)
	}
	equal(t, []string{"deploy()"}, s.messages())
}

func TestReceiptGivesGasAndAPanicsStack(t *testing.T) {
	s := newSite(t)
	want, _ := s.chain.Simulate(chain.Tx{From: s.alice, To: s.lab, Msg: Crash{}})
	got := post[struct{ GasUsed, Fee, Stack string }](s, "send", toLab("Crash", "{}"))
	equal(t, []string{fmt.Sprint(want.GasUsed), want.Fee.String()}, []string{got.GasUsed, got.Fee})
	if !strings.Contains(got.Stack, "fixture_test.go") {
		t.Errorf("the stack %q does not show the handler", got.Stack)
	}
}

func TestLargeReceiptIsCutShort(t *testing.T) {
	s := newSite(t)
	r := s.send("Fan", `{"Events": 40, "Messages": 500}`)
	equal(t, []int{40, 59, 441}, []int{len(r.Events), len(r.Children), r.Omitted})
	r = s.send("Fail", `{"Text": "x`+strings.Repeat("é", 2000)+`"}`)
	equal(t, "x"+strings.Repeat("é", 1023)+" … 1,954 more bytes", r.Error)
}

func TestQueryGivesItsAnswerOrItsError(t *testing.T) {
	type answer struct{ Answer, Error string }
	s := newSite(t)
	s.send("Fill", `{"Slots": 4}`)
	equal(t, answer{Answer: "9"}, post[answer](s, "query", `{"program": "lab", "query": "int", "args": 3}`))
	equal(t, answer{Error: "not on the shelf"}, post[answer](s, "query", `{"program": "lab", "query": "int", "args": 4}`))
}

func TestAccountIsFoundByTheNameThatThePageShows(t *testing.T) {
	s := newSite(t)
	odd := s.chain.NewAccount("a\tb", chain.Amount{})
	shown := get[struct{ Accounts []struct{ Name string } }](s, "state").Accounts[0].Name
	equal(t, `a\tb`, shown)
	post[receipt](s, "send", `{"from": "alice", "value": 5, "to": `+strconv.Quote(shown)+`}`)
	equal(t, chain.Wei(5), s.chain.Balance(odd))
}

func TestListsArePaged(t *testing.T) {
	type item struct{ Name, Key, Value, Blocks string }
	s := newSite(t)
	s.send("Fill", `{"Slots": 120, "Timers": 60}`)
	for i := range 300 {
		s.chain.NewAccount(fmt.Sprintf("user%03d", i), chain.Wei(1))
	}
	s.chain.Mint(chain.Address{}, chain.Wei(1))
	s.chain.Advance(4)
	for query, want := range map[string]struct {
		Total, Length int
		First         item
	}{
		"of=storage&program=lab":            {120, 50, item{Name: "shelf", Key: "0", Value: "0"}},
		"of=storage&program=lab&offset=100": {120, 20, item{Name: "shelf", Key: "100", Value: "10000"}},
		"of=timers&offset=50":               {60, 10, item{Blocks: "56"}},
		"of=accounts":                       {304, 50, item{Name: "alice"}},
		"of=accounts&offset=302":            {304, 2, item{Name: "lab"}},
	} {
		p := get[page[item]](s, "list?"+query)
		equal(t, []any{query, want.Total, want.Length, want.First}, []any{query, p.Total, len(p.Items), p.Items[0]})
	}
	equal(t, page[item]{60, 60, []item{}}, get[page[item]](s, "list?of=timers&offset=18446744073709551615"))
	equal(t, 200, len(get[struct{ Accounts []item }](s, "state").Accounts))
}

func TestPageSeesWhatDoDid(t *testing.T) {
	type state struct{ Revision, Height string }
	s := newSite(t)
	before := get[state](s, "state")
	equal(t, 0, get[page[struct{}]](s, "list?of=storage&program=lab").Total)
	equal(t, before, get[state](s, "state"))
	s.Do(func(c *chain.Chain) {
		c.Advance(3)
		if _, err := c.Send(chain.Tx{From: s.alice, To: s.lab, Msg: Fill{Slots: 2}}); err != nil {
			t.Error(err)
		}
	})
	if after := get[state](s, "state"); after.Revision == before.Revision || after.Height != "3" {
		t.Errorf("the state went from %+v to %+v", before, after)
	}
	equal(t, 2, get[page[struct{}]](s, "list?of=storage&program=lab").Total)
}

func TestAuthorsPanicIsAnErrorReply(t *testing.T) {
	s := newSite(t)
	w := serve(s, http.MethodPost, "/api/send", toLab("Touchy", `"x"`))
	equal(t, refusal{Error: "panic: do not touch"}, replyOf[refusal](t, w, http.StatusInternalServerError))
	equal(t, "", s.send("Fill", "{}").Error)
}

func TestAnyPrefixWorks(t *testing.T) {
	in := inspect.New(chain.New())
	mux := http.NewServeMux()
	mux.Handle("/kept/api/", in)
	mux.Handle("/cut/", http.StripPrefix("/cut", in))
	mux.Handle("/cut/slash/", http.StripPrefix("/cut/slash/", in))
	mux.Handle("/", in)
	for _, prefix := range []string{"/", "/kept/api/", "/cut/", "/cut/slash/"} {
		for path, contentType := range map[string]string{"": "text/html", "web/main.js": "text/javascript", "api/state": "application/json"} {
			w := serve(mux, http.MethodGet, prefix+path, "")
			if got := w.Header().Get("Content-Type"); w.Code != http.StatusOK || !strings.HasPrefix(got, contentType) {
				t.Errorf("GET %s: %d %s, want %s", prefix+path, w.Code, got, contentType)
			}
		}
	}
	equal(t, "./cut/", serve(http.StripPrefix("/cut", in), http.MethodGet, "/cut", "").Header().Get("Location"))
}

func TestOnlyItsRoutesAreServed(t *testing.T) {
	s := newSite(t)
	for request, want := range map[string]int{
		"HEAD /":                    http.StatusOK,
		"GET /state":                http.StatusNotFound,
		"GET /api/mint":             http.StatusNotFound,
		"GET /web/inspector.go":     http.StatusNotFound,
		"GET /web/..":               http.StatusNotFound,
		"POST /":                    http.StatusMethodNotAllowed,
		"GET /api/advance?blocks=1": http.StatusMethodNotAllowed,
	} {
		method, path, _ := strings.Cut(request, " ")
		if got := serve(s, method, path, "").Code; got != want {
			t.Errorf("%s: %d, want %d", request, got, want)
		}
	}
}

func TestManyTabsAtOnce(t *testing.T) {
	const tabs, rounds = 8, 10
	s := newSite(t)
	var group sync.WaitGroup
	for range tabs {
		group.Go(func() {
			for range rounds {
				for _, request := range [][3]string{
					{"POST", "send", toLab("Fill", `{"Slots": 3, "Timers": 1}`)},
					{"POST", "snapshot"},
					{"POST", "advance", `{"blocks": 5}`},
					{"POST", "query", `{"program": "lab", "query": "GetLast"}`},
					{"GET", "state"},
					{"GET", "list?of=receipts"},
					{"GET", "list?of=timers"},
					{"GET", "list?of=storage&program=lab"},
				} {
					if w := serve(s, request[0], "/api/"+request[1], request[2]); w.Code != http.StatusOK {
						t.Errorf("%s: %d %s", request[1], w.Code, w.Body)
					}
				}
				s.Do(func(c *chain.Chain) { c.Advance(1) })
			}
		})
	}
	group.Wait()
	equal(t, tabs*rounds*6, s.chain.Height())
}
