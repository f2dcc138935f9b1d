package chain

import (
	"math"
	"reflect"
)

// Query asks a program a question. It is free, changes nothing, and has no
// limit on size.
func (c *Chain) Query(program Address, query any) (any, error) {
	return c.query(&program, query, nil)
}

// Ask is Query with a typed answer. If the query's answer is not an R, it
// returns [ErrReplyType].
func Ask[R any](c *Chain, program Address, query any) (R, error) {
	return typed[R](c.query(&program, query, reflect.TypeFor[R]()))
}

func (c *Chain) query(address *Address, query any, want reflect.Type) (any, error) {
	c.reading()
	program, err := c.programAt(address)
	if err != nil {
		return nil, err
	}
	route := program.program.queries.find(query)
	if route == nil {
		if query != nil {
			if _, err := planFor(query, nil); err != nil {
				return nil, err
			}
		}
		return nil, program.program.unknown(queryRoute, *program.name, query)
	}
	if want != nil {
		if err := route.checkReply(want); err != nil {
			return nil, err
		}
	}

	d := &c.root
	c.begin(math.MaxUint64, nil, &free)
	d.to, d.msg, d.plan = *address, query, route.in.plan
	c.runHandler(d, program, route)
	answer, err := d.reply, d.err
	c.reset()

	if answer == nil {
		return nil, err
	}
	plan, err := planFor(answer, &route.out)
	if err != nil {
		return nil, err
	}
	return plan.Clone(answer), nil
}
