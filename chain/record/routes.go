package record

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/gamechain-go/gamechain/chain"
)

// routes are the types of message that may be sent to one place, in the order
// of the program's metadata.
type routes []reflect.Type

func routesOf(signatures ...chain.Signature) routes {
	var list routes
	for _, s := range signatures {
		if s.In != nil {
			list = append(list, s.In)
		}
	}
	return list
}

// routesAt returns the routes of the program at an address, if there is one.
func routesAt(c *chain.Chain, program chain.Address) routes {
	metadata, _ := c.Metadata(program)
	return routesOf(metadata.Messages...)
}

// name returns a type's name in a recording. Go gives some different types one
// name, so the later ones get "#2", "#3" and so on. A type with no route comes
// after all that have one.
func (list routes) name(t reflect.Type) string {
	name, rank := t.String(), 1
	for _, other := range list {
		if other == t {
			break
		}
		if other.String() == name {
			rank++
		}
	}
	if rank > 1 {
		name += "#" + strconv.Itoa(rank)
	}
	return name
}

// find returns the type with that name, or nil.
func (list routes) find(name string) reflect.Type {
	for _, t := range list {
		if list.name(t) == name {
			return t
		}
	}
	return nil
}

// takes lists the types of a program's init message and messages, which tell it
// from others of its name.
func takes(m chain.Metadata) []string {
	var names []string
	for _, t := range append(routesOf(m.Init), routesOf(m.Messages...)...) {
		names = append(names, t.String())
	}
	slices.Sort(names)
	return names
}

// unroutedMessage stands in for a message whose type replay cannot know, since
// the program has no route for it. All that matters of it is its size, which
// costs gas.
type unroutedMessage []byte
