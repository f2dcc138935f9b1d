package main

import (
	"crypto/sha256"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/evm/internal/contracts"
	"github.com/gamechain-go/gamechain/examples/evm/internal/geth"
	"github.com/gamechain-go/gamechain/internal/morrabench"
)

var (
	bet = chain.Ether(1)
	// fortune lasts for any number of rounds.
	fortune = chain.Ether(1e15)
	players = [2]common.Address{common.Address(chain.AddressOf("alice")), common.Address(chain.AddressOf("bob"))}
)

// solidityMorra is Morra.sol, deployed on a bare EVM.
type solidityMorra struct {
	*geth.EVM
	contract  contracts.Contract
	address   common.Address
	deployGas uint64
}

// deployMorra gives each account a balance, and has the first deploy the contract.
func deployMorra(balance chain.Amount, accounts ...common.Address) (*solidityMorra, error) {
	contract, err := contracts.Load("Morra")
	if err != nil {
		return nil, err
	}
	evm, err := geth.NewEVM()
	if err != nil {
		return nil, err
	}
	for _, a := range accounts {
		evm.Mint(a, balance.Uint256())
	}
	address, gas, err := evm.Deploy(accounts[0], contract.Code)
	return &solidityMorra{evm, contract, address, gas}, err
}

// step is one transaction of a round, and the reply that it must get.
type step struct {
	name  string
	tx    geth.Tx
	reply common.Hash
}

// packRound returns the round that morrabench plays, which player 1 wins.
func packRound(contract contracts.Contract, to common.Address, players [2]common.Address) ([]step, error) {
	secret1, secret2 := morrabench.Secret1, morrabench.Secret2
	calls := []struct {
		name, method string
		value        chain.Amount
		arguments    []any
		reply        byte
	}{
		{"player 1 bets", "initialize", bet, nil, 1},
		{"player 2 bets", "initialize", bet, nil, 2},
		{"player 1 commits", "commitmove", chain.Amount{}, []any{sha256.Sum256([]byte(secret1))}, 1},
		{"player 2 commits", "commitmove", chain.Amount{}, []any{sha256.Sum256([]byte(secret2))}, 1},
		{"player 1 reveals", "revealmove", chain.Amount{}, []any{secret1}, secret1[0] - '0'},
		{"player 2 reveals", "revealmove", chain.Amount{}, []any{secret2}, secret2[0] - '0'},
	}
	steps := make([]step, len(calls))
	for i, call := range calls {
		data, err := contract.Pack(call.method, call.arguments...)
		if err != nil {
			return nil, err
		}
		tx := geth.Tx{From: players[i%2], To: to, Value: *call.value.Uint256(), Data: data}
		steps[i] = step{call.name, tx, uint256.NewInt(uint64(call.reply)).Bytes32()}
	}
	return steps, nil
}
