package explore

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/gamechain-go/gamechain/chain"
)

// Model is a game to search.
type Model struct {
	Start   *chain.Chain // forked, never changed
	Actions Actions
	Checks  []Check
}

// Actions lists what may be tried in a state. Actions that will be refused are
// welcome: a missing refusal is a common bug.
type Actions func(c *chain.Chain) []Action

// Predicate says whether something is so in a state.
type Predicate func(c *chain.Chain) bool

// Action is a transaction or a wait.
type Action struct {
	tx     chain.Tx
	blocks uint64
	sends  bool
}

// Send is the action of sending a transaction.
func Send(tx chain.Tx) Action { return Action{tx: tx, sends: true} }

// Wait is the action of letting blocks pass, and the timers in them run.
func Wait(blocks uint64) Action { return Action{blocks: blocks} }

// Tx returns the action's transaction, and false for a wait.
func (a Action) Tx() (chain.Tx, bool) { return a.tx, a.sends }

// Blocks returns the length of a wait, and 0 for a transaction.
func (a Action) Blocks() uint64 { return a.blocks }

// Equal reports whether two actions are the same.
func (a Action) Equal(b Action) bool {
	x, y := a.tx.Msg, b.tx.Msg
	a.tx.Msg, b.tx.Msg = nil, nil
	return a == b && reflect.DeepEqual(x, y)
}

// Check is something that should be true of a game.
type Check struct {
	name   string
	kind   checkKind
	state  Predicate
	step   func(before, after *chain.Chain, receipts []chain.Receipt) bool
	using  Actions
	within int
}

type checkKind uint8

const (
	always checkKind = iota
	sometimes
	recoverable
	everyStep
	builtIn
)

// Always checks that something holds in every state.
func Always(name string, holds Predicate) Check {
	return Check{name: name, kind: always, state: holds}
}

// Sometimes checks that something holds in at least one state.
func Sometimes(name string, holds Predicate) Check {
	return Check{name: name, kind: sometimes, state: holds}
}

// EveryStep checks that something holds of every action, refused ones too. The
// receipts are the transaction's, or those of the timers that ran in a wait.
func EveryStep(name string, holds func(before, after *chain.Chain, receipts []chain.Receipt) bool) Check {
	return Check{name: name, kind: everyStep, step: holds}
}

// Recoverable checks that from every state, at most within actions from using
// reach the goal, for some outcome of their draws. It finds locked funds: "from
// anywhere, Alice alone can get her bet back in three steps".
func Recoverable(name string, goal Predicate, using Actions, within int) Check {
	return Check{name: name, kind: recoverable, state: goal, using: using, within: within}
}

// nothingFailsUnseen is the check that every search makes.
var nothingFailsUnseen = Check{name: "no handler panics, and no timer or Reply handler fails", kind: builtIn}

func (m Model) validate() error {
	switch {
	case m.Start == nil:
		return errors.New("explore: the model has no Start")
	case m.Actions == nil:
		return errors.New("explore: the model has no Actions")
	}
	for i, c := range m.Checks {
		switch {
		case c.state == nil && c.step == nil, c.kind == recoverable && c.using == nil:
			return fmt.Errorf("explore: check %d (%q) has a nil function", i, c.name)
		case c.within < 0:
			return fmt.Errorf("explore: check %d (%q) allows %d actions, and needs 0 or more", i, c.name, c.within)
		}
	}
	return nil
}
