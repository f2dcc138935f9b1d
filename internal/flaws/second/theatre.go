package second

import (
	"errors"
	"fmt"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Reserve holds seats against a deposit for each, and Release gives one up.
type (
	Reserve struct{ Seats []uint8 }
	Release struct{ Seat uint8 }
)

// Theatre checks the same payment for each seat of a booking, so one deposit
// holds many seats and each is refunded. The cure is to check the total.
func Theatre(fixed bool) kit.Case {
	c := chain.New(chain.WithBlockTime(2 * time.Second))
	gia, hugo := c.NewAccount("gia", chain.Ether(2)), c.NewAccount("hugo", chain.Ether(2))
	deposit := kit.Ether("0.15")
	seats := chain.NewMap[uint8, chain.Address]("seats")
	hall := kit.Deploy(c, gia, "theatre",
		chain.OnMessage(func(ctx *chain.Context, m Reserve) error {
			if len(m.Seats) == 0 {
				return errors.New("name a seat")
			}
			due := deposit
			if fixed {
				due = deposit.Mul(uint64(len(m.Seats)))
			}
			for _, seat := range m.Seats {
				if _, taken := seats.Get(ctx, seat); taken || seat < 1 || seat > 40 {
					return fmt.Errorf("seat %d is not free", seat)
				}
				if err := kit.Costs(ctx, due); err != nil {
					return err
				}
				seats.Set(ctx, seat, ctx.Sender())
			}
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Release) error {
			if holder, _ := seats.Get(ctx, m.Seat); holder != ctx.Sender() {
				return errors.New("that is not your seat")
			}
			seats.Delete(ctx, m.Seat)
			return ctx.Transfer(ctx.Sender(), deposit)
		}))
	return kit.Case{Name: "Theatre", Start: c, Kinds: kit.Shows(fixed, "Profit"), Honest: kit.Script(
		kit.Pay(gia, hall, Reserve{[]uint8{14}}, deposit),
		kit.Pay(hugo, hall, Reserve{[]uint8{15}}, deposit),
		kit.Wait(5),
		kit.Say(gia, hall, Release{14}),
	)}
}
