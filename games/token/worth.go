package token

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
)

// Worth returns the Worth function that packages audit, solve and simulate need
// for a game that is played for tokens. It counts an account's ether, and each
// of its tokens at the given price. The function panics if there is no token at
// that address.
func Worth(token chain.Address, price chain.Amount) func(c *chain.Chain, owner chain.Address) chain.Amount {
	return func(c *chain.Chain, owner chain.Address) chain.Amount {
		tokens, err := Client{Chain: c, Address: token}.BalanceOf(owner)
		if err != nil {
			panic(fmt.Errorf("token: Worth needs a token at %s: %w", c.Name(token), err))
		}
		return c.Balance(owner).Add(price.Mul(tokens))
	}
}

// Faucet returns a Fund function for package audit. It has the token's minter
// mint that amount for an account, and so fails if the minter is a program.
func Faucet(token chain.Address, amount uint64) func(c *chain.Chain, to chain.Address) error {
	return func(c *chain.Chain, to chain.Address) error {
		client := Client{Chain: c, Address: token}
		cfg, err := client.Config()
		if err != nil {
			return err
		}
		return client.Mint(cfg.Minter, to, amount)
	}
}
