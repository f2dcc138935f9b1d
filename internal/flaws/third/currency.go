package third

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// currency is a token, and what one unit of it is worth.
type currency struct {
	address, minter chain.Address
	price           chain.Amount
}

// newCurrency deploys a token whose unit is worth so much ether.
func newCurrency(c *chain.Chain, minter chain.Address, name, ether string) currency {
	return currency{kit.Must(token.Deploy(c, minter, token.Config{Name: name})).Address, minter, kit.Ether(ether)}
}

func (t currency) handle() token.Handle { return token.At(t.address) }

func (t currency) on(c *chain.Chain) token.Client { return token.Client{Chain: c, Address: t.address} }

// issue mints so many units for each holder, while a game is set up.
func (t currency) issue(c *chain.Chain, units uint64, holders ...chain.Address) {
	for _, holder := range holders {
		if err := t.on(c).Mint(t.minter, holder, units); err != nil {
			panic(err)
		}
	}
}

// approve is the step in which a holder lets a program take so many units.
func (t currency) approve(holder, spender chain.Address, units uint64) kit.Step {
	return kit.Say(holder, t.address, token.Approve{Spender: spender, Amount: units})
}

// fundWith gives a stranger so many units of each currency.
func fundWith(units uint64, currencies ...currency) func(*chain.Chain, chain.Address) error {
	return func(c *chain.Chain, stranger chain.Address) (err error) {
		for _, t := range currencies {
			err = errors.Join(err, t.on(c).Mint(t.minter, stranger, units))
		}
		return err
	}
}

// worthWith values an address at its balance and its units of each currency.
func worthWith(currencies ...currency) func(*chain.Chain, chain.Address) chain.Amount {
	return func(c *chain.Chain, a chain.Address) chain.Amount {
		sum := c.Balance(a)
		for _, t := range currencies {
			sum = sum.Add(t.price.Mul(kit.Must(t.on(c).BalanceOf(a))))
		}
		return sum
	}
}
