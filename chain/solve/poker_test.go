package solve_test

import (
	"errors"
	"slices"
	"strconv"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/solve"
)

// pokerRules describe a limit game with one card each and an ante of 1 ether.
type pokerRules struct {
	Ranks, Suits int
	Raises       []uint64 // in ether, for each betting round; a card is turned up before the second
	MaxRaises    int      // in one round
}

var (
	kuhnRules  = pokerRules{Ranks: 3, Suits: 1, Raises: []uint64{1}, MaxRaises: 1}
	leducRules = pokerRules{Ranks: 3, Suits: 2, Raises: []uint64{2, 4}, MaxRaises: 2}
)

type pokerTable struct {
	Seats               [2]chain.Address
	Owed                uint64 // by the player whose turn it is
	Seated, Turn, Round uint8
	Acted, Raised       uint8 // in this round
	Over                bool
}

type (
	ante     struct{}
	bet      struct{} // its value says whether it checks, calls or raises
	fold     struct{}
	showdown struct{ First, Second, Board int } // ranks, from the dealer; Board is -1 for none
)

var (
	pokerState  = chain.NewVar[pokerTable]("table")
	errNotLegal = errors.New("the move is not legal")
)

func (rules pokerRules) program() chain.Program {
	return chain.NewProgram("poker",
		chain.OnCall(takeSeat).Payable(), chain.OnCall(rules.bet).Payable(), chain.OnCall(giveUp), chain.OnMessage(rules.showdown))
}

func takeSeat(ctx *chain.Context, _ ante) (pokerTable, error) {
	t := pokerState.Get(ctx)
	if t.Seated == 2 || ctx.Value() != chain.Ether(1) {
		return t, errNotLegal
	}
	t.Seats[t.Seated] = ctx.Sender()
	t.Seated++
	pokerState.Set(ctx, t)
	return t, nil
}

func (rules pokerRules) bet(ctx *chain.Context, _ bet) (pokerTable, error) {
	t := pokerState.Get(ctx)
	switch {
	case t.Over || int(t.Round) == len(rules.Raises) || ctx.Sender() != t.Seats[t.Turn]:
		return t, errNotLegal
	case ctx.Value() == chain.Ether(t.Owed+rules.Raises[t.Round]) && int(t.Raised) < rules.MaxRaises:
		t.Owed, t.Turn, t.Acted, t.Raised = rules.Raises[t.Round], 1-t.Turn, t.Acted+1, t.Raised+1
	case ctx.Value() != chain.Ether(t.Owed):
		return t, errNotLegal
	case t.Acted == 0:
		t.Turn, t.Acted = 1, 1
	default:
		t.Owed, t.Turn, t.Acted, t.Raised, t.Round = 0, 0, 0, 0, t.Round+1
	}
	pokerState.Set(ctx, t)
	return t, nil
}

func giveUp(ctx *chain.Context, _ fold) (pokerTable, error) {
	t := pokerState.Get(ctx)
	if t.Over || t.Owed == 0 || ctx.Sender() != t.Seats[t.Turn] {
		return t, errNotLegal
	}
	t.Over = true
	pokerState.Set(ctx, t)
	return t, ctx.Transfer(t.Seats[1-t.Turn], ctx.Balance())
}

func (rules pokerRules) showdown(ctx *chain.Context, m showdown) error {
	t := pokerState.Get(ctx)
	if t.Over || int(t.Round) < len(rules.Raises) || ctx.Sender() != dealer {
		return errNotLegal
	}
	t.Over = true
	pokerState.Set(ctx, t)
	switch pot := ctx.Balance(); {
	case m.First == m.Second:
		return errors.Join(ctx.Transfer(t.Seats[0], pot.Div(2)), ctx.Transfer(t.Seats[1], pot.Div(2)))
	case m.First == m.Board, m.Second != m.Board && m.First > m.Second:
		return ctx.Transfer(t.Seats[0], pot)
	default:
		return ctx.Transfer(t.Seats[1], pot)
	}
}

func (rules pokerRules) game() solve.Game {
	c := newChain()
	table := must(c.Deploy(dealer, rules.program(), nil))
	players := []chain.Address{alice, bob}
	return solve.Game{Start: c, Players: players, Play: func(r *solve.Round) error {
		deck := []int{0, 1, 2, 3, 4, 5}[:rules.Ranks*rules.Suits]
		deal := func(to ...chain.Address) (rank int) {
			i := r.Chance(len(deck))
			card := deck[i]
			deck = slices.Delete(deck, i, i+1)
			r.Show("card "+strconv.Itoa(card), to...)
			return card / rules.Suits
		}
		var t pokerTable
		send := func(from chain.Address, msg any, ether uint64) {
			t = must(chain.Call[pokerTable](r.Chain, chain.Tx{From: from, To: table, Msg: msg, Value: chain.Ether(ether)}))
		}
		send(alice, ante{}, 1)
		send(bob, ante{}, 1)
		cards := showdown{deal(alice), deal(bob), -1}
		for !t.Over && int(t.Round) < len(rules.Raises) {
			if t.Round == 1 && t.Acted == 0 {
				cards.Board = deal()
			}
			options := []string{"fold", "call", "raise"}
			if t.Owed == 0 {
				options = []string{"check", "raise"}
			} else if int(t.Raised) == rules.MaxRaises {
				options = options[:2]
			}
			switch player := players[t.Turn]; options[r.Choose(player, options...)] {
			case "fold":
				send(player, fold{}, 0)
			case "raise":
				send(player, bet{}, t.Owed+rules.Raises[t.Round])
			default:
				send(player, bet{}, t.Owed)
			}
		}
		if t.Over {
			return nil
		}
		_, err := r.Chain.Send(chain.Tx{From: dealer, To: table, Msg: cards})
		return err
	}}
}
