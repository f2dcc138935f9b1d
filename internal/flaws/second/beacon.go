package second

import (
	"crypto/sha256"
	"errors"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Pledge stakes on a hidden number, and Disclose opens it.
type (
	Pledge   struct{ Hash chain.Hash }
	Disclose struct{ Number [16]byte }
)

// Beacon picks one of three players from a number of each, and waits for ever
// for the last. The cure is a deadline, after which those who spoke share the pot.
func Beacon(fixed bool) kit.Case {
	type seat struct {
		Player chain.Address
		Hash   chain.Hash
		Spoke  bool
		Share  uint8
	}
	c := chain.New()
	stake := kit.Ether("0.5")
	table := chain.NewVar[[]seat]("table")
	hash := func(player chain.Address, n [16]byte) chain.Hash { return sha256.Sum256(append(n[:], player[:]...)) }
	find := func(ctx *chain.Context) ([]seat, int) {
		seats := table.Get(ctx)
		return seats, slices.IndexFunc(seats, func(s seat) bool { return s.Player == ctx.Sender() })
	}
	spoken := func(seats []seat) []seat {
		return slices.DeleteFunc(slices.Clone(seats), func(s seat) bool { return !s.Spoke })
	}
	share := func(ctx *chain.Context, winners []seat) (err error) {
		table.Set(ctx, nil)
		ctx.Cancel("deadline")
		for _, s := range winners {
			err = errors.Join(err, ctx.Transfer(s.Player, stake.Mul(3).Div(uint64(len(winners)))))
		}
		return err
	}
	game := kit.Deploy(c, c.NewAccount("dev", chain.Ether(1)), "beacon",
		chain.OnMessage(func(ctx *chain.Context, m Pledge) error {
			seats, i := find(ctx)
			if i >= 0 || len(seats) == 3 {
				return errors.New("there is no seat for you")
			}
			table.Set(ctx, append(seats, seat{Player: ctx.Sender(), Hash: m.Hash}))
			if err := kit.Costs(ctx, stake); err != nil || !fixed || len(seats) < 2 {
				return err
			}
			return ctx.Send(chain.Message{To: ctx.Self(), Msg: Expire{}, Delay: 3000, GasLimit: 250_000, Key: "deadline"})
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Quit) error {
			seats, i := find(ctx)
			if i < 0 || len(seats) == 3 {
				return errors.New("you cannot quit now")
			}
			table.Set(ctx, slices.Delete(seats, i, i+1))
			return ctx.Transfer(ctx.Sender(), stake)
		}),
		chain.OnMessage(func(ctx *chain.Context, m Disclose) error {
			seats, i := find(ctx)
			if i < 0 || len(seats) < 3 || seats[i].Hash != hash(ctx.Sender(), m.Number) {
				return errors.New("that opens no pledge of yours")
			}
			seats[i].Spoke, seats[i].Share = true, m.Number[0]%3
			if len(spoken(seats)) < 3 {
				table.Set(ctx, seats)
				return nil
			}
			// The order of arrival must not matter, or a player could quit and come back to change it.
			slices.SortFunc(seats, func(a, b seat) int { return slices.Compare(a.Player[:], b.Player[:]) })
			return share(ctx, []seat{seats[(seats[0].Share+seats[1].Share+seats[2].Share)%3]})
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Expire) error {
			if winners := spoken(table.Get(ctx)); len(winners) > 0 {
				return share(ctx, winners)
			}
			return share(ctx, table.Get(ctx))
		}).SelfOnly())
	var pledges, numbers []kit.Step
	for _, name := range []string{"sia", "tom", "una"} {
		player, noise := c.NewAccount(name, chain.Ether(2)), sha256.Sum256([]byte(name))
		n := [16]byte(noise[:])
		pledges = append(pledges, kit.Pay(player, game, Pledge{hash(player, n)}, stake))
		numbers = append(numbers, kit.Wait(1), kit.Say(player, game, Disclose{n}))
	}
	return kit.Case{Name: "Beacon", Start: c, Kinds: kit.Shows(fixed, "Locked"), Honest: kit.Script(append(pledges, numbers...)...)}
}
