package chain

import (
	"fmt"
	"reflect"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

var plans = plain.Cache{Amount: reflect.TypeFor[Amount]()}

func planOf(t reflect.Type) (*plain.Plan, error) {
	plan, err := plans.Of(t)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotData, err)
	}
	return plan, nil
}

// mustPlan is planOf where a route or a handle is declared.
func mustPlan[T any]() *plain.Plan {
	plan, err := planOf(reflect.TypeFor[T]())
	if err != nil {
		panic(err)
	}
	return plan
}

// planFor returns the plan of a value that is not nil. likely, which may be
// nil, saves the search if it is the right one.
func planFor(value any, likely *shape) (*plain.Plan, error) {
	if likely != nil && likely.id == plain.IDOf(value) && likely.plan != nil {
		return likely.plan, nil
	}
	return planOf(reflect.TypeOf(value))
}

// shape is a type of plain data, in the forms that dispatch needs.
type shape struct {
	id   plain.TypeID
	plan *plain.Plan // nil for no value at all, and for Reply
	fits bool        // every value is flat and within the size limit, so none needs a look
}

// holds reports whether a value is nil, or is of a shape that fits. Such a value
// needs neither a check nor a copy.
func (s *shape) holds(value any) bool { return value == nil || s.fits && plain.IDOf(value) == s.id }

// measure checks that a value is plain data within the size limit. Nil passes,
// and has no plan.
func measure(value any, likely *shape) (*plain.Plan, plain.Size, error) {
	if value == nil {
		return nil, plain.Size{}, nil
	}
	plan, err := planFor(value, likely)
	if err != nil {
		return nil, plain.Size{}, err
	}
	size := plan.MeasureBoxed(value)
	if size.Bytes > plain.MaxBytes {
		return nil, plain.Size{}, tooLarge(plan.Type.String(), size.Bytes)
	}
	return plan, size, nil
}

// MessageSize returns the number of bytes that a message pays
// [GasSchedule.MessageByte] for. It returns [ErrNotData] or [ErrLimit] for a
// message that a chain would reject.
func MessageSize(msg any) (uint64, error) {
	_, size, err := measure(msg, nil)
	return uint64(size.Bytes), err
}

func tooLarge(what string, bytes int64) error {
	return fmt.Errorf("%w: a value may have %d bytes (1 MiB), and this %s has %d or more", ErrLimit, plain.MaxBytes, what, bytes)
}

// clone copies a value that may have no plan: nil, or a Reply.
func clone(plan *plain.Plan, value any) any {
	if plan != nil && plan.Flat {
		return value
	}
	return deepClone(plan, value)
}

func deepClone(plan *plain.Plan, value any) any {
	if value == nil {
		return nil
	}
	if reply, ok := value.(Reply); ok {
		reply.Value = deepClone(nil, reply.Value)
		return reply
	}
	if plan == nil {
		plan, _ = planOf(reflect.TypeOf(value)) // it passed when it entered the chain
	}
	return plan.Clone(value)
}
