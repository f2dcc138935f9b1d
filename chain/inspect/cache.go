package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// lists holds what the chain gives only whole, so that all tabs and pages share
// one copy until the chain changes. Each is made when it is first needed.
type lists struct {
	accounts func() []chain.Account // named ones first, by name
	names    func() map[string]chain.Address
	supply   func() chain.Supply
	timers   func() []chain.Scheduled
	storage  map[chain.Address][]chain.Slot
}

// current returns the lists of the present state.
func (in *Inspector) current() *lists {
	if in.lists != nil {
		return in.lists
	}
	c := in.chain
	l := &lists{supply: sync.OnceValue(c.Supply), timers: sync.OnceValue(c.Pending), storage: map[chain.Address][]chain.Slot{}}
	l.accounts = sync.OnceValue(func() []chain.Account {
		accounts := c.Accounts()
		slices.SortFunc(accounts, func(a, b chain.Account) int {
			return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Name, b.Name))
		})
		return accounts
	})
	l.names = sync.OnceValue(func() map[string]chain.Address {
		// A name is known as the page shows it, and above all as it is.
		names := map[string]chain.Address{}
		for _, a := range l.accounts() {
			names[pretty.Escape(a.Name)] = a.Address
		}
		for _, a := range l.accounts() {
			names[a.Name] = a.Address
		}
		return names
	})
	in.lists = l
	return l
}

// rank puts named accounts first, then programs, then bare addresses.
func rank(a chain.Account) int {
	switch {
	case a.IsProgram:
		return 1
	case strings.HasPrefix(a.Name, "0x"):
		return 2
	}
	return 0
}

// address reads hex, or the name of an account or a program.
func (l *lists) address(text string) (chain.Address, error) {
	trimmed := strings.TrimSpace(text)
	address, err := chain.ParseAddress(trimmed)
	if err == nil {
		return address, nil
	}
	for _, name := range []string{text, trimmed} {
		if address, ok := l.names()[name]; ok {
			return address, nil
		}
	}
	if !strings.HasPrefix(trimmed, "0x") {
		err = fmt.Errorf("no account or program is named %.80q", text)
	}
	return chain.Address{}, err
}
