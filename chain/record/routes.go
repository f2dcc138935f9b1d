package record

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/gamechain-go/gamechain/chain"
)

// routes are the types of message that may be sent to one place, with their
// names in a recording. Go gives some different types the same name, so the later
// ones get "#2", "#3" and so on.
type routes struct {
	names      []string // in the order of the program's metadata
	byName     map[string]reflect.Type
	byType     map[reflect.Type]string
	counts     map[string]int // of the types with each Go name
	takesOther bool           // the program has an OnOther route
}

func newRoutes(signatures ...chain.Signature) *routes {
	r := &routes{byName: map[string]reflect.Type{}, byType: map[reflect.Type]string{}, counts: map[string]int{}}
	for _, s := range signatures {
		if s.In != nil {
			name, _ := r.name(s.In)
			r.names, r.byName[name], r.byType[s.In] = append(r.names, name), s.In, name
			r.counts[s.In.String()]++
		}
	}
	return r
}

// name returns a type's name in a recording. A type with no route is numbered
// after all that have one.
func (r *routes) name(t reflect.Type) (name string, routed bool) {
	if name, routed = r.byType[t]; routed {
		return name, true
	}
	if n := r.counts[t.String()]; n > 0 {
		return t.String() + "#" + strconv.Itoa(n+1), false
	}
	return t.String(), false
}

// routeCache finds the routes at an address, so that the cost of a line does not
// depend on how many there are.
type routeCache struct {
	chain     *chain.Chain
	byAddress map[chain.Address]*routes
}

// maxCached bounds a routeCache on a chain that has a program for each match.
const maxCached = 1024

var noRoutes = newRoutes()

func (c *routeCache) at(program chain.Address) *routes {
	if r := c.byAddress[program]; r != nil {
		return r
	}
	metadata, err := c.chain.Metadata(program)
	if err != nil {
		return noRoutes // not cached, since a program may be deployed there later
	}
	if c.byAddress == nil || len(c.byAddress) == maxCached {
		c.byAddress = map[chain.Address]*routes{}
	}
	r := newRoutes(metadata.Messages...)
	r.takesOther, c.byAddress[program] = metadata.Other != nil, r
	return r
}

// forget must be called after a revert, which may put another program at an address.
func (c *routeCache) forget() { c.byAddress = nil }

// takes lists the types of a program's init message and messages. They tell it
// apart from other programs of the same name.
func takes(m chain.Metadata) []string {
	var names []string
	for _, s := range append([]chain.Signature{m.Init}, m.Messages...) {
		if s.In != nil {
			names = append(names, s.In.String())
		}
	}
	slices.Sort(names)
	return names
}

// unroutedMessage stands in for a message whose type a replay cannot know, since
// the program has no route for it. Only its size matters, because that costs gas.
type unroutedMessage []byte
