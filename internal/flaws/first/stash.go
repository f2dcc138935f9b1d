package first

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Claim names the first keeper of the records, and Retire shuts them for good.
// Book adds to a player's entry, and Clear empties it.
type (
	Claim  struct{}
	Retire struct{}
	Book   struct {
		Player chain.Address
		Amount chain.Amount
	}
	Clear struct{ Player chain.Address }
)

// Stash keeps its books in a second program, whose keeper was never named. A
// stranger can claim that post and retire the books, and then nobody can
// withdraw. The cure is to name the keeper at the start, and to let a retired
// program still pay out.
func Stash(fixed bool) kit.Case {
	c := chain.New()
	dev, vic, wen := c.NewAccount("dev", chain.Ether(1)), c.NewAccount("vic", chain.Ether(4)), c.NewAccount("wen", chain.Ether(4))
	keeper, retired, entries := chain.NewVar[chain.Address]("keeper"), chain.NewVar[bool]("retired"), kit.NewLedger("entries")
	errClosed := errors.New("the records are closed to you")
	var stash chain.Address
	records := kit.Deploy(c, dev, "records",
		chain.OnMessage(func(ctx *chain.Context, _ Claim) error {
			if !keeper.Get(ctx).IsZero() {
				return errors.New("the records have a keeper")
			}
			keeper.Set(ctx, ctx.Sender())
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Retire) error {
			if ctx.Sender() != keeper.Get(ctx) {
				return errClosed
			}
			retired.Set(ctx, true)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, m Book) error {
			if ctx.Sender() != stash || retired.Get(ctx) {
				return errClosed
			}
			entries.Add(ctx, m.Player, m.Amount)
			return nil
		}),
		chain.OnCall(func(ctx *chain.Context, m Clear) (chain.Amount, error) {
			if ctx.Sender() != stash || !fixed && retired.Get(ctx) {
				return chain.Amount{}, errClosed
			}
			sum := entries.Of(ctx, m.Player)
			entries.Delete(ctx, m.Player)
			return sum, nil
		}))
	stash = kit.Deploy(c, dev, "stash",
		chain.OnMessage(func(ctx *chain.Context, _ Deposit) error {
			_, err := chain.Invoke[any](ctx, chain.Message{To: records, Msg: Book{ctx.Sender(), ctx.Value()}})
			return err
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Withdraw) error {
			sum, err := chain.Invoke[chain.Amount](ctx, chain.Message{To: records, Msg: Clear{ctx.Sender()}})
			if err != nil {
				return err
			}
			return ctx.Transfer(ctx.Sender(), sum)
		}))
	if fixed {
		kit.Must(c.Send(chain.Tx{From: dev, To: records, Msg: Claim{}}))
	}
	return kit.Case{Name: "Stash", Start: c, Kinds: kit.Shows(fixed, "Locked"), Honest: kit.Script(
		kit.Pay(vic, stash, Deposit{}, kit.Ether("1.5")),
		kit.Pay(wen, stash, Deposit{}, kit.Ether("2.2")),
		kit.Wait(30),
		kit.Say(vic, stash, Withdraw{}),
		kit.Say(wen, stash, Withdraw{}),
	)}
}
