package inspect_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

type (
	// Build deploys a program and calls it, and then gives up if told to.
	Build struct{ GiveUp bool }
	// Spread sends so many messages, of which only the last fails.
	Spread struct{ Messages int }
	// Dive calls itself so many times, and lives with the failure of the last call.
	Dive struct{ Depth int }
)

var (
	hut = chain.NewProgram("hut", chain.OnOther(func(*chain.Context, any) error { return nil }).Payable())

	builder = chain.NewProgram("builder",
		chain.OnMessage(func(ctx *chain.Context, m Build) error {
			address, err := ctx.Deploy(hut, nil, chain.Amount{})
			if err == nil {
				_, err = chain.Invoke[any](ctx, chain.Message{To: address, Msg: Idle{}})
			}
			if m.GiveUp {
				return errors.New("gave up")
			}
			return err
		}),
		chain.OnMessage(func(ctx *chain.Context, m Spread) (err error) {
			for i := m.Messages - 1; i >= 0 && err == nil; i-- {
				err = ctx.Send(chain.Message{To: ctx.Self(), Msg: i})
			}
			return err
		}),
		chain.OnMessage(func(_ *chain.Context, left int) error {
			if left == 0 {
				return errors.New("the last one")
			}
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, m Dive) error {
			if m.Depth == 0 {
				return errors.New("the bottom")
			}
			_, _ = chain.Invoke[any](ctx, chain.Message{To: ctx.Self(), Msg: Dive{m.Depth - 1}})
			return nil
		}),
	)
)

type tree struct {
	ID, To, Message, Error, Kind, Ref, Parent string
	Undone, Other                             bool
	Failures, Omitted, OmittedEvents          int
	Children, Further                         []tree
}

func toBuilder(s site, message, args string) tree {
	return post[tree](s, "send", `{"from": "alice", "to": "builder", "message": "`+message+`", "args": `+args+`}`)
}

func TestCallsAndDeploymentsShowTheirKind(t *testing.T) {
	s := newSite(t)
	s.deploy(builder)
	toBuilder(s, "Build", `{"GiveUp": true}`)
	toBuilder(s, "Build", `{}`)
	// The undone deployment had the address that the second one got, but never its name.
	address := get[page[struct{ Address string }]](s, "list?of=accounts&search=hut").Items[0].Address
	var got []string
	for _, r := range get[page[tree]](s, "list?of=receipts").Items[:2] {
		for _, c := range r.Children {
			got = append(got, fmt.Sprintf("%s %s %s undone=%t other=%t", c.Kind, c.To, c.Message, c.Undone, c.Other))
		}
	}
	equal(t, []string{
		"deployed hut deploy() undone=false other=false",
		"invoked hut Idle{} undone=false other=true",
		"deployed " + address + " deploy() undone=true other=false",
		"invoked " + address + " Idle{} undone=true other=false",
	}, got)
}

func TestReadThatPanickedIsShown(t *testing.T) {
	s := newSite(t)
	oracle := s.deploy(chain.NewProgram("oracle", chain.OnQuery(func(*chain.View, GetLast) (int, error) { panic("no idea") })))
	s.deploy(chain.NewProgram("asker", chain.OnMessage(func(ctx *chain.Context, _ Idle) error {
		_, _ = chain.Read[int](ctx, oracle, GetLast{})
		return nil
	})))
	r := post[tree](s, "send", `{"from": "alice", "to": "asker", "message": "Idle"}`)
	equal(t, []any{"", 1, "read", "oracle"}, []any{r.Error, r.Failures, r.Children[0].Kind, r.Children[0].To})
}

func TestOnOtherIsOfferedTheOtherProgramsMessages(t *testing.T) {
	type other struct {
		Payable  bool
		Messages []struct{ Name string }
	}
	s := newSite(t)
	s.deploy(hut)
	equal(t, nil, get[struct{ Other *other }](s, "forms?program=lab").Other)
	offered := get[struct{ Other *other }](s, "forms?program=hut").Other
	equal(t, []any{true, "lab.Everything"}, []any{offered.Payable, offered.Messages[0].Name})

	sent := post[tree](s, "send", `{"from": "alice", "to": "hut", "message": "lab.Fail", "args": {"Text": "x"}}`)
	equal(t, []any{`Fail{Text: "x"}`, "", true}, []any{sent.Message, sent.Error, sent.Other})
	equal(t, true, post[tree](s, "send", `{"from": "alice", "to": "hut", "value": 1}`).Other)
}

func TestFailurePastTheHundredthChildIsShown(t *testing.T) {
	s := newSite(t)
	s.deploy(builder)
	r := toBuilder(s, "Spread", `{"Messages": 300}`)
	last := tree{ID: "303", To: "builder", Message: "0", Error: "the last one", Ref: "message/3/300", Parent: "3"}
	equal(t, []int{1, 99, 201}, []int{r.Failures, len(r.Children), r.Omitted})
	equal(t, []tree{last}, r.Further)
	equal(t, []string{"3"}, s.ids("of=receipts&only=failures"))
	equal(t, []tree{last}, get[page[tree]](s, "list?of=failures&ref="+r.Ref).Items)
	equal(t, []string{"302", "303"}, s.ids("of=children&offset=298&ref="+r.Ref))

	found := get[page[tree]](s, "list?of=receipts&search=%23250").Items[0].Further
	equal(t, []string{"250", "303"}, []string{found[0].ID, found[1].ID})
}

func TestFailureFarDownMarksEveryCallAboveIt(t *testing.T) {
	s := newSite(t)
	s.deploy(builder)
	r := toBuilder(s, "Dive", `{"Depth": 150}`)
	equal(t, []string{"the bottom", "152"}, []string{r.Further[0].Error, r.Further[0].Parent})
	depth := 0
	for ; len(r.Children) > 0; r, depth = r.Children[0], depth+1 {
		equal(t, 1, r.Failures)
	}
	equal(t, []int{99, 1, 1}, []int{depth, r.Omitted, r.Failures})
}

func TestEventsPastTheHundredthCanBeListed(t *testing.T) {
	s := newSite(t)
	r := post[tree](s, "send", toLab("Fan", `{"Events": 250, "Messages": 30}`))
	equal(t, []int{151, 181, 30, 10}, []int{r.OmittedEvents, r.Omitted, r.Failures, len(r.Further)})
	var texts []string
	for _, event := range get[page[struct{ Text string }]](s, "list?of=events&offset=247&ref="+r.Ref).Items {
		texts = append(texts, event.Text)
	}
	equal(t, "247 248 249", strings.Join(texts, " "))
}
