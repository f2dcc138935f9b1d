package calibration

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/vm"
	evmprogram "github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/params"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/evm/internal/contracts"
	"github.com/gamechain-go/gamechain/examples/evm/internal/geth"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Limit says what each side does with a transaction that is near or past a limit.
type Limit struct{ Trial, Geth, Engine string }

// limitTrial is a transaction to try on both sides, and a way to try it.
type limitTrial struct {
	name     string
	msg      any
	gasLimit chain.Gas
	run      func(l *limitLab, onEVM geth.Tx, onChain chain.Tx) (evm, engine string, err error)
}

var limitTrials = []limitTrial{
	{"send with a limit of 20,000", idle{}, 20_000, (*limitLab).send},
	{"write 800 new words with a limit of 20,000,000", put{800, 1}, 20_000_000, (*limitLab).send},
	{"estimate the gas for those 800 words", put{800, 1}, 0, (*limitLab).estimate},
	{"estimate the gas for 32 new words, given a limit of 100,000", put{32, 1}, 100_000, (*limitLab).estimate},
	{"find the lowest limit for a call that ends in a cheap write", fill{1, 2}, 0, (*limitLab).headroom},
	{"send a node a message of 200 KiB", ignore{make([]byte, 200<<10)}, params.MaxTxGas, (*limitLab).sendToNode},
	{"run a message of 1 MiB and 1 byte", ignore{make([]byte, 1<<20+1)}, params.MaxTxGas, (*limitLab).send},
	{"send another program 10,001 messages", notify{10_001}, params.MaxTxGas, (*limitLab).send},
}

// limitLab is what a trial runs on: a fresh twin, and the same contract on a node.
type limitLab struct {
	ctx    context.Context
	twin   *twin
	node   *geth.Backend
	onNode common.Address
}

// Limits tries transactions on which the engine's limits and Ethereum's disagree.
func Limits(ctx context.Context) (limits []Limit, err error) {
	contract, err := contracts.Load("Pairs")
	if err != nil {
		return nil, err
	}
	l := &limitLab{ctx: ctx}
	if l.node, err = geth.NewBackend(1, chain.Ether(100).Uint256()); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, l.node.Close()) }()
	noAddress := make([]byte, common.HashLength)
	if l.onNode, err = l.node.Deploy(ctx, l.node.Accounts[0], slices.Concat(contract.Code, noAddress)); err != nil {
		return nil, err
	}
	for _, trial := range limitTrials {
		if l.twin, err = deployTwice("Pairs", pairsProgram); err != nil {
			return nil, err
		}
		_, data, err := l.twin.pack(trial.msg)
		if err != nil {
			return nil, err
		}
		onGeth, onEngine, err := trial.run(l,
			geth.Tx{From: common.Address(sender), To: l.twin.onEVM, Data: data, GasLimit: trial.gasLimit},
			chain.Tx{From: sender, To: l.twin.onChain, Msg: trial.msg, GasLimit: trial.gasLimit})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", trial.name, err)
		}
		limits = append(limits, Limit{trial.name, onGeth, onEngine})
	}
	return append(limits, l.largeCode(params.MaxCodeSize), l.largeCode(params.MaxCodeSize+1)), nil
}

func outcome(rejected bool, err error, paid chain.Gas) string {
	switch {
	case rejected:
		return "rejects it"
	case err != nil:
		return "fails, and charges " + pretty.Count(paid)
	}
	return "succeeds"
}

func (l *limitLab) sendToEngine(tx chain.Tx) string {
	r, err := l.twin.chain.Send(tx)
	return outcome(r.ID == 0, err, r.GasUsed)
}

func (l *limitLab) send(onEVM geth.Tx, onChain chain.Tx) (evm, engine string, err error) {
	r := l.twin.evm.Send(&onEVM)
	return outcome(errors.Is(r.Err, geth.ErrRejected), r.Err, r.GasUsed), l.sendToEngine(onChain), nil
}

// sendToNode goes through the node's transaction pool, which has limits of its own.
func (l *limitLab) sendToNode(onEVM geth.Tx, onChain chain.Tx) (evm, engine string, err error) {
	onEVM.From, onEVM.To = l.node.Accounts[0], l.onNode
	if _, err = l.node.Send(l.ctx, &onEVM); err != nil && !errors.Is(err, geth.ErrRejected) {
		return "", "", err
	}
	return outcome(err != nil, nil, 0), l.sendToEngine(onChain), nil
}

func (l *limitLab) estimate(onEVM geth.Tx, onChain chain.Tx) (evm, engine string, err error) {
	describe := func(gas chain.Gas, err error) string {
		if err != nil {
			return "returns an error"
		}
		return "returns " + pretty.Count(gas)
	}
	// The node must estimate a small call, or its error would prove nothing.
	small := geth.Tx{From: l.node.Accounts[0], To: l.onNode}
	if _, small.Data, err = l.twin.pack(put{32, 1}); err != nil {
		return "", "", err
	}
	if _, err := l.node.EstimateGas(l.ctx, &small); err != nil {
		return "", "", err
	}
	onEVM.From, onEVM.To = small.From, small.To
	return describe(l.node.EstimateGas(l.ctx, &onEVM)), describe(l.twin.chain.EstimateGas(onChain)), nil
}

// headroom finds how far the lowest limit that succeeds is above the gas used.
func (l *limitLab) headroom(onEVM geth.Tx, onChain chain.Tx) (evm, engine string, err error) {
	const most = 10_000
	used := l.twin.evm.Send(&onEVM)
	evmSpare := sort.Search(most, func(spare int) bool {
		fresh, failure := deployTwice("Pairs", pairsProgram)
		err = errors.Join(err, failure)
		onEVM.GasLimit = used.GasUsed + chain.Gas(spare)
		return failure != nil || fresh.evm.Send(&onEVM).Err == nil
	})
	simulated, simulateErr := l.twin.chain.Simulate(onChain)
	engineSpare := sort.Search(most, func(spare int) bool {
		onChain.GasLimit = simulated.GasUsed + chain.Gas(spare)
		_, err := l.twin.chain.Simulate(onChain)
		return err == nil
	})
	describe := func(spare int) string { return "needs " + pretty.Count(uint64(spare)) + " more than it uses" }
	return describe(evmSpare), describe(engineSpare), errors.Join(err, used.Err, simulateErr)
}

// largeCode deploys a contract of the given size. A Go program has no size to try.
func (l *limitLab) largeCode(size int) Limit {
	code := evmprogram.New().Push(size).Push0().Op(vm.RETURN).Bytes()
	_, gas, err := l.twin.evm.Deploy(common.Address(sender), code)
	return Limit{"deploy " + pretty.Plural(uint64(size), "byte") + " of code", outcome(errors.Is(err, geth.ErrRejected), err, gas), "does not measure code"}
}
