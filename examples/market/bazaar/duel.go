package bazaar

import (
	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
)

// fightGas is what the opponent sets aside for the timer. What is not used comes back.
const fightGas chain.Gas = 100_000

var (
	terms  = chain.NewVar[Terms]("terms")
	closed = chain.NewVar[bool]("closed") // the duel was accepted or withdrawn

	duelProgram = chain.NewProgram("duel",
		chain.Stores(terms, closed),
		chain.OnInit(func(ctx *chain.Context, t Terms) error { terms.Set(ctx, t); return nil }),
		chain.OnMessage(accept),
		chain.OnMessage(withdraw),
		chain.OnMessage(fight).SelfOnly(),
		chain.OnQuery(func(v *chain.View, _ GetTerms) (Terms, error) { return terms.Get(v), nil }),
	)
)

func accept(ctx *chain.Context, _ Accept) error {
	t := terms.Get(ctx)
	switch {
	case ctx.Sender() != t.Players[1]:
		return ErrNotOpponent
	case closed.Get(ctx):
		return ErrClosed
	}
	closed.Set(ctx, true)
	if err := token.At(t.Gold).TransferFrom(ctx, ctx.Sender(), ctx.Self(), t.Stake); err != nil {
		return err
	}
	// The draw waits for a timer. If it were made here, an opponent that is a
	// program could look at the result, and undo its call whenever it had lost.
	return ctx.Send(chain.Message{To: ctx.Self(), Msg: Fight{}, Delay: 1, GasLimit: fightGas})
}

func withdraw(ctx *chain.Context, _ Withdraw) error {
	t := terms.Get(ctx)
	switch {
	case ctx.Sender() != t.Players[0]:
		return ErrNotChallenger
	case closed.Get(ctx):
		return ErrClosed
	}
	closed.Set(ctx, true)
	return token.At(t.Gold).Transfer(ctx, ctx.Sender(), t.Stake)
}

func fight(ctx *chain.Context, _ Fight) error {
	t := terms.Get(ctx)
	won := Won{Winner: t.Players[0], Prize: 2 * t.Stake}
	if ctx.Random(t.Strength[0]+t.Strength[1]) >= t.Strength[0] {
		won.Winner = t.Players[1]
	}
	ctx.Emit(won)
	return token.At(t.Gold).Transfer(ctx, won.Winner, won.Prize)
}
