package solve_test

import (
	"fmt"
	"strconv"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/solve"
)

// diceRules describe liar's dice with one die each and a stake of 1 ether. The
// highest face is wild. Bids are numbered from 1, by count and then by face.
type diceRules struct{ Faces int }

type diceTable struct {
	Seats             [2]chain.Address
	Seated, Turn, Bid uint8
	Called            bool
}

type (
	stake    struct{}
	bid      struct{ Number uint8 }
	callLiar struct{}
	liftCups struct{ Dice [2]int } // from the dealer, with faces from 0
)

var diceState = chain.NewVar[diceTable]("table")

func (rules diceRules) program() chain.Program {
	return chain.NewProgram("liar's dice",
		chain.OnMessage(placeStake).Payable(), chain.OnMessage(rules.bid), chain.OnMessage(challenge), chain.OnMessage(rules.settle))
}

func placeStake(ctx *chain.Context, _ stake) error {
	t := diceState.Get(ctx)
	if t.Seated == 2 || ctx.Value() != chain.Ether(1) {
		return errNotLegal
	}
	t.Seats[t.Seated] = ctx.Sender()
	t.Seated++
	diceState.Set(ctx, t)
	return nil
}

func (rules diceRules) bid(ctx *chain.Context, m bid) error {
	t := diceState.Get(ctx)
	if t.Called || ctx.Sender() != t.Seats[t.Turn] || m.Number <= t.Bid || int(m.Number) > 2*rules.Faces {
		return errNotLegal
	}
	t.Bid, t.Turn = m.Number, 1-t.Turn
	diceState.Set(ctx, t)
	return nil
}

func challenge(ctx *chain.Context, _ callLiar) error {
	t := diceState.Get(ctx)
	if t.Called || ctx.Sender() != t.Seats[t.Turn] || t.Bid == 0 {
		return errNotLegal
	}
	t.Called = true
	diceState.Set(ctx, t)
	return nil
}

func (rules diceRules) settle(ctx *chain.Context, m liftCups) error {
	t := diceState.Get(ctx)
	if !t.Called || ctx.Sender() != dealer {
		return errNotLegal
	}
	missing, face := int(t.Bid-1)/rules.Faces+1, int(t.Bid-1)%rules.Faces
	for _, die := range m.Dice {
		if die == face || die == rules.Faces-1 {
			missing--
		}
	}
	diceState.Set(ctx, diceTable{})
	if missing > 0 {
		return ctx.Transfer(t.Seats[t.Turn], ctx.Balance())
	}
	return ctx.Transfer(t.Seats[1-t.Turn], ctx.Balance())
}

func (rules diceRules) game() solve.Game {
	c := newChain()
	table := must(c.Deploy(dealer, rules.program(), nil))
	players := []chain.Address{alice, bob}
	var moves []string
	for i := range 2 * rules.Faces {
		moves = append(moves, fmt.Sprintf("%d of %d", i/rules.Faces+1, i%rules.Faces+1))
	}
	bids := len(moves)
	moves = append(moves, "liar")
	return solve.Game{Start: c, Players: players, Play: func(r *solve.Round) error {
		send := func(from chain.Address, msg any, ether uint64) {
			must(chain.Call[any](r.Chain, chain.Tx{From: from, To: table, Msg: msg, Value: chain.Ether(ether)}))
		}
		var cups liftCups
		for i, player := range players {
			send(player, stake{}, 1)
			cups.Dice[i] = r.Chance(rules.Faces)
			r.Show(strconv.Itoa(cups.Dice[i]+1), player)
		}
		turn, number := 0, 1+r.Choose(alice, moves[:bids]...)
		for number <= bids {
			send(players[turn], bid{uint8(number)}, 0)
			turn = 1 - turn
			number += 1 + r.Choose(players[turn], moves[number:]...)
		}
		send(players[turn], callLiar{}, 0)
		send(dealer, cups, 0)
		return nil
	}}
}
