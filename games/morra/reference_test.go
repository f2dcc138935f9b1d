package morra_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/games/morra"
)

// scenario is a line of testdata/morra-evm.jsonl.
type scenario struct {
	ID    int
	Calls []recordedCall
	Net   map[string]string
}

type recordedCall struct {
	From, Op, Secret string
	Value            chain.Amount
	Hash             chain.Hash
	Aftermath
}

// Aftermath is what was recorded of a call.
type Aftermath struct {
	OK     bool
	Result int
	Escrow chain.Amount
	IDs    [4]int
}

func TestEveryCallAgreesWithTheSolidityOriginal(t *testing.T) {
	file := must(os.Open("testdata/morra-evm.jsonl"))
	defer func() { _ = file.Close() }()
	lines := json.NewDecoder(file)
	lines.DisallowUnknownFields()
	scenarios := 0
	for ; lines.More(); scenarios++ {
		var s scenario
		if err := lines.Decode(&s); err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprint(s.ID), s.check)
	}
	if scenarios < 200 {
		t.Errorf("read %d scenarios, want 200", scenarios)
	}
}

func (s scenario) check(t *testing.T) {
	c := chaintest.New(t, chain.WithGasPrice(nothing))
	funds := chain.Ether(1e9)
	var accounts [4]chain.Address
	for i, name := range "abcd" {
		accounts[i] = c.NewAccount(string(name), funds)
	}
	client := must(morra.Deploy(c.Chain, accounts[0], unguarded))
	for _, call := range s.Calls {
		result, err := call.send(client)
		got := Aftermath{OK: err == nil, Result: result, Escrow: must(client.Balance())}
		for i, account := range accounts {
			got.IDs[i] = must(client.PlayerID(account))
		}
		c.Equal(got, call.Aftermath)
	}
	net := map[string]string{}
	for _, account := range accounts {
		net[c.Name(account)] = new(big.Int).Sub(c.Balance(account).Uint256().ToBig(), funds.Uint256().ToBig()).String()
	}
	c.Equal(net, s.Net)
}

func (call recordedCall) send(client morra.Client) (int, error) {
	switch from := chain.AddressOf(call.From); call.Op {
	case "initialize":
		return client.Initialize(from, call.Value)
	case "commit":
		ok, err := client.CommitMove(from, call.Hash)
		if ok {
			return 1, err
		}
		return 0, err
	case "reveal":
		return client.RevealMove(from, call.Secret)
	}
	panic("unknown op " + call.Op)
}
