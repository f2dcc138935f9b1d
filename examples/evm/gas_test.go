package main

import (
	"math"
	"testing"

	"github.com/gamechain-go/gamechain/examples/evm/internal/calibration"
	"github.com/gamechain-go/gamechain/examples/evm/internal/contracts"
	"github.com/gamechain-go/gamechain/examples/evm/internal/geth"
)

func TestEachPairIsWithinTenPercent(t *testing.T) {
	var rows []calibration.Row
	for _, measure := range []func() ([]calibration.Row, error){calibration.Pairs, calibration.CallPairs, calibration.HeldOut} {
		more, err := measure()
		check(t, err)
		rows = append(rows, more...)
	}
	for _, r := range rows {
		// The error of the whole is always the smaller of the two.
		if off := percentOffAboveBase(r); math.Abs(off) > 10 {
			t.Errorf("%s: %d gas on the EVM and %d on the engine, %+.1f%% above the base cost", r.Name, r.EVM, r.Engine, off)
		}
	}
}

// The backend's default rules are later than Osaka's, and price gas otherwise.
func TestBackendAndBareEVMChargeTheSameGas(t *testing.T) {
	rows, err := morraGas()
	check(t, err)
	contract, err := contracts.Load("Morra")
	check(t, err)
	backend, err := geth.NewBackend(len(players), fortune.Uint256())
	check(t, err)
	t.Cleanup(func() { check(t, backend.Close()) })
	steps, err := deployOnBackend(t.Context(), backend, contract)
	check(t, err)
	for i, s := range steps {
		receipt, err := backend.Send(t.Context(), &s.tx)
		check(t, err)
		if receipt.GasUsed != rows[i].EVM {
			t.Errorf("%s: %d gas on the backend, and %d on the bare EVM", s.name, receipt.GasUsed, rows[i].EVM)
		}
	}
}
