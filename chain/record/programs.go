package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/codec"
)

// shelf holds the programs that a replay was given, in their order.
type shelf []*shelved

type shelved struct {
	program chain.Program
	name    string
	takes   []string
	used    bool
}

func newShelf(programs []chain.Program) (shelf, error) {
	var s shelf
	for i, p := range programs {
		if p == nil {
			return nil, fmt.Errorf("record: program %d of %d is nil", i+1, len(programs))
		}
		m := p.Metadata()
		s = append(s, &shelved{program: p, name: m.Name, takes: takes(m)})
	}
	return s, nil
}

// pick returns the program for a deployment. Of several with its name, it
// prefers those that take the same messages. Of several still, deployments get
// one each in order, and the last serves all that are left.
func (s shelf) pick(name string, takes []string) (chain.Program, error) {
	fits := s.where(func(p *shelved) bool { return p.name == name })
	if len(fits) == 0 {
		return nil, s.unknown(name)
	}
	if exact := fits.where(func(p *shelved) bool { return slices.Equal(p.takes, takes) }); len(exact) > 0 {
		fits = exact
	}
	for len(fits) > 1 && fits[0].used {
		fits = fits[1:]
	}
	fits[0].used = true
	return fits[0].program, nil
}

func (s shelf) where(keep func(*shelved) bool) shelf {
	return slices.DeleteFunc(slices.Clone(s), func(p *shelved) bool { return !keep(p) })
}

func (s shelf) unknown(name string) error {
	var names []string
	for _, p := range s {
		names = append(names, p.name)
	}
	return unknown("program", name, "replay was given", names)
}

// unknown says that a name is not among those there are.
func unknown(what, name, among string, names []string) error {
	quoted := []string{"none"}
	if len(names) > 0 {
		quoted = nil
	}
	for _, n := range names {
		quoted = append(quoted, codec.Quote(n))
	}
	return errors.New("unknown " + what + " " + codec.Quote(name) + "; " + among + " " + strings.Join(quoted, ", "))
}
