package fault_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/fault"
	"github.com/gamechain-go/gamechain/chain/internal/fault/faulttest"
)

func TestFaultsAmongCalls(t *testing.T) {
	type messages = []any
	s := func(text string) any { return faulttest.Script(text) }
	for script, want := range map[faulttest.Script]messages{
		"invoke(refuse)":                    nil,
		"try(invoke(refuse))":               nil,
		"try(deploy(refuse))":               nil,
		"send(invoke(refuse))":              nil,
		"send(invoke(burn))":                nil,
		"timer(try(invoke(refuse)))":        nil,
		"wrap(invoke(invoke(panic)))":       {s("panic")},
		"try(invoke(panic)) invoke(panic)":  {s("panic"), s("panic")},
		"invoke(try(invoke(panic))) refuse": {s("panic")},
		"try(deploy(panic))":                {s("panic")},
		"read":                              {faulttest.Peek{}},
		"invoke(try(read)) burn":            {faulttest.Peek{}},
		"must(invoke(refuse))":              {s("must(invoke(refuse))")},
		"must(invoke(panic))":               {s("must(invoke(panic))"), s("panic")},
		"timer(invoke(refuse))":             {s("invoke(refuse)")},
		"timer(invoke(panic))":              {s("panic")},
		"timer(send(invoke(burn)))":         {s("send(invoke(burn))")},
		"timer(try(invoke(panic)) refuse)":  {s("try(invoke(panic)) refuse"), s("panic")},
	} {
		c := chain.New()
		alice := c.NewAccount("alice", chain.Ether(1))
		address, err := c.Deploy(alice, faulttest.Program("p"), faulttest.Script(""))
		if err != nil {
			t.Fatal(err)
		}
		receipt, _ := c.Send(chain.Tx{From: alice, To: address, Msg: script})
		var got messages
		for _, f := range append(fault.List([]chain.Receipt{receipt}, false), fault.List(c.Advance(1), true)...) {
			got = append(got, f.Receipt.Msg)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got)\n%s", script, diff)
		}
	}
}
