package calltree

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/evm/internal/contracts"
	"github.com/gamechain-go/gamechain/examples/evm/internal/geth"
)

var (
	senders = []chain.Address{chain.AddressOf("alice"), chain.AddressOf("bob")}
	// accounts has the senders, an address that starts with nothing, and the zero address.
	accounts = append(slices.Clip(senders), chain.AddressOf("nobody"), chain.Address{})
)

// transaction runs a plan at the actor To, or in the init of a new actor.
type transaction struct {
	From, To chain.Address
	DeployID uint64 // not zero for a deployment
	Value    uint64
	Plan     Plan
}

// outcome is all that can be seen after a transaction, under the engine's addresses.
type outcome struct {
	Failure  string
	Reply    uint64
	Born     map[uint64]chain.Address // the new actors, by ID
	Events   []event                  // by step, since receipts do not order events across calls
	Balances map[chain.Address]chain.Amount
	Storage  map[chain.Address]stored
}

type event struct {
	Emitter chain.Address
	Seen    seen
}

func newOutcome() outcome {
	return outcome{Born: map[uint64]chain.Address{}, Balances: map[chain.Address]chain.Amount{}, Storage: map[chain.Address]stored{}}
}

func (o *outcome) sortEvents() {
	slices.SortFunc(o.Events, func(a, b event) int { return cmp.Compare(a.Seen.Step, b.Seen.Step) })
}

const (
	failurePanic = "a panic"
	// The EVM gives no reason when a call lacks funds, code, a route or a payable route.
	failureOther = "the call was not possible"
)

// engineSide runs transactions on a chain whose gas is free.
type engineSide struct {
	chain  *chain.Chain
	actors []chain.Address
}

func newEngineSide() *engineSide {
	c := chain.New(chain.WithGasPrice(chain.Amount{}))
	c.Advance(height)
	for _, a := range senders {
		c.Mint(a, chain.Ether(1))
	}
	return &engineSide{chain: c}
}

func (e *engineSide) run(t transaction) (o outcome, r chain.Receipt, err error) {
	whole := run{t.Plan, 0, uint64(len(t.Plan))}
	tx := chain.Tx{From: t.From, To: t.To, Msg: whole, Value: chain.Wei(t.Value)}
	if t.DeployID != 0 {
		tx.Msg = create{t.DeployID, whole}
		r, _ = e.chain.DeployTx(actorProgram(t.DeployID), tx)
	} else {
		r, _ = e.chain.Send(tx)
	}
	o = newOutcome()
	o.Reply, _ = r.Reply.(uint64)
	switch step, refused := errors.AsType[refusal](r.Err); {
	case refused:
		o.Failure = step.Error()
	case errors.Is(r.Err, chain.ErrPanic):
		o.Failure = failurePanic
	case r.Err != nil:
		o.Failure = failureOther
	}
	for part := range r.All() {
		for _, emitted := range part.Events {
			switch emitted := emitted.(type) {
			case born:
				o.Born[emitted.ID], e.actors = part.To, append(e.actors, part.To)
			case seen:
				o.Events = append(o.Events, event{part.To, emitted})
			}
		}
	}
	o.sortEvents()
	// Listing the chain's accounts also shows anything that a failure left behind.
	for _, a := range e.chain.Accounts() {
		if !a.Balance.IsZero() {
			o.Balances[a.Address] = a.Balance
		}
		if a.IsProgram {
			if o.Storage[a.Address], err = chain.Ask[stored](e.chain, a.Address, state{}); err != nil {
				break
			}
		}
	}
	return o, r, err
}

// evmSide runs transactions on go-ethereum. Its contracts have other addresses
// than the engine's programs, so it translates them both ways.
type evmSide struct {
	*geth.EVM
	actor    contracts.Contract
	source   common.Address
	toEVM    map[chain.Address]common.Address // has only the actors
	toEngine map[common.Address]chain.Address
}

func newEVMSide() (e *evmSide, err error) {
	e = &evmSide{toEVM: map[chain.Address]common.Address{}, toEngine: map[common.Address]chain.Address{}}
	if e.EVM, err = geth.NewEVM(); err != nil {
		return nil, err
	}
	e.SetHeight(height)
	for _, a := range senders {
		e.Mint(common.Address(a), chain.Ether(1).Uint256())
	}
	if e.actor, err = contracts.Load("Actor"); err != nil {
		return nil, err
	}
	source, err := contracts.Load("ActorSource")
	if err != nil {
		return nil, err
	}
	e.source, _, err = e.Deploy(common.Address(senders[0]), source.Code)
	return e, err
}

