package fourth

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// CastLine enters the open contest, or starts the next one. The timer Bite draws the
// catch. WeighIn claims a share of a closed contest's pot, by the weight of one's catch.
type (
	CastLine struct{}
	Bite     struct {
		Contest uint32
		Angler  chain.Address
	}
	WeighIn struct{ Contest uint32 }
)

// Angling keeps the books of one contest, and the first cast after its close starts
// them afresh. Shares that were not yet claimed are then nobody's. The cure is to
// keep the books of each contest.
func Angling(fixed bool) kit.Case {
	type contest struct {
		Number         uint32
		Closes, Pounds uint64
		Pot, PerPound  chain.Amount
	}
	c := chain.New()
	bailiff, anglers := c.NewAccount("bailiff", chain.Ether(1)), accounts(c, 1, "ola", "pia", "quin")
	fee, latest, owed := kit.Ether("0.1"), chain.NewVar[contest]("latest"), kit.NewLedger("owed")
	past, catches := chain.NewMap[uint32, contest]("past"), chain.NewMap[Bite, uint64]("catches")
	lake := kit.Deploy(c, bailiff, "lake", collectFrom(owed),
		chain.OnMessage(func(ctx *chain.Context, _ CastLine) error {
			k := latest.Get(ctx)
			if ctx.Height() >= k.Closes {
				if fixed && k.Number > 0 {
					past.Set(ctx, k.Number, k)
				}
				k = contest{Number: k.Number + 1, Closes: ctx.Height() + 200}
			}
			line := Bite{k.Number, ctx.Sender()}
			if _, cast := catches.Get(ctx, line); cast {
				return errors.New("each angler has one line")
			}
			if err := kit.Costs(ctx, fee); err != nil {
				return err
			}
			catches.Set(ctx, line, 0)
			k.Pot = k.Pot.Add(fee)
			latest.Set(ctx, k)
			return kit.After(ctx, 1, line)
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Bite) error {
			k, pounds := latest.Get(ctx), uint64(1+ctx.Random(4))
			k.Pounds += pounds
			latest.Set(ctx, k)
			catches.Set(ctx, m, pounds)
			return nil
		}).SelfOnly(),
		chain.OnMessage(func(ctx *chain.Context, m WeighIn) error {
			k, old := past.Get(ctx, m.Contest)
			if !old {
				k = latest.Get(ctx)
			}
			line := Bite{m.Contest, ctx.Sender()}
			pounds, _ := catches.Get(ctx, line)
			if k.Number != m.Contest || ctx.Height() < k.Closes || pounds == 0 {
				return fmt.Errorf("you have nothing to weigh in for contest %d", m.Contest)
			}
			if k.PerPound.IsZero() {
				k.PerPound = k.Pot.Mul(9).Div(10 * k.Pounds)
				owed.Add(ctx, bailiff, k.Pot.Sub(k.PerPound.Mul(k.Pounds)))
				if old {
					past.Set(ctx, k.Number, k)
				} else {
					latest.Set(ctx, k)
				}
			}
			catches.Delete(ctx, line)
			return ctx.Transfer(ctx.Sender(), k.PerPound.Mul(pounds))
		}))
	var steps []kit.Step
	for number := uint32(1); number <= 2; number++ {
		for _, angler := range anglers {
			steps = append(steps, kit.Pay(angler, lake, CastLine{}, fee))
		}
		steps = append(steps, kit.Wait(200))
		for _, angler := range anglers {
			steps = append(steps, kit.Say(angler, lake, WeighIn{number}))
		}
	}
	steps = append(steps, collect(lake, bailiff))
	return kit.Case{Name: "Angling", Start: c, Kinds: kit.Shows(fixed, "Locked"), Honest: kit.Script(steps...)}
}
