package main

import (
	"encoding/json"
	"math"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/morra"
)

// recordedLines reads results recorded from another Solidity Morra.
func recordedLines(t *testing.T, name string) []string {
	t.Helper()
	data, err := os.ReadFile("../../games/morra/testdata/" + name)
	check(t, err)
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

type scenario struct {
	ID    int
	Calls []recordedCall
	Net   map[string]string // each account's gain in wei
}

type recordedCall struct {
	From, Op, Hash, Secret string
	Value, Escrow          chain.Amount
	OK                     bool
	Result                 int
	IDs                    [len(accountNames)]int
}

func (r recordedCall) call(t *testing.T) call {
	t.Helper()
	c := call{From: slices.Index(accountNames[:], r.From), Value: r.Value}
	switch r.Op {
	case "initialize":
		c.Msg = morra.Initialize{}
	case "commit":
		hash, err := chain.ParseHash("0x" + r.Hash)
		check(t, err)
		c.Msg = morra.CommitMove{Hash: hash}
	case "reveal":
		c.Msg = morra.RevealMove{Secret: r.Secret}
	}
	return c
}

func TestContractAgreesWithRecordedScenarios(t *testing.T) {
	lines := recordedLines(t, "morra-evm.jsonl")
	if testing.Short() {
		lines = lines[:len(lines)/4]
	}
	start := chain.Ether(1e9)
	for _, line := range lines {
		var s scenario
		check(t, json.Unmarshal([]byte(line), &s))
		evm := newOnEVM(t, start)
		var got outcome
		for n, r := range s.Calls {
			got, _ = evm.play(t, r.call(t))
			want := outcome{OK: r.OK, Reply: max(r.Result, 0), Escrow: r.Escrow, IDs: r.IDs, Balances: got.Balances}
			if got != want {
				t.Fatalf("scenario %d, call %d (-recorded +contract):\n%s", s.ID, n, cmp.Diff(want, got))
			}
		}
		net := map[string]string{}
		for i, name := range accountNames {
			net[name] = new(big.Int).Sub(got.Balances[i].Uint256().ToBig(), start.Uint256().ToBig()).String()
		}
		if diff := cmp.Diff(s.Net, net); diff != "" {
			t.Fatalf("scenario %d, gains (-recorded +contract):\n%s", s.ID, diff)
		}
	}
}

func TestMorraGasIsNearTheRecorded(t *testing.T) {
	recorded := map[string]chain.Gas{}
	for _, line := range recordedLines(t, "morra-gas.tsv")[1:] {
		fields := strings.Fields(line)
		gas, err := strconv.ParseUint(fields[1], 10, 64)
		check(t, err)
		recorded[fields[0]] = gas
	}
	rows, err := morraGas()
	check(t, err)
	for i, name := range []string{"initialize-1", "initialize-2", "commit-1", "commit-2", "reveal-1", "reveal-2", "round"} {
		r, want := rows[i], recorded[name]
		if off := percentOff(r.EVM, want); math.Abs(off) > 1 {
			t.Errorf("%s: the contract uses %d gas, %+.1f%% from the recorded %d", name, r.EVM, off, want)
		}
		if off := percentOff(r.Engine, want); name == "round" && math.Abs(off) > 20 {
			t.Errorf("%s: the engine uses %d gas, %+.1f%% from the recorded %d", name, r.Engine, off, want)
		}
	}
}
