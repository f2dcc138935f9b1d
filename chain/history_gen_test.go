package chain_test

import (
	"encoding/binary"
	"flag"
	"fmt"

	"golang.org/x/crypto/sha3"
	"pgregory.net/rapid"

	"github.com/gamechain-go/gamechain/chain"
)

// These generators make the scripts and steps of a random history. rapid
// shrinks towards zero and towards the first of a list, so the plainest choice
// comes first. A choice that is listed twice comes up twice as often.

// The seed is fixed, so that every run is the same. The command line can change these.
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.steps": "100", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

const (
	emptyScript   = 16 // the last script, which does nothing
	namedAccounts = 3
	earlyActors   = 3 // how many programs a history starts with
)

var (
	// The first account deploys, and the last two have no name.
	historyAccounts = []chain.Address{chain.AddressOf("alice"), chain.AddressOf("bob"), chain.AddressOf("poor"), {1}, {19: 1}}
	// The last program is deployed later, if at all.
	historyPrograms = []chain.Address{
		programAddress(historyAccounts[0], 0), programAddress(historyAccounts[0], 1),
		programAddress(historyAccounts[0], 2), programAddress(historyAccounts[0], earlyActors),
	}
)

// programAddress follows the manual's rule for the address of a new program.
func programAddress(deployer chain.Address, programs int) chain.Address {
	hash := sha3.NewLegacyKeccak256()
	hash.Write(binary.BigEndian.AppendUint64(deployer[:], uint64(programs)))
	return chain.Address(hash.Sum(nil))
}

func drawFrom[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "") }

// drawChance is true about one time in n.
func drawChance(t *rapid.T, n int) bool { return rapid.IntRange(1, n).Draw(t, "") == n }

// drawUpTo draws the number in two parts, since rapid would mostly pick a tiny one.
func drawUpTo(t *rapid.T, most uint64) uint64 {
	return most/16*rapid.Uint64Range(0, 15).Draw(t, "") + rapid.Uint64Range(0, most/16).Draw(t, "")
}

func drawAmount(t *rapid.T) chain.Amount {
	switch {
	case !drawChance(t, 2):
		return chain.Amount{}
	case drawChance(t, 2):
		return chain.Gwei(drawUpTo(t, 3_000_000))
	}
	return chain.Wei(drawUpTo(t, 100))
}

func drawAddress(t *rapid.T) chain.Address {
	return drawFrom(t, drawFrom(t, historyAccounts, historyPrograms)...)
}

// drawRun picks the given script or a later one.
func drawRun(t *rapid.T, first int) Run { return Run{rapid.IntRange(first, emptyScript).Draw(t, "")} }

// randomScripts makes scripts whose calls and undelayed messages run only later
// scripts, so that every transaction ends.
var randomScripts = rapid.Custom(func(t *rapid.T) scripts {
	all := make(scripts, emptyScript+1)
	for i := range emptyScript {
		actions := rapid.Custom(func(t *rapid.T) action { return drawAction(t, i) })
		all[i] = rapid.SliceOfN(actions, 0, 10).Draw(t, "")
	}
	return all
})

func drawAction(t *rapid.T, script int) action {
	a := action{verb: drawFrom(t, doCount, doSend, doInvoke, doScore, doCancel, doSend, doEmit, doInvoke, doAppend, doSend, doErase,
		doDeploy, doTransfer, doInvoke, doRead, doCancel, doSend, doGamble, doReset, doInvoke, doSend, doFail, doPanic, doSend)}
	switch m := &a.message; a.verb {
	case doCount, doAppend, doScore, doErase:
		a.n = int(drawUpTo(t, 64))
	case doFail, doPanic:
		a.insists = true
	case doCancel:
		m.Key = drawFrom(t, "a", "b", "")
	case doTransfer:
		m.To, m.Value, a.insists = drawAddress(t), drawAmount(t), drawChance(t, 4)
	case doRead:
		m.To, m.Msg, a.toNewest, a.insists = drawFrom(t, historyPrograms...), Peek{drawChance(t, 3)}, drawChance(t, 5), drawChance(t, 4)
	case doDeploy:
		m.Msg, m.Value, a.n, a.insists = drawRun(t, script+1), drawAmount(t), drawFrom(t, 0, 1), drawChance(t, 4)
	case doInvoke:
		m.To, m.Msg, m.Value = drawFrom(t, historyPrograms...), drawRun(t, script+1), drawAmount(t)
		if a.toNewest, a.insists = drawChance(t, 5), drawChance(t, 3); drawChance(t, 5) {
			m.To, m.Msg = drawAddress(t), nil
		}
	case doSend:
		a.toNewest = drawChance(t, 8)
		m.To, m.Value, a.insists = drawFrom(t, historyPrograms...), drawAmount(t), drawChance(t, 4)
		switch m.Key = drawFrom(t, "a", "", "a", "b"); drawFrom(t, "now", "later", "later", "now", "value") {
		case "now":
			m.Msg = drawRun(t, script+1)
		case "later":
			m.Msg, m.Delay, m.ProgramPays = drawRun(t, 0), rapid.Uint64Range(1, 5).Draw(t, ""), drawChance(t, 2)
			m.GasLimit = 1 + drawUpTo(t, drawFrom[uint64](t, 900_000, 50_000))
		case "value":
			if m.To = drawAddress(t); drawChance(t, 2) {
				m.Delay, m.GasLimit = 2, 1000
			}
		}
	}
	return a
}

