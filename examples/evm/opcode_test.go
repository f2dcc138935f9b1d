package main

import (
	"bytes"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/core/vm"
	evmprogram "github.com/ethereum/go-ethereum/core/vm/program"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/evm/internal/geth"
)

// These cost too little to measure through Solidity, whose own code would hide
// them. So each is repeated in bare bytecode, and the cost of one more compared.
func TestCheapOperationsCostExactlyTheirOpcodes(t *testing.T) {
	for op, use := range map[vm.OpCode]func(*chain.Context){
		vm.ORIGIN:      func(ctx *chain.Context) { ctx.Origin() },
		vm.BLOCKHASH:   func(ctx *chain.Context) { ctx.BlockHash(0) },
		vm.BALANCE:     func(ctx *chain.Context) { ctx.BalanceOf(chain.AddressOf("nobody")) },
		vm.EXTCODESIZE: func(ctx *chain.Context) { ctx.IsProgram(chain.AddressOf("nobody")) },
	} {
		evm := opcodeGas(t, op, 101) - opcodeGas(t, op, 1)
		engine := handlerGas(t, use, 101) - handlerGas(t, use, 1)
		if evm == 0 || engine != evm {
			t.Errorf("100 more of %v cost %d gas on the EVM and %d on the engine", op, evm, engine)
		}
	}
}

// opcodeGas runs an opcode so many times, each on the result of the one before.
func opcodeGas(t *testing.T, op vm.OpCode, times int) chain.Gas {
	t.Helper()
	evm, err := geth.NewEVM()
	check(t, err)
	code := slices.Concat([]byte{byte(vm.PUSH0)}, bytes.Repeat([]byte{byte(op)}, times))
	address, _, err := evm.Deploy(players[0], evmprogram.New().ReturnViaCodeCopy(code).Bytes())
	check(t, err)
	r := evm.Send(&geth.Tx{From: players[0], To: address})
	check(t, r.Err)
	return r.GasUsed
}

func handlerGas(t *testing.T, use func(*chain.Context), times int) chain.Gas {
	t.Helper()
	program := chain.NewProgram("repeat", chain.OnInit(func(ctx *chain.Context, _ bool) error {
		for range times {
			use(ctx)
		}
		return nil
	}))
	c := chain.New()
	r, err := c.DeployTx(program, chain.Tx{From: c.NewAccount("alice", fortune), Msg: true})
	check(t, err)
	return r.GasUsed
}
