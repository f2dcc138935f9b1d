package calltree

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/gamechain-go/gamechain/chain"
)

// The messages, queries and events of an actor. Each has a twin in Actor.sol.
type (
	run struct {
		Plan       Plan
		First, End uint64
	}
	runUnpaid run
	ask       run
	create    struct {
		ID  uint64
		Run run
	}
	bump    struct{}
	dive    struct{}
	unknown struct{}
	state   struct{}

	born struct{ ID uint64 }
	seen struct {
		Step, Sum      uint64
		Sender, Origin chain.Address
		Value, Balance chain.Amount
	}
)

// stored is all that an actor stores.
type stored struct {
	Cells [4]uint64
	Child chain.Address
}

// refusal is the error of the step with this index.
type refusal uint64

func (r refusal) Error() string { return fmt.Sprintf("refused at step %d", uint64(r)) }

var (
	cells = chain.NewMap[uint64, uint64]("cells")
	child = chain.NewVar[chain.Address]("child")
)

// actorProgram returns the Go twin of Actor.sol. Two IDs in three give an actor
// that takes value alone and unknown messages.
func actorProgram(id uint64) chain.Program {
	routes := []chain.Route{
		chain.OnInit(func(ctx *chain.Context, m create) error {
			ctx.Emit(born{m.ID})
			_, err := perform(ctx, m.Run)
			return err
		}).Payable(),
		chain.OnCall(perform).Payable(),
		chain.OnCall(func(ctx *chain.Context, m runUnpaid) (uint64, error) { return perform(ctx, run(m)) }),
		chain.OnQuery(answer),
		chain.OnMessage(func(ctx *chain.Context, _ bump) error {
			cells.Set(ctx, 1, mix(cell(ctx, 1), 1))
			return nil
		}),
		chain.OnCall(func(ctx *chain.Context, m dive) (uint64, error) {
			below, err := chain.Invoke[uint64](ctx, chain.Message{To: ctx.Self(), Msg: m})
			if errors.Is(err, chain.ErrLimit) {
				return 0, nil
			}
			return below + 1, err
		}),
		chain.OnQuery(func(v *chain.View, _ state) (stored, error) {
			return stored{[4]uint64{cell(v, 0), cell(v, 1), cell(v, 2), cell(v, 3)}, child.Get(v)}, nil
		}),
	}
	if id%3 != 0 {
		routes = append(routes, chain.OnOther(other).Payable())
	}
	return chain.NewProgram("actor", routes...)
}

// other accepts, refuses, or re-enters a sender that is a program, depending on the value.
func other(ctx *chain.Context, msg any) (err error) {
	kind := uint64(1)
	if msg != nil {
		kind = 2
	}
	cells.Set(ctx, 0, mix(cell(ctx, 0), kind))
	switch choice := wei(ctx.Value()) % 4; {
	case choice == 2:
		err = refusal(math.MaxUint64)
	case choice == 1 && ctx.IsProgram(ctx.Sender()):
		_, err = chain.Invoke[any](ctx, chain.Message{To: ctx.Sender(), Msg: bump{}})
	}
	return err
}

func perform(ctx *chain.Context, m run) (sum uint64, err error) {
	for i := m.First; i < m.End && err == nil; i = m.Plan[i].End {
		s := m.Plan[i]
		to, below := resolve(&ctx.View, s), run{m.Plan, i + 1, s.End}
		switch s.Target {
		case targetSender:
			to = ctx.Sender()
		case targetOrigin:
			to = ctx.Origin()
		}
		switch s.Op {
		case opStore:
			if s.Value == 0 {
				cells.Delete(ctx, s.Key%4)
			} else {
				cells.Set(ctx, s.Key%4, mix(sum, s.Value))
			}
		case opEmit:
			ctx.Emit(seen{i, sum, ctx.Sender(), ctx.Origin(), ctx.Value(), ctx.Balance()})
		case opHash:
			hash := ctx.Keccak256(binary.BigEndian.AppendUint64(nil, sum))
			sum = binary.BigEndian.Uint64(hash[:])
		case opInvoke, opInvokeUnpaid, opInvokeUnknown, opPay:
			msg := map[uint8]any{opInvoke: below, opInvokeUnpaid: runUnpaid(below), opInvokeUnknown: unknown{}}[s.Op]
			reply, failure := chain.Invoke[any](ctx, chain.Message{To: to, Msg: msg, Value: chain.Wei(s.Value)})
			number, _ := reply.(uint64)
			sum, err = settle(s, number, failure, sum)
		case opDeploy:
			made, failure := ctx.Deploy(actorProgram(s.Key), create{s.Key, below}, chain.Wei(s.Value))
			if failure == nil {
				child.Set(ctx, made)
			}
			sum, err = settle(s, 0, failure, sum)
		default:
			sum, err = observe(&ctx.View, m.Plan, i, to, sum)
		}
	}
	return sum, err
}

func answer(v *chain.View, q ask) (sum uint64, err error) {
	for i := q.First; i < q.End && err == nil; i = q.Plan[i].End {
		sum, err = observe(v, q.Plan, i, resolve(v, q.Plan[i]), sum)
	}
	return sum, err
}

// observe carries out one of the steps that change nothing.
func observe(v *chain.View, plan Plan, i uint64, to chain.Address, sum uint64) (uint64, error) {
	s := plan[i]
	switch s.Op {
	case opRefuse:
		return 0, refusal(i)
	case opPanic:
		panic("planned")
	case opLoad:
		return mix(sum, cell(v, s.Key%4)), nil
	case opLook:
		sum = mix(mix(sum, wei(v.BalanceOf(to))), bit(v.IsProgram(to)))
		return mix(sum, bit(!v.BlockHash(s.Key).IsZero())), nil
	}
	reply, err := chain.Read[uint64](v, to, ask{plan, i + 1, s.End})
	return settle(s, reply, err, sum)
}

// settle adds a call's reply or the cause of its failure to the sum, or passes the failure up.
func settle(s Step, reply uint64, err error, sum uint64) (uint64, error) {
	step, refused := errors.AsType[refusal](err)
	switch {
	case err == nil:
		return mix(mix(sum, 1), reply), nil
	case !s.Tolerant:
		return 0, err
	case refused:
		return mix(mix(sum, 4), uint64(step)), nil
	case errors.Is(err, chain.ErrPanic):
		return mix(sum, 3), nil
	}
	return mix(sum, 2), nil
}

// resolve finds the targets that a query can know too.
func resolve(v *chain.View, s Step) chain.Address {
	switch s.Target {
	case targetSelf:
		return v.Self()
	case targetChild:
		return child.Get(v)
	}
	return s.To
}

func cell(r chain.Reader, key uint64) uint64 {
	value, _ := cells.Get(r, key)
	return value
}

func mix(sum, n uint64) uint64 { return sum*1_000_003 + n + 1 }

func wei(a chain.Amount) uint64 { return a.Uint256().Uint64() }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
