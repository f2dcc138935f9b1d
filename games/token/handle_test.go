package token_test

import (
	"errors"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/games/token"
)

// inAHandler runs f in a new program, which alice has allowed to take 50.
func (w world) inAHandler(f func(ctx *chain.Context) error) *chaintest.Outcome {
	type Run struct{}
	game := w.MustDeploy(carl, chain.NewProgram("game", chain.OnMessage(func(ctx *chain.Context, _ Run) error { return f(ctx) })), nil)
	w.send(alice, token.Approve{Spender: game, Amount: 50})
	return w.Try(chain.Tx{From: carl, To: game, Msg: Run{}})
}

func TestAProgramHoldsAndSpendsTokensAsItself(t *testing.T) {
	w := newWorld(t)
	gold := token.At(w.gold.Address)
	var seen []uint64
	w.inAHandler(func(ctx *chain.Context) error {
		err := errors.Join(gold.TransferFrom(ctx, alice, ctx.Self(), 45), gold.Transfer(ctx, carl, 10), gold.Burn(ctx, 5), gold.Approve(ctx, bob, 7))
		seen = []uint64{
			must(gold.BalanceOf(ctx, ctx.Self())), must(gold.TotalSupply(ctx)),
			must(gold.Allowance(ctx, alice, ctx.Self())), must(gold.Allowance(ctx, ctx.Self(), bob)),
		}
		return err
	}).Succeeds()
	w.Equal(seen, []uint64{30, 95, 5, 7})
	w.Equal(w.books(), books{Alice: 55, Carl: 10, Supply: 95, Allowed: 30})
}

func TestAProgramMintsTheTokenThatItDeployed(t *testing.T) {
	w := newWorld(t)
	gems := token.Client{Chain: w.Chain.Chain}
	w.inAHandler(func(ctx *chain.Context) (err error) {
		if gems.Address, err = ctx.Deploy(token.Program(), token.Config{Name: "gems"}, chain.Amount{}); err != nil {
			return err
		}
		return token.At(gems.Address).Mint(ctx, bob, 3)
	}).Succeeds()
	w.Equal(must(gems.BalanceOf(bob)), uint64(3))
}

func TestARefusedPaymentUndoesTheEarlierOnes(t *testing.T) {
	w := newWorld(t)
	gold := token.At(w.gold.Address)
	w.inAHandler(func(ctx *chain.Context) error {
		return errors.Join(gold.TransferFrom(ctx, alice, bob, 40), gold.TransferFrom(ctx, alice, carl, 40))
	}).Fails(token.ErrInsufficientAllowance).FailsInside(token.ErrInsufficientAllowance).Emits()
	w.Equal(w.books(), opening)
}

func TestAnAccountIsNoToken(t *testing.T) {
	w := newWorld(t)
	w.inAHandler(func(ctx *chain.Context) error { return token.At(bob).TransferFrom(ctx, alice, carl, 1) }).Fails(chain.ErrNoProgram)
}
