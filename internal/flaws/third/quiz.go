package third

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Guess enters the quiz with an answer. The mended quiz takes a SealedGuess
// instead, which Unseal opens once the entries have closed.
type (
	Guess       struct{ Answer string }
	SealedGuess struct{ Seal chain.Hash }
	Unseal      struct{ Answer string }
)

// Quiz shares the entry fees among all who were right, and takes answers in the
// open, so a stranger can hand in another's. The cure is to commit and then reveal.
func Quiz(fixed bool) kit.Case {
	type entry struct {
		Seal  chain.Hash
		Right bool
	}
	const entriesClose, answersClose = 2000, 6000
	c := chain.New()
	fee, solution := kit.Ether("0.25"), chain.Hash(sha256.Sum256([]byte("the drowned lighthouse")))
	entries := chain.NewMap[chain.Address, entry]("entries")
	entrants, winners := chain.NewVar[uint64]("entrants"), chain.NewVar[uint64]("winners")
	seal := func(player chain.Address, answer string) chain.Hash {
		return sha256.Sum256(append(player[:], answer...))
	}
	enter := func(ctx *chain.Context, e entry) error {
		if _, in := entries.Get(ctx, ctx.Sender()); in || ctx.Height() >= entriesClose {
			return fmt.Errorf("you may enter once, before block %d", entriesClose)
		}
		entries.Set(ctx, ctx.Sender(), e)
		entrants.Set(ctx, entrants.Get(ctx)+1)
		return kit.Costs(ctx, fee)
	}
	mark := func(ctx *chain.Context, answer string) entry {
		right := ctx.SHA256([]byte(answer)) == solution
		if right {
			winners.Set(ctx, winners.Get(ctx)+1)
		}
		return entry{Right: right}
	}
	routes := []chain.Route{chain.OnMessage(func(ctx *chain.Context, _ Collect) error {
		e, in := entries.Get(ctx, ctx.Sender())
		if !in || ctx.Height() < answersClose {
			return fmt.Errorf("entrants are paid from block %d", answersClose)
		}
		entries.Delete(ctx, ctx.Sender())
		switch n := winners.Get(ctx); {
		case n == 0:
			return ctx.Transfer(ctx.Sender(), fee)
		case e.Right:
			return ctx.Transfer(ctx.Sender(), fee.Mul(entrants.Get(ctx)).Div(n))
		}
		return errors.New("your answer was wrong")
	})}
	if fixed {
		routes = append(routes,
			chain.OnMessage(func(ctx *chain.Context, m SealedGuess) error { return enter(ctx, entry{Seal: m.Seal}) }).Payable(),
			chain.OnMessage(func(ctx *chain.Context, m Unseal) error {
				if ctx.Height() < entriesClose || ctx.Height() >= answersClose {
					return fmt.Errorf("seals are opened from block %d until block %d", entriesClose, answersClose)
				}
				if e, _ := entries.Get(ctx, ctx.Sender()); e.Seal != seal(ctx.Sender(), m.Answer) {
					return errors.New("that is not what you sealed")
				}
				entries.Set(ctx, ctx.Sender(), mark(ctx, m.Answer))
				return nil
			}))
	} else {
		routes = append(routes, chain.OnMessage(func(ctx *chain.Context, m Guess) error { return enter(ctx, mark(ctx, m.Answer)) }).Payable())
	}
	quiz := kit.Deploy(c, c.NewAccount("host", chain.Ether(1)), "quiz", routes...)
	var entering, opening []kit.Step
	for _, p := range [][2]string{{"bo", "a ship in a bottle"}, {"ada", "the drowned lighthouse"}, {"cy", "the harbour bell"}, {"di", "a mermaid's comb"}} {
		player, answer := c.NewAccount(p[0], chain.Ether(1)), p[1]
		if fixed {
			entering = append(entering, kit.Pay(player, quiz, SealedGuess{seal(player, answer)}, fee))
			opening = append(opening, kit.Say(player, quiz, Unseal{answer}))
		} else {
			entering = append(entering, kit.Pay(player, quiz, Guess{answer}, fee))
		}
	}
	return kit.Case{Name: "Quiz", Start: c, Kinds: kit.Shows(fixed, "FrontRun", "Profit"), Honest: kit.Script(
		kit.Script(entering...),
		kit.Wait(entriesClose),
		kit.Script(opening...),
		kit.Wait(answersClose-entriesClose),
		kit.Say(chain.AddressOf("ada"), quiz, Collect{}),
	)}
}
