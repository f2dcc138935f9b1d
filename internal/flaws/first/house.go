package first

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
)

// Skim takes some of a house's bank out, for its owner.
type Skim struct{ Amount chain.Amount }

// promised is what a house would owe if every open bet won.
var promised = chain.NewVar[chain.Amount]("promised")

// promise sets a prize aside, or refuses a bet that the house cannot cover.
func promise(ctx *chain.Context, prize chain.Amount) error {
	if free := ctx.Balance().Sub(promised.Get(ctx)); free.Cmp(prize) < 0 {
		return fmt.Errorf("the house can cover only %v", free)
	}
	promised.Set(ctx, promised.Get(ctx).Add(prize))
	return nil
}

// settle frees a prize that was promised, and pays it if the bet won.
func settle(ctx *chain.Context, player chain.Address, prize chain.Amount, won bool) error {
	promised.Set(ctx, promised.Get(ctx).Sub(prize))
	if !won {
		return nil
	}
	return ctx.Transfer(player, prize)
}

// skimBy lets the owner take what is not promised.
func skimBy(owner chain.Address) chain.Route {
	return chain.OnMessage(func(ctx *chain.Context, m Skim) error {
		if ctx.Sender() != owner || ctx.Balance().Sub(promised.Get(ctx)).Cmp(m.Amount) < 0 {
			return errors.New("that is not yours to take")
		}
		return ctx.Transfer(owner, m.Amount)
	})
}
