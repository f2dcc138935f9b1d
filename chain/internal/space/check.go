package space

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
)

// CheckKind says which of explore's functions made a check.
type CheckKind uint8

// The kinds of check.
const (
	Always CheckKind = iota
	Sometimes
	Recoverable
	EveryStep
)

// StepPredicate is the function of an EveryStep check.
type StepPredicate func(before, after *chain.Chain, receipts []chain.Receipt) bool

// Check is the inside of an explore.Check.
type Check struct {
	Name   string
	Kind   CheckKind
	State  func(*chain.Chain) bool // for Always and Sometimes, and the goal of Recoverable
	Step   StepPredicate           // for EveryStep
	Using  Actions                 // for Recoverable
	Within int                     // for Recoverable
}

// SealedCheck is the underlying type of explore.Check. It hides the fields from
// users, and lets a tool read them with space.SealedCheck(check).Open().
type SealedCheck struct{ check Check }

// Seal hides a check's fields.
func (c Check) Seal() SealedCheck { return SealedCheck{c} }

// Open returns the check that was sealed.
func (s SealedCheck) Open() Check { return s.check }

// Validate returns an error if the check cannot be made. Its text continues a
// sentence whose subject is the check.
func (c Check) Validate() error {
	switch {
	case c.State == nil && c.Step == nil, c.Kind == Recoverable && c.Using == nil:
		return errors.New("has a nil function")
	case c.Within < 0:
		return fmt.Errorf("allows %d actions, and needs 0 or more", c.Within)
	}
	return nil
}
