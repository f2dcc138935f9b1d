package kit

import "github.com/gamechain-go/gamechain/chain"

// Must returns v, and panics if setting up a game has failed.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Ether reads a decimal number of ether, such as "0.25".
func Ether(n string) chain.Amount { return Must(chain.ParseAmount(n + " ether")) }

// Deploy deploys a program that takes no init message.
func Deploy(c *chain.Chain, from chain.Address, name string, routes ...chain.Route) chain.Address {
	return Must(c.Deploy(from, chain.NewProgram(name, routes...), nil))
}

// Endow is the init message that brings a program its bank.
type Endow struct{}

// DeployWith deploys a program with a bank of the deployer's money.
func DeployWith(c *chain.Chain, from chain.Address, bank chain.Amount, name string, routes ...chain.Route) chain.Address {
	endow := chain.OnInit(func(*chain.Context, Endow) error { return nil }).Payable()
	p := chain.NewProgram(name, append(routes, endow)...)
	return Must(c.DeployTx(p, chain.Tx{From: from, Msg: Endow{}, Value: bank})).To
}

// Shows returns the kinds that show a flaw, or none if it is fixed.
func Shows(fixed bool, kinds ...string) []string {
	if fixed {
		return nil
	}
	return kinds
}
