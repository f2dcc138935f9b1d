package calibration

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/evm/internal/contracts"
	"github.com/gamechain-go/gamechain/examples/evm/internal/geth"
)

// Row is the gas that one thing costs on each side.
type Row struct {
	Name        string
	EVM, Engine chain.Gas
}

// Pairs measures the programs that the default prices are fitted to.
func Pairs() ([]Row, error) { return measureAll(pairs) }

// Gaps measures programs chosen to show what the model leaves out.
func Gaps() ([]Row, error) { return measureAll(gaps) }

func measureAll(pairs []pair) ([]Row, error) {
	contract, err := contracts.Load("Pairs")
	if err != nil {
		return nil, err
	}
	rows := make([]Row, len(pairs))
	for i, p := range pairs {
		if rows[i], err = measure(contract, p); err != nil {
			return nil, fmt.Errorf("%s: %w", p.name, err)
		}
		rows[i].Name = p.name
	}
	return rows, nil
}

// measure runs a pair on fresh chains. It is an error if the two halves did
// not do the same thing.
func measure(contract contracts.Contract, p pair) (Row, error) {
	t, err := newTwins(contract)
	if err != nil {
		return Row{}, err
	}
	if p.before != nil {
		if _, err := t.send(p.before, chain.Amount{}); err != nil {
			return Row{}, err
		}
	}
	row, err := t.send(p.call, chain.Amount{})
	if err != nil {
		return Row{}, err
	}
	if _, err := t.send(checksum{}, chain.Amount{}); err != nil {
		return Row{}, err
	}
	for _, a := range slices.Concat([]chain.Address{sender}, funded, unfunded) {
		if evm, engine := chain.FromUint256(t.evm.Balance(common.Address(a))), t.chain.Balance(a); evm != engine {
			return Row{}, fmt.Errorf("%v has %v on the EVM and %v on the engine", a, evm, engine)
		}
	}
	return row, nil
}

// twins is the contract on an EVM and the program on a chain.
type twins struct {
	contract contracts.Contract
	evm      *geth.EVM
	onEVM    common.Address
	chain    *chain.Chain
	onChain  chain.Address
}

func newTwins(contract contracts.Contract) (*twins, error) {
	evm, err := geth.NewEVM()
	if err != nil {
		return nil, err
	}
	t := &twins{contract: contract, evm: evm, chain: chain.New(chain.WithGasPrice(chain.Amount{}))}
	for _, a := range append([]chain.Address{sender}, funded...) {
		t.evm.Mint(common.Address(a), chain.Ether(2).Uint256())
		t.chain.Mint(a, chain.Ether(2))
	}
	// Each side is deployed twice, so that the second has the first to notify.
	for range 2 {
		argument, err := contract.Pack("", t.onEVM)
		if err != nil {
			return nil, err
		}
		if t.onEVM, _, err = evm.Deploy(common.Address(sender), slices.Concat(contract.Code, argument)); err != nil {
			return nil, err
		}
		if t.onChain, err = t.chain.Deploy(sender, program, t.onChain); err != nil {
			return nil, err
		}
	}
	_, err = t.send(idle{}, chain.Ether(1))
	return t, err
}

// pack returns the name of a message's function, and the data that calls it.
func pack(contract contracts.Contract, msg any) (name string, data []byte, err error) {
	var arguments []any
	for _, field := range reflect.ValueOf(msg).Fields() {
		arguments = append(arguments, field.Interface())
	}
	name = reflect.TypeOf(msg).Name()
	data, err = contract.Pack(name, arguments...)
	return name, data, err
}

// send gives a message to both, and compares their replies and events.
func (t *twins) send(msg any, value chain.Amount) (Row, error) {
	name, data, err := pack(t.contract, msg)
	if err != nil {
		return Row{}, err
	}
	result := t.evm.Send(&geth.Tx{From: common.Address(sender), To: t.onEVM, Value: *value.Uint256(), Data: data})
	if result.Err != nil {
		return Row{}, fmt.Errorf("%s on the EVM: %w", name, result.Err)
	}
	receipt, err := t.chain.Send(chain.Tx{From: sender, To: t.onChain, Msg: msg, Value: value})
	if err != nil {
		return Row{}, fmt.Errorf("%s on the engine: %w", name, err)
	}

	var reply []byte
	if receipt.Reply != nil {
		if reply, err = t.contract.Methods[name].Outputs.Pack(receipt.Reply); err != nil {
			return Row{}, err
		}
	}
	if !bytes.Equal(result.Output, reply) {
		return Row{}, fmt.Errorf("%s replies %x on the EVM and %x on the engine", name, result.Output, reply)
	}
	if len(result.Logs) != len(receipt.Events) {
		return Row{}, fmt.Errorf("%s emits %d events on the EVM and %d on the engine", name, len(result.Logs), len(receipt.Events))
	}
	return Row{EVM: result.GasUsed, Engine: receipt.GasUsed}, nil
}
