package second

import (
	"errors"
	"fmt"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Save adds to anyone's savings, and locks them for so many days.
type Save struct {
	For  chain.Address
	Days uint32
}

// TimeLock lets a gift lengthen the lock on all of a player's savings, so a
// stranger's one wei locks them for good. The cure is that only their owner can.
func TimeLock(fixed bool) kit.Case {
	const day = 7200
	c := chain.New(chain.WithBlockTime(12 * time.Second))
	vera, will := c.NewAccount("vera", chain.Ether(4)), c.NewAccount("will", chain.Ether(4))
	savings, opens := kit.NewLedger("savings"), chain.NewMap[chain.Address, uint64]("opens")
	safe := kit.Deploy(c, vera, "safe",
		chain.OnMessage(func(ctx *chain.Context, m Save) error {
			if ctx.Value().IsZero() {
				return errors.New("send something to save")
			}
			savings.Add(ctx, m.For, ctx.Value())
			if !fixed || m.For == ctx.Sender() {
				at, _ := opens.Get(ctx, m.For)
				opens.Set(ctx, m.For, max(at, ctx.Height()+uint64(m.Days)*day))
			}
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ CashOut) error {
			if at, _ := opens.Get(ctx, ctx.Sender()); ctx.Height() < at {
				return fmt.Errorf("locked for %d more blocks", at-ctx.Height())
			}
			return savings.PayOut(ctx)
		}))
	return kit.Case{Name: "TimeLock", Start: c, Kinds: kit.Shows(fixed, "Locked"), Honest: kit.Script(
		kit.Pay(vera, safe, Save{vera, 7}, chain.Ether(3)),
		kit.Pay(will, safe, Save{will, 2}, kit.Ether("1.3")),
		kit.Wait(2*day),
		kit.Say(will, safe, CashOut{}),
		kit.Wait(5*day),
		kit.Say(vera, safe, CashOut{}),
	)}
}
