package main

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/evm/internal/calibration"
	"github.com/gamechain-go/gamechain/games/morra"
	"github.com/gamechain-go/gamechain/internal/morrabench"
)

// gasSection is a table that the command prints, and that docs/gas.md holds.
type gasSection struct {
	title     string
	heading   string // of the first column
	measure   func() ([]calibration.Row, error)
	aboveBase bool // add a column for the error without the transaction's base cost
}

var gasSections = []gasSection{
	{"Gas for the same program in Solidity and in Go", "pair", calibration.Pairs, true},
	{"Gas for Morra", "transaction", morraGas, false},
	{"Gas where the model and Ethereum differ", "case", calibration.Gaps, false},
}

func (s gasSection) table(rows []calibration.Row) table {
	t := table{{s.heading, "EVM", "engine", "error"}}
	if s.aboveBase {
		t[0] = append(t[0], "above base")
	}
	for _, r := range rows {
		cells := []string{r.Name, grouped(r.EVM), grouped(r.Engine), fmt.Sprintf("%+.1f%%", percentOff(r.Engine, r.EVM))}
		if s.aboveBase {
			cells = append(cells, fmt.Sprintf("%+.1f%%", percentOffAboveBase(r)))
		}
		t = append(t, cells)
	}
	return t
}

func percentOff(got, want chain.Gas) float64 { return 100 * (float64(got)/float64(want) - 1) }

// percentOffAboveBase leaves out what every transaction pays, which would
// otherwise hide the error of a cheap one.
func percentOffAboveBase(r calibration.Row) float64 {
	base := chain.DefaultGasSchedule().Transaction
	return percentOff(r.Engine-base, r.EVM-base)
}

// morraGas measures each step of a round, then their sum, then the deployment.
func morraGas() ([]calibration.Row, error) {
	m, err := deployMorra(fortune, players[:]...)
	if err != nil {
		return nil, err
	}
	steps, err := packRound(m.contract, m.address, players)
	if err != nil {
		return nil, err
	}
	used, err := engineRoundGas()
	if err != nil {
		return nil, err
	}
	if len(used) != len(steps) {
		return nil, fmt.Errorf("a round is %d transactions on the EVM and %d on the engine", len(steps), len(used))
	}
	var rows []calibration.Row
	round := calibration.Row{Name: "the whole round"}
	for i, s := range steps {
		result := m.Send(&s.tx)
		if result.Err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, result.Err)
		}
		rows = append(rows, calibration.Row{Name: s.name, EVM: result.GasUsed, Engine: used[i]})
		round.EVM, round.Engine = round.EVM+result.GasUsed, round.Engine+used[i]
	}

	c := chain.New()
	deployed, err := c.DeployTx(morra.Program(), chain.Tx{From: c.NewAccount("alice", fortune), Msg: morra.Config{}})
	return append(rows, round, calibration.Row{Name: "deployment", EVM: m.deployGas, Engine: deployed.GasUsed}), err
}

// engineRoundGas returns the gas of each transaction of the benchmarks' round.
func engineRoundGas() (used []chain.Gas, err error) {
	engine, err := morrabench.NewEngine()
	if err != nil {
		return nil, err
	}
	engine.Game.Chain.Observe(func(op chain.Op) {
		for _, r := range op.Receipts {
			used = append(used, r.GasUsed)
		}
	})
	err = engine.Round()
	return used, err
}