func (e *evmSide) evmAddress(a chain.Address) common.Address {
	return cmp.Or(e.toEVM[a], common.Address(a))
}

func (e *evmSide) engineAddress(a common.Address) chain.Address {
	return cmp.Or(e.toEngine[a], chain.Address(a))
}

func (e *evmSide) send(t transaction) (geth.Result, error) {
	plan := slices.Clone(t.Plan)
	for i, s := range plan {
		plan[i].To = chain.Address(e.evmAddress(s.To))
	}
	tx := geth.Tx{From: common.Address(t.From), To: e.evmAddress(t.To), Value: *chain.Wei(t.Value).Uint256()}
	if t.DeployID != 0 {
		arguments, err := e.actor.Pack("", e.source, t.DeployID, plan, uint64(0), uint64(len(plan)))
		tx.Data = slices.Concat(e.actor.Code, arguments)
		return e.Create(&tx), err
	}
	var err error
	tx.Data, err = e.actor.Pack("run", plan, uint64(0), uint64(len(plan)))
	return e.Send(&tx), err
}

// run is told where the engine put the new actors, only to give them the same names.
func (e *evmSide) run(t transaction, bornOnEngine map[uint64]chain.Address) (outcome, error) {
	o := newOutcome()
	r, err := e.send(t)
	switch {
	case err != nil:
		return o, err
	case r.Err == nil && t.DeployID == 0:
		o.Reply = new(big.Int).SetBytes(r.Output).Uint64()
	case r.Err == nil:
	case !errors.Is(r.Err, vm.ErrExecutionReverted):
		return o, fmt.Errorf("the EVM did not finish: %w", r.Err)
	case len(r.Revert) == 0:
		o.Failure = failureOther
	case [4]byte(r.Revert) == [4]byte(crypto.Keccak256([]byte("Panic(uint256)"))):
		o.Failure = failurePanic
	default:
		o.Failure = refusal(new(big.Int).SetBytes(r.Revert[4:]).Uint64()).Error()
	}
	for _, log := range r.Logs {
		if log.Topics[0] == e.actor.Events["Born"].ID {
			id := new(big.Int).SetBytes(log.Data).Uint64()
			name := cmp.Or(bornOnEngine[id], chain.Address(log.Address))
			o.Born[id], e.toEVM[name], e.toEngine[log.Address] = name, log.Address, name
			continue
		}
		fields, err := e.actor.Unpack("Seen", log.Data)
		if err != nil {
			return o, err
		}
		o.Events = append(o.Events, event{e.engineAddress(log.Address), seen{
			fields[0].(uint64), fields[1].(uint64), e.engineAddress(fields[2].(common.Address)), e.engineAddress(fields[3].(common.Address)),
			chain.Wei(fields[4].(*big.Int).Uint64()), chain.Wei(fields[5].(*big.Int).Uint64()),
		}})
	}
	o.sortEvents()
	return o, e.readState(&o)
}

func (e *evmSide) readState(o *outcome) error {
	for _, a := range slices.AppendSeq(slices.Clone(accounts), maps.Keys(e.toEVM)) {
		if balance := chain.FromUint256(e.Balance(e.evmAddress(a))); !balance.IsZero() {
			o.Balances[a] = balance
		}
	}
	for a, contract := range e.toEVM {
		fields, err := e.call(contract, e.actor.Methods["state"], 0)
		if err != nil {
			return err
		}
		o.Storage[a] = stored{fields[0].([4]uint64), e.engineAddress(fields[1].(common.Address))}
	}
	return nil
}

// call runs a function that has no arguments, outside a transaction and its cap on gas.
func (e *evmSide) call(contract common.Address, method abi.Method, gasLimit uint64) ([]any, error) {
	output, err := e.Call(&geth.Tx{To: contract, Data: method.ID, GasLimit: gasLimit})
	if e.Finalise(); err != nil {
		return nil, err
	}
	return method.Outputs.Unpack(output)
}
