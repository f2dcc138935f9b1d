package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain/record"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
)

func TestRunTracesSimulatesAndRecords(t *testing.T) {
	path := filepath.Join(t.TempDir(), "auction.jsonl")
	var out strings.Builder
	if err := run([]string{"-n", "50", "-seed", "4", "-record", path}, &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Closed{Winner: bob, Price: 5 ether, Forfeited: 1 ether}", "median", "auction: 50 games, seed 4"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("want %q in\n%s", want, &out)
		}
	}
	recording, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := record.Replay(bytes.NewReader(recording), sealedbid.Program()); err != nil {
		t.Error(err)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for want, args := range map[string][]string{
		"-n is 0":             {"-n", "0"},
		"invalid value":       {"-seed", "x"},
		"not defined":         {"-bids"},
		"unexpected argument": {"bob"},
		"missing":             {"-record", filepath.Join(t.TempDir(), "missing", "a.jsonl")},
	} {
		var out strings.Builder
		if err := run(args, &out); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%q: got the error %v and the output %q, want only an error with %q", args, err, &out, want)
		}
	}
}

func TestHelpListsTheFlags(t *testing.T) {
	var out strings.Builder
	if err := run([]string{"-h"}, &out); err != nil || !strings.Contains(out.String(), "-record file") {
		t.Errorf("got the error %v and the output %q", err, &out)
	}
}
