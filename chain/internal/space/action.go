package space

import (
	"reflect"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
)

// Action is a transaction or a wait.
type Action struct {
	Tx     chain.Tx // if Sends
	Blocks uint64   // otherwise
	Sends  bool
}

// Send returns the action of sending a transaction.
func Send(tx chain.Tx) Action { return Action{Tx: tx, Sends: true} }

// Wait returns the action of letting blocks pass.
func Wait(blocks uint64) Action { return Action{Blocks: blocks} }

// ActionOf converts an explore.Action.
func ActionOf[A interface {
	Tx() (chain.Tx, bool)
	Blocks() uint64
}](a A) Action {
	tx, sends := a.Tx()
	return Action{Tx: tx, Blocks: a.Blocks(), Sends: sends}
}

// Equal reports whether two actions are the same.
func (a Action) Equal(b Action) bool {
	x, y := a.Tx.Msg, b.Tx.Msg
	a.Tx.Msg, b.Tx.Msg = nil, nil
	return a == b && reflect.DeepEqual(x, y)
}

// Actions appends to a list the actions that may be tried in a state.
type Actions func(c *chain.Chain, list []Action) []Action

// Move is an action with the results of its random draws.
type Move struct {
	Action
	Draws []int
}

// Clone returns a move with a list of draws of its own, which is nil if empty.
func (m Move) Clone() Move {
	if len(m.Draws) == 0 {
		return Move{Action: m.Action}
	}
	return Move{m.Action, slices.Clone(m.Draws)}
}
