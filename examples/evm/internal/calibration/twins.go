package calibration

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/evm/internal/contracts"
	"github.com/gamechain-go/gamechain/examples/evm/internal/geth"
)

// height is the block in which everything is measured.
const height = 10

// sides is an EVM and a chain with the same funded accounts.
type sides struct {
	evm   *geth.EVM
	chain *chain.Chain
	twins []*twin
}

// twin is a contract on the EVM and the program that does the same on the chain.
type twin struct {
	*sides
	contract contracts.Contract
	onEVM    common.Address
	onChain  chain.Address
}

func newSides() (*sides, error) {
	evm, err := geth.NewEVM()
	if err != nil {
		return nil, err
	}
	s := &sides{evm: evm, chain: chain.New(chain.WithGasPrice(chain.Amount{}))}
	s.evm.SetHeight(height)
	s.chain.Advance(height)
	for _, a := range append([]chain.Address{sender}, funded...) {
		s.evm.Mint(common.Address(a), chain.Ether(2).Uint256())
		s.chain.Mint(a, chain.Ether(2))
	}
	return s, nil
}

// deploy gives the program its init message, and the contract its arguments.
func (s *sides) deploy(name string, p chain.Program, init any, arguments ...any) (*twin, error) {
	contract, err := contracts.Load(name)
	if err != nil {
		return nil, err
	}
	packed, err := contract.Pack("", arguments...)
	if err != nil {
		return nil, err
	}
	t := &twin{sides: s, contract: contract}
	if t.onEVM, _, err = s.evm.Deploy(common.Address(sender), slices.Concat(contract.Code, packed)); err != nil {
		return nil, err
	}
	s.twins = append(s.twins, t)
	t.onChain, err = s.chain.Deploy(sender, p, init)
	return t, err
}

// deployTwice returns the second of two deployments. It has the address of the
// first, to send messages to, and 1 ether.
func deployTwice(name string, p chain.Program) (*twin, error) {
	s, err := newSides()
	if err != nil {
		return nil, err
	}
	first, err := s.deploy(name, p, chain.Address{}, common.Address{})
	if err != nil {
		return nil, err
	}
	second, err := s.deploy(name, p, first.onChain, first.onEVM)
	if err != nil {
		return nil, err
	}
	_, err = second.send(idle{}, chain.Ether(1))
	return second, err
}

// addressOnEVM returns a program's contract, or an account's own address.
func (s *sides) addressOnEVM(a chain.Address) common.Address {
	for _, t := range s.twins {
		if t.onChain == a {
			return t.onEVM
		}
	}
	return common.Address(a)
}

// pack returns the name of a message's function, and the data that calls it.
func (t *twin) pack(msg any) (name string, data []byte, err error) {
	name = reflect.TypeOf(msg).Name()
	name = strings.ToLower(name[:1]) + name[1:]
	data, err = t.contract.Pack(name, t.arguments(msg)...)
	return name, data, err
}

// arguments returns a message's fields, with the EVM's addresses.
func (t *twin) arguments(msg any) (arguments []any) {
	for _, field := range reflect.ValueOf(msg).Fields() {
		argument := field.Interface()
		if a, ok := argument.(chain.Address); ok {
			argument = t.addressOnEVM(a)
		}
		arguments = append(arguments, argument)
	}
	return arguments
}

func (t *twin) send(msg any, value chain.Amount) (Row, error) { return t.sendFrom(sender, msg, value) }

// sendFrom gives a message to both sides, and compares their replies and their
// numbers of events.
func (t *twin) sendFrom(from chain.Address, msg any, value chain.Amount) (Row, error) {
	name, data, err := t.pack(msg)
	if err != nil {
		return Row{}, err
	}
	result := t.evm.Send(&geth.Tx{From: common.Address(from), To: t.onEVM, Value: *value.Uint256(), Data: data})
	if result.Err != nil {
		return Row{}, fmt.Errorf("%s on the EVM: %w", name, result.Err)
	}
	receipt, err := t.chain.Send(chain.Tx{From: from, To: t.onChain, Msg: msg, Value: value})
	if err != nil {
		return Row{}, fmt.Errorf("%s on the engine: %w", name, err)
	}
	if err := t.sameReply(name, result.Output, receipt.Reply); err != nil {
		return Row{}, err
	}
	events := 0
	for r := range receipt.All() {
		events += len(r.Events)
	}
	if len(result.Logs) != events {
		return Row{}, fmt.Errorf("%s emits %d events on the EVM and %d on the engine", name, len(result.Logs), events)
	}
	return Row{EVM: result.GasUsed, Engine: receipt.GasUsed}, nil
}

// sameAnswer checks a view function against a query.
func (t *twin) sameAnswer(name string, query any) error {
	data, err := t.contract.Pack(name, t.arguments(query)...)
	if err != nil {
		return err
	}
	result := t.evm.Send(&geth.Tx{From: common.Address(sender), To: t.onEVM, Data: data})
	answer, err := t.chain.Query(t.onChain, query)
	return cmp.Or(result.Err, err, t.sameReply(name, result.Output, answer))
}

// sameReply checks a function's output against a program's reply.
func (t *twin) sameReply(name string, output []byte, reply any) error {
	values, err := t.contract.Unpack(name, output)
	if err != nil {
		return err
	}
	var value any
	if len(values) > 0 && values[0] != true { // where ERC-20 returns true, a handler returns nothing
		value = values[0]
	}
	if onEVM, onEngine := fmt.Sprintf("%x", value), fmt.Sprintf("%x", reply); onEVM != onEngine {
		return fmt.Errorf("%s replies %s on the EVM and %s on the engine", name, onEVM, onEngine)
	}
	return nil
}
