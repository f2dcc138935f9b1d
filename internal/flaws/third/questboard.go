package third

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// PostQuest offers its value as a reward, Award gives that to a hunter, and Revoke takes it back.
type (
	PostQuest struct{ Title string }
	Award     struct {
		Quest  uint64
		Hunter chain.Address
	}
	Revoke struct{ Quest uint64 }
)

// QuestBoard lets a patron revoke a quest that has been awarded, so its reward is
// paid twice. The cure is to revoke only a quest that is still open.
func QuestBoard(fixed bool) kit.Case {
	type quest struct {
		Patron           chain.Address
		Reward           chain.Amount
		Awarded, Revoked bool
	}
	c := chain.New()
	crier, abbot, miller := c.NewAccount("crier", chain.Ether(1)), c.NewAccount("abbot", chain.Ether(5)), c.NewAccount("miller", chain.Ether(5))
	ranger := c.NewAccount("ranger", chain.Ether(1))
	quests, owed := chain.NewMap[uint64, quest]("quests"), kit.NewLedger("owed")
	board := kit.Deploy(c, crier, "board", collectFrom(owed),
		chain.OnCall(func(ctx *chain.Context, m PostQuest) (uint64, error) {
			if m.Title == "" || len(m.Title) > 60 || ctx.Value().IsZero() {
				return 0, errors.New("a quest needs a reward, and a title of up to 60 bytes")
			}
			id, fee := uint64(quests.Len(ctx))+1, ctx.Value().Div(50)
			owed.Add(ctx, crier, fee)
			quests.Set(ctx, id, quest{Patron: ctx.Sender(), Reward: ctx.Value().Sub(fee)})
			ctx.Emit(m)
			return id, nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Award) error {
			q, _ := quests.Get(ctx, m.Quest)
			if q.Patron != ctx.Sender() || q.Awarded || q.Revoked || m.Hunter.IsZero() {
				return fmt.Errorf("you cannot award quest %d to %v", m.Quest, m.Hunter)
			}
			q.Awarded = true
			quests.Set(ctx, m.Quest, q)
			owed.Add(ctx, m.Hunter, q.Reward)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, m Revoke) error {
			q, _ := quests.Get(ctx, m.Quest)
			if q.Patron != ctx.Sender() || q.Revoked || fixed && q.Awarded {
				return fmt.Errorf("you cannot revoke quest %d", m.Quest)
			}
			q.Revoked = true
			quests.Set(ctx, m.Quest, q)
			owed.Add(ctx, q.Patron, q.Reward)
			return nil
		}))
	return kit.Case{Name: "QuestBoard", Start: c, Kinds: kit.Shows(fixed, "Profit"), Honest: kit.Script(
		kit.Pay(abbot, board, PostQuest{"Find the lost bell"}, chain.Ether(2)),
		kit.Pay(miller, board, PostQuest{"Rats in the loft"}, kit.Ether("0.5")),
		kit.Wait(40),
		kit.Say(abbot, board, Award{1, ranger}),
		kit.Say(miller, board, Revoke{2}),
		kit.Say(ranger, board, Collect{}),
		kit.Say(miller, board, Collect{}),
		kit.Say(crier, board, Collect{}),
	)}
}
