package fourth

import (
	"errors"
	"slices"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Side is a team.
type Side uint8

// The teams. The zero Side is neither.
const (
	Home Side = iota + 1
	Away
)

// SuitUp pays a player's stake, and StandDown takes it back before all have paid.
// ScoreSheet is a captain's word on who won, and Adjudge the referee's.
// Lapse ends a match that has gone three days without a result.
type (
	SuitUp     struct{}
	StandDown  struct{}
	ScoreSheet struct{ Winner Side }
	Adjudge    struct{ Winner Side }
	Lapse      struct{}
)

// Scrimmage holds the stakes of a match of two against two that is played elsewhere.
// It provides for captains who agree, who disagree, and who both say nothing, but
// not for a loser who alone says nothing. The cure is to let a lone report stand.
func Scrimmage(fixed bool) kit.Case {
	type match struct {
		Paid     [4]bool
		Reports  [2]Side
		Deadline time.Time
		Over     bool
	}
	c := chain.New()
	referee := c.NewAccount("referee", chain.Ether(1))
	roster := accounts(c, 2, "ana", "bo", "cy", "dee") // each team's captain, and then its second player
	stake, state, owed := kit.Ether("0.5"), chain.NewVar[match]("match"), kit.NewLedger("owed")
	const patience = 72 * time.Hour
	live := func(m match) bool { return !m.Deadline.IsZero() && !m.Over }
	end := func(ctx *chain.Context, m match, winner Side) error {
		for i, player := range roster {
			switch winner {
			case 0:
				owed.Add(ctx, player, stake)
			case Side(i/2 + 1):
				owed.Add(ctx, player, stake.Mul(2))
			}
		}
		m.Over = true
		state.Set(ctx, m)
		return nil
	}
	pitch := kit.Deploy(c, referee, "pitch", collectFrom(owed),
		chain.OnMessage(func(ctx *chain.Context, _ SuitUp) error {
			m, i := state.Get(ctx), slices.Index(roster, ctx.Sender())
			if i < 0 || m.Paid[i] {
				return errors.New("you are not on the roster, or have paid")
			}
			if m.Paid[i] = true; !slices.Contains(m.Paid[:], false) {
				m.Deadline = ctx.Now().Add(patience)
			}
			state.Set(ctx, m)
			return kit.Costs(ctx, stake)
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ StandDown) error {
			m, i := state.Get(ctx), slices.Index(roster, ctx.Sender())
			if i < 0 || !m.Paid[i] || !m.Deadline.IsZero() {
				return errors.New("you have no stake that can be taken back")
			}
			m.Paid[i] = false
			state.Set(ctx, m)
			return ctx.Transfer(ctx.Sender(), stake)
		}),
		chain.OnMessage(func(ctx *chain.Context, s ScoreSheet) error {
			m, i := state.Get(ctx), slices.Index(roster, ctx.Sender())
			if !live(m) || i != 0 && i != 2 || m.Reports[i/2] != 0 || s.Winner != Home && s.Winner != Away {
				return errors.New("each captain names the winner once, during the match")
			}
			if m.Reports[i/2] = s.Winner; m.Reports[0] == m.Reports[1] {
				return end(ctx, m, s.Winner)
			}
			m.Deadline = ctx.Now().Add(patience)
			state.Set(ctx, m)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, a Adjudge) error {
			m := state.Get(ctx)
			if ctx.Sender() != referee || !live(m) || slices.Contains(m.Reports[:], 0) || a.Winner > Away {
				return errors.New("the referee rules only when the captains disagree")
			}
			return end(ctx, m, a.Winner)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Lapse) error {
			m := state.Get(ctx)
			switch {
			case !live(m) || ctx.Now().Before(m.Deadline):
				return errors.New("no match has run out of time")
			case (m.Reports[0] == 0) == (m.Reports[1] == 0):
				return end(ctx, m, 0)
			case fixed:
				return end(ctx, m, max(m.Reports[0], m.Reports[1]))
			}
			return errors.New("a result is waiting to be confirmed")
		}))
	var steps []kit.Step
	for _, player := range roster {
		steps = append(steps, kit.Pay(player, pitch, SuitUp{}, stake))
	}
	steps = append(steps, kit.Wait(600), kit.Say(roster[0], pitch, ScoreSheet{Home}),
		kit.Wait(20), kit.Say(roster[2], pitch, ScoreSheet{Home}), collect(pitch, roster[:2]...))
	return kit.Case{Name: "Scrimmage", Start: c, Kinds: kit.Shows(fixed, "Locked"), Honest: kit.Script(steps...)}
}
