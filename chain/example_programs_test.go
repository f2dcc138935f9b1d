package chain_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/chain"
)

// A farm asks a well for water every ten blocks, until the well runs dry.
func Example_twoPrograms() {
	type (
		Draw  struct{}
		Plant struct{ Well chain.Address }
		Tick  struct{ Well chain.Address }
	)
	drawn := chain.NewVar[int]("drawn")
	well := chain.NewProgram("well", chain.OnCall(func(ctx *chain.Context, _ Draw) (bucket int, err error) {
		if drawn.Get(ctx) == 2 {
			return 0, errors.New("the well is dry")
		}
		drawn.Set(ctx, drawn.Get(ctx)+1)
		return drawn.Get(ctx), nil
	}))

	// The farm's own balance buys the gas, so the timer can go on for good.
	arm := func(ctx *chain.Context, next Tick) error {
		return ctx.Send(chain.Message{To: ctx.Self(), Msg: next, Delay: 10, GasLimit: 100_000, ProgramPays: true, Key: "tick"})
	}
	farm := chain.NewProgram("farm",
		chain.OnInit(func(ctx *chain.Context, m Plant) error { return arm(ctx, Tick(m)) }).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Tick) error {
			return errors.Join(ctx.Send(chain.Message{To: m.Well, Msg: Draw{}, Key: "water"}), arm(ctx, m))
		}).SelfOnly(),
		chain.OnMessage(func(ctx *chain.Context, r chain.Reply) error {
			if r.Err != nil {
				ctx.Cancel("tick")
				ctx.Emit(fmt.Sprintf("block %d: %v", ctx.Height(), r.Err))
			} else {
				ctx.Emit(fmt.Sprintf("block %d: bucket %d of %s", ctx.Height(), r.Value.(int), r.Key))
			}
			return nil
		}),
	)

	c := chain.New()
	alice := c.NewAccount("alice", chain.Ether(10))
	address, err := c.Deploy(alice, well, nil)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := c.DeployTx(farm, chain.Tx{From: alice, Msg: Plant{Well: address}, Value: chain.Ether(1)}); err != nil {
		log.Fatal(err)
	}
	for _, event := range chain.Events[string](c.Advance(100)...) {
		fmt.Println(event)
	}
	fmt.Println(len(c.Pending()), "pending")
	// Output:
	// block 10: bucket 1 of water
	// block 20: bucket 2 of water
	// block 30: the well is dry
	// 0 pending
}
