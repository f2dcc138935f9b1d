package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/chain"
)

// The messages of a bank, and of a thief who robs it.
type (
	Deposit  struct{}
	Withdraw struct{}
	Rob      struct{}
)

var (
	deposits     = chain.NewMap[chain.Address, chain.Amount]("deposits")
	errNoDeposit = errors.New("bank: the sender has no deposit")
)

func bank(withdraw func(*chain.Context, Withdraw) error) chain.Program {
	deposit := func(ctx *chain.Context, _ Deposit) error {
		before, _ := deposits.Get(ctx, ctx.Sender())
		deposits.Set(ctx, ctx.Sender(), before.Add(ctx.Value()))
		return nil
	}
	return chain.NewProgram("bank", chain.OnMessage(deposit).Payable(), chain.OnMessage(withdraw))
}

// naiveWithdraw pays before it clears the deposit. The payment runs the
// receiver's code, which finds its deposit still there.
func naiveWithdraw(ctx *chain.Context, _ Withdraw) error {
	amount, ok := deposits.Get(ctx, ctx.Sender())
	if !ok {
		return errNoDeposit
	}
	_, err := chain.Invoke[any](ctx, chain.Message{To: ctx.Sender(), Value: amount})
	deposits.Delete(ctx, ctx.Sender())
	return err
}

// mendedWithdraw finishes its own writes before it calls anyone.
func mendedWithdraw(ctx *chain.Context, _ Withdraw) error {
	amount, ok := deposits.Get(ctx, ctx.Sender())
	if !ok {
		return errNoDeposit
	}
	deposits.Delete(ctx, ctx.Sender())
	_, err := chain.Invoke[any](ctx, chain.Message{To: ctx.Sender(), Value: amount})
	return err
}

// thief deposits and withdraws, and withdraws again each time that it is paid.
func thief(bank chain.Address) chain.Program {
	rob := func(ctx *chain.Context, _ Rob) error {
		if _, err := chain.Invoke[any](ctx, chain.Message{To: bank, Msg: Deposit{}, Value: ctx.Value()}); err != nil {
			return err
		}
		_, err := chain.Invoke[any](ctx, chain.Message{To: bank, Msg: Withdraw{}})
		return err
	}
	paid := func(ctx *chain.Context, _ any) error {
		// A refusal only ends the robbery. Returning it would undo this payment.
		_, _ = chain.Invoke[any](ctx, chain.Message{To: bank, Msg: Withdraw{}})
		return nil
	}
	return chain.NewProgram("thief", chain.OnMessage(rob).Payable(), chain.OnOther(paid).Payable())
}

// robbery has alice deposit 10 ether and the thief 1, and prints who ends with what.
func robbery(program chain.Program) error {
	c := chain.New()
	alice, mallory := c.NewAccount("alice", chain.Ether(100)), c.NewAccount("mallory", chain.Ether(100))
	vault, err := c.Deploy(alice, program, nil)
	if err != nil {
		return err
	}
	robber, err := c.Deploy(mallory, thief(vault), nil)
	if err != nil {
		return err
	}
	if _, err := c.Send(chain.Tx{From: alice, To: vault, Msg: Deposit{}, Value: chain.Ether(10)}); err != nil {
		return err
	}
	if _, err := c.Send(chain.Tx{From: mallory, To: robber, Msg: Rob{}, Value: chain.Ether(1)}); err != nil {
		return err
	}
	fmt.Printf("the thief has %v, and the bank %v\n", c.Balance(robber), c.Balance(vault))
	_, err = c.Send(chain.Tx{From: alice, To: vault, Msg: Withdraw{}})
	fmt.Println("alice gets her deposit back:", err == nil)
	return nil
}

func Example_naiveBankIsDrainedByReentry() {
	if err := robbery(bank(naiveWithdraw)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// the thief has 11 ether, and the bank 0 wei
	// alice gets her deposit back: false
}

func Example_mendedBankIsNot() {
	if err := robbery(bank(mendedWithdraw)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// the thief has 1 ether, and the bank 10 ether
	// alice gets her deposit back: true
}