// historyStart is the chain's seed, and what the first programs are like.
type historyStart struct {
	Seed    uint64
	Listens [earlyActors]bool
	Gwei    [earlyActors]uint64
}

var historyStarts = rapid.Custom(func(t *rapid.T) (start historyStart) {
	start.Seed = rapid.Uint64().Draw(t, "")
	for i := range earlyActors {
		start.Listens[i], start.Gwei[i] = drawFrom(t, false, true, true), drawUpTo(t, 9_000_000)
	}
	return start
})

// historyStep is one of the step types below.
type historyStep any

type (
	sendStep struct {
		Tx           chain.Tx
		SpendsAll    bool // the value and the fee take all that the sender has
		UsesEstimate bool // the gas limit is the estimate, less ShortBy
		ShortBy      chain.Gas
	}
	simulateStep struct{ Tx chain.Tx }
	advanceStep  struct{ Blocks uint64 }
	deployStep   struct {
		Tx      chain.Tx
		Listens bool
	}
	mintStep struct {
		To     chain.Address
		Amount chain.Amount
	}
	snapshotStep struct{}
	revertStep   struct{ Snapshot int }
	forkStep     struct {
		GasPrice  chain.Amount
		OddPrices bool
	}
	// Comparing hashes the state and so fills its caches. It is a step of its
	// own, so that some changes follow each other without it.
	compareStep struct{}
)

// GoString is how a failure prints the step.
func (s sendStep) GoString() string {
	type fields sendStep
	return fmt.Sprintf("send %+v", fields(s))
}

func drawTx(t *rapid.T) chain.Tx {
	tx := chain.Tx{From: drawFrom(t, historyAccounts[:2]...), To: drawFrom(t, historyPrograms...), Msg: drawRun(t, 0), Value: drawAmount(t)}
	if drawChance(t, 4) {
		tx.From = drawFrom(t, historyAccounts...)
	}
	if drawChance(t, 3) {
		tx.GasLimit = drawUpTo(t, drawFrom[uint64](t, 2_000_000, 100_000))
	}
	return tx
}

var sendSteps = rapid.Custom(func(t *rapid.T) sendStep {
	s := sendStep{Tx: drawTx(t)}
	if drawChance(t, 5) {
		switch drawFrom(t, "value", "value", "from a program", "everything") {
		case "value":
			s.Tx.To, s.Tx.Msg = drawAddress(t), nil
		case "from a program":
			s.Tx.From = drawFrom(t, historyPrograms...)
		case "everything":
			s.Tx, s.SpendsAll = chain.Tx{From: drawFrom(t, historyAccounts[2:]...), To: historyAccounts[0]}, true
		}
	}
	if s.UsesEstimate = drawChance(t, 4); s.UsesEstimate {
		s.ShortBy = drawFrom[chain.Gas](t, 0, 1)
	}
	return s
})

var historySteps = rapid.Custom(func(t *rapid.T) historyStep {
	switch drawFrom(t, "compare", "send", "send", "advance", "send", "send", "other", "other") {
	case "compare":
		return compareStep{}
	case "send":
		return sendSteps.Draw(t, "")
	case "advance":
		return advanceStep{rapid.Uint64Range(0, 3).Draw(t, "")}
	}
	switch drawFrom(t, "snapshot", "mint", "revert", "simulate", "fork", "deploy", "snapshot", "mint") {
	case "snapshot":
		return snapshotStep{}
	case "mint":
		return mintStep{drawAddress(t), drawAmount(t)}
	case "revert":
		return revertStep{rapid.IntRange(0, 15).Draw(t, "")}
	case "simulate":
		return simulateStep{drawTx(t)}
	case "fork":
		return forkStep{drawFrom(t, chain.Gwei(1), chain.Amount{}, chain.Wei(7), chain.Gwei(3)), drawChance(t, 2)}
	}
	return deployStep{drawTx(t), drawChance(t, 2)}
})
