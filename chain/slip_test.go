package chain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
)

func TestErrorsOfCommonSlipsGiveTheCure(t *testing.T) {
	type (
		Start struct{}
		Renew struct{}
		Peek  struct{}
	)
	renew := func(ctx *chain.Context, _ Renew) error {
		return ctx.Send(chain.Message{To: ctx.Self(), Msg: Renew{}, Delay: 1, GasLimit: 50_000})
	}
	program := chain.NewProgram("p",
		chain.OnInit(func(*chain.Context, Start) error { return nil }),
		chain.OnMessage(renew),
		chain.OnQuery(func(*chain.View, Peek) (int, error) { return 0, nil }),
	)
	c := chain.New()
	alice := c.NewAccount("alice", chain.Ether(1))
	p, _ := c.Deploy(alice, program, Start{})
	errorOf := func(_ any, err error) error { return err }
	try := func(msg any, wei uint64) error {
		return errorOf(c.Send(chain.Tx{From: alice, To: p, Msg: msg, Value: chain.Wei(wei)}))
	}
	if err := try(Renew{}, 0); err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		"renews itself with ProgramPays":      c.Advance(1)[0].Err,
		"the init message for p#2 is missing": errorOf(c.Deploy(alice, program, nil)),
		"no OnInit route that is Payable":     errorOf(c.DeployTx(program, chain.Tx{From: alice, Msg: Start{}, Value: chain.Wei(1)})),
		"its route is not Payable":            try(Renew{}, 1),
		"p is a program":                      try(nil, 1),
		"is a query, for Query or Ask":        try(Peek{}, 0),
		"is a message, for Send or Call":      errorOf(c.Query(p, Renew{})),
		"use an integer":                      try(1.5, 0),
		"store a chain.Map":                   try(map[int]int{}, 0),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error %q does not say %q", err, want)
		}
	}
}

func TestReplyIgnoresSelfOnly(t *testing.T) {
	c := chain.New()
	alice := c.NewAccount("alice", chain.Ether(1))
	other, _ := c.Deploy(alice, chain.NewProgram("other"), nil)
	r, _ := c.DeployTx(chain.NewProgram("asker",
		chain.OnInit(func(ctx *chain.Context, key string) error {
			return ctx.Send(chain.Message{To: other, Msg: 1, Key: key})
		}),
		chain.OnMessage(func(ctx *chain.Context, r chain.Reply) error { ctx.Emit(r.Key); return nil }).SelfOnly(),
	), chain.Tx{From: alice, Msg: "heard"})
	if diff := cmp.Diff([]string{"heard"}, chain.Events[string](r)); diff != "" {
		t.Error(diff)
	}
}

func TestNumericVerbsPrintTheNumber(t *testing.T) {
	address, hash := chain.Address{0xab}, chain.Hash{0xcd}
	got := fmt.Sprintf("%x|%.2X|%d|%x|%9v|%.6s|%t %t %t %t", address, hash, chain.Ether(1), chain.Wei(255), chain.Ether(1), hash,
		address.IsZero(), chain.Address{}.IsZero(), hash.IsZero(), chain.Hash{}.IsZero())
	want := "ab" + strings.Repeat("0", 38) + "|CD00|1000000000000000000|ff|  1 ether|0xcd00|false true false true"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
