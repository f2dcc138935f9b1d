package inspect

import (
	"sync"

	"github.com/gamechain-go/gamechain/chain"
)

// A cache holds the lists that the chain can only copy out whole, so that all
// tabs, pages and searches share one copy until the chain changes. Each list is
// made when it is first needed.
type cache struct {
	accounts func() *table[chain.Account]
	timers   func() *table[chain.Scheduled]
	supply   func() chain.Supply
	names    func() nameIndex
	storage  map[chain.Address]*storage
	metadata map[chain.Address]*chain.Metadata // nil for an address with no program
}

// reused is the work on those lists that outlasts a change to the chain.
type reused struct {
	order    accountOrder
	accounts memo[chain.Address, chain.Amount]
	timers   memo[chain.ID, struct{}]
	storage  map[chain.Address]*memo[slotKey, any]
}

// cached returns the cache of the present state.
func (in *Inspector) cached() *cache {
	if in.cache == nil {
		accounts := sync.OnceValue(in.accountTable)
		in.cache = &cache{
			accounts: accounts,
			timers:   sync.OnceValue(in.timerTable),
			supply:   sync.OnceValue(in.chain.Supply),
			names:    sync.OnceValue(func() nameIndex { return indexNames(accounts().rows) }),
			storage:  map[chain.Address]*storage{},
			metadata: map[chain.Address]*chain.Metadata{},
		}
	}
	return in.cache
}

// metadata describes the program at an address, and is nil if there is none.
func (in *Inspector) metadata(program chain.Address) *chain.Metadata {
	known := in.cached().metadata
	m, ok := known[program]
	if !ok {
		if metadata, err := in.chain.Metadata(program); err == nil {
			m = &metadata
		}
		known[program] = m
	}
	return m
}

// programs lists the programs by name. The caller must not change the list.
func (in *Inspector) programs() []chain.Account { return in.order().programs() }

// order returns the accounts of the present state in the page's order.
func (in *Inspector) order() *accountOrder {
	in.cached().accounts()
	return &in.reused.order
}
