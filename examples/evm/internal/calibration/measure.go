package calibration

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// Row is the gas that one thing costs on each side.
type Row struct {
	Name        string
	EVM, Engine chain.Gas
}

// Pairs measures the programs that the prices of storage, money, messages,
// SHA-256, events and draws were fitted to.
func Pairs() ([]Row, error) { return measureAll("Pairs", pairsProgram, pairs) }

// CallPairs measures the programs that the prices of calls and Keccak were fitted to.
func CallPairs() ([]Row, error) { return measureAll("Calls", callsProgram, callPairs) }

// HeldOut measures programs that no price was fitted to.
func HeldOut() ([]Row, error) {
	rows, err := measureAll("Calls", callsProgram, heldOut)
	trades, tradeErr := trade()
	return append(rows, trades...), errors.Join(err, tradeErr)
}

// Gaps measures programs chosen to show what the model leaves out.
func Gaps() ([]Row, error) {
	rows, err := measureAll("Pairs", pairsProgram, gaps)
	calls, callsErr := measureAll("Calls", callsProgram, callGaps)
	return append(rows, calls...), errors.Join(err, callsErr)
}

func measureAll(contract string, program chain.Program, pairs []pair) ([]Row, error) {
	rows := make([]Row, len(pairs))
	for i, p := range pairs {
		t, err := deployTwice(contract, program)
		if err == nil {
			rows[i], err = t.measure(p)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.name, err)
		}
		rows[i].Name = p.name
	}
	return rows, nil
}

// measure runs a pair. It is an error if the two halves did not do the same thing.
func (t *twin) measure(p pair) (Row, error) {
	if p.before != nil {
		if _, err := t.send(p.before, chain.Amount{}); err != nil {
			return Row{}, err
		}
	}
	row, err := t.send(p.call, chain.Amount{})
	if err != nil {
		return Row{}, err
	}
	addresses := slices.Concat([]chain.Address{sender}, funded, unfunded)
	for _, deployed := range t.twins {
		addresses = append(addresses, deployed.onChain)
		if _, err := deployed.send(checksum{}, chain.Amount{}); err != nil {
			return Row{}, err
		}
	}
	for _, a := range addresses {
		if evm, engine := chain.FromUint256(t.evm.Balance(t.addressOnEVM(a))), t.chain.Balance(a); evm != engine {
			return Row{}, fmt.Errorf("%v has %v on the EVM and %v on the engine", a, evm, engine)
		}
	}
	return row, nil
}
