package third

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Ante pays a player's stake, and Leave takes it back before the other has paid.
// In each round the hider sends Hide, the seeker Point, and the hider Lift.
// Forfeit ends a match whose player has run out of time.
type (
	Ante  struct{}
	Leave struct{}
	Hide  struct{ Seal chain.Hash }
	Point struct{ Left bool }
	Lift  struct {
		Left bool
		Salt string
	}
	Forfeit struct{}
)

// shellMatch is the state of a match. The hider has seat 0, and the seeker seat 1.
type shellMatch struct {
	Paid          [2]bool
	Wins          [2]uint8
	Seal          chain.Hash
	Pointed, Left bool
	Due           uint64 // zero while no clock runs
}

// turn returns the seat that must move next.
func (m shellMatch) turn() int {
	if !m.Seal.IsZero() && !m.Pointed {
		return 1
	}
	return 0
}

func (l Lift) seal() chain.Hash { return sha256.Sum256(fmt.Append(nil, l.Left, l.Salt)) }

// Shells is a best of three between two named players. Its clock runs only in the
// first round, so whoever is losing a later one can keep both stakes in the game.
// The cure is to run the clock in every round.
func Shells(fixed bool) kit.Case {
	c := chain.New()
	hider, seeker := c.NewAccount("hider", chain.Ether(2)), c.NewAccount("seeker", chain.Ether(2))
	players, stake := []chain.Address{hider, seeker}, kit.Ether("0.75")
	match, owed := chain.NewVar[shellMatch]("match"), kit.NewLedger("owed")
	finish := func(ctx *chain.Context, m *shellMatch, winner int) {
		owed.Add(ctx, players[winner], stake.Mul(2))
		*m = shellMatch{}
	}
	// move runs f for a player, saves the match if f allows the move, and resets the clock.
	move := func(ctx *chain.Context, f func(m *shellMatch, seat int) bool) error {
		m, seat := match.Get(ctx), slices.Index(players, ctx.Sender())
		if seat < 0 || !f(&m, seat) {
			return errors.New("you cannot make that move now")
		}
		m.Due = 0
		if m.Paid[0] && m.Paid[1] && (fixed || m.Wins == [2]uint8{}) {
			m.Due = ctx.Height() + 28_800
		}
		match.Set(ctx, m)
		return nil
	}
	table := kit.Deploy(c, c.NewAccount("dev", chain.Ether(1)), "shells", collectFrom(owed),
		chain.OnMessage(func(ctx *chain.Context, _ Ante) error {
			return errors.Join(kit.Costs(ctx, stake), move(ctx, func(m *shellMatch, seat int) bool {
				ok := !m.Paid[seat]
				m.Paid[seat] = true
				return ok
			}))
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Leave) error {
			return errors.Join(ctx.Transfer(ctx.Sender(), stake), move(ctx, func(m *shellMatch, seat int) bool {
				ok := m.Paid[seat] && !m.Paid[1-seat]
				m.Paid[seat] = false
				return ok
			}))
		}),
		chain.OnMessage(func(ctx *chain.Context, h Hide) error {
			return move(ctx, func(m *shellMatch, seat int) bool {
				ok := seat == 0 && m.Paid[0] && m.Paid[1] && m.Seal.IsZero() && !h.Seal.IsZero()
				m.Seal = h.Seal
				return ok
			})
		}),
		chain.OnMessage(func(ctx *chain.Context, p Point) error {
			return move(ctx, func(m *shellMatch, seat int) bool {
				ok := seat == 1 && m.turn() == 1
				m.Pointed, m.Left = true, p.Left
				return ok
			})
		}),
		chain.OnMessage(func(ctx *chain.Context, l Lift) error {
			return move(ctx, func(m *shellMatch, seat int) bool {
				if seat != 0 || !m.Pointed || l.seal() != m.Seal {
					return false
				}
				winner := 0
				if l.Left == m.Left {
					winner = 1
				}
				*m = shellMatch{Paid: m.Paid, Wins: m.Wins}
				if m.Wins[winner]++; m.Wins[winner] == 2 {
					finish(ctx, m, winner)
				}
				return true
			})
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Forfeit) error {
			return move(ctx, func(m *shellMatch, _ int) bool {
				if m.Due == 0 || ctx.Height() < m.Due {
					return false
				}
				finish(ctx, m, 1-m.turn())
				return true
			})
		}))
	steps := []kit.Step{kit.Pay(hider, table, Ante{}, stake), kit.Pay(seeker, table, Ante{}, stake)}
	for _, pea := range []Lift{{true, "moss-kettle-4417"}, {false, "amber-otter-9052"}, {true, "slate-fiddle-2638"}} {
		steps = append(steps, kit.Say(hider, table, Hide{pea.seal()}), kit.Say(seeker, table, Point{true}), kit.Wait(2), kit.Say(hider, table, pea))
	}
	steps = append(steps, kit.Say(seeker, table, Collect{}))
	return kit.Case{Name: "Shells", Start: c, Kinds: kit.Shows(fixed, "Locked"), Honest: kit.Script(steps...)}
}
