package inspect

import (
	"crypto/rand"
	"slices"
	"sync"

	"github.com/gamechain-go/gamechain/chain"
)

// An Inspector is the [http.Handler] of one chain's page. Make one with [New]
// or [NewStory].
//
// It works under any path that ends in a slash, with or without
// [http.StripPrefix]. It answers only when the request's Host is localhost, a
// loopback address, the IP address that the request came in on, or the host
// given to [Serve].
type Inspector struct {
	mu       sync.Mutex
	chain    *chain.Chain
	instance string // is random, so that a page notices a restarted server
	revision uint64 // counts changes, so that a page knows when to read again
	era      era
	cache    *cache
	reused   reused
	history  history
	story    []storyStep // nil unless NewStory made the inspector
	outcomes outcomes
}

// New returns an inspector for c, which shows the receipts from now on. Once it
// is being served, use c only inside [Inspector.Do].
func New(c *chain.Chain) *Inspector {
	in := &Inspector{chain: c, instance: rand.Text()}
	in.reused.storage = map[chain.Address]*memo[slotKey, any]{}
	c.Observe(in.observe)
	return in
}

func (in *Inspector) observe(op chain.Op) {
	in.revision++
	if idle := op.Kind == chain.OpAdvance && len(op.Receipts) == 0; !idle {
		in.cache = nil
	}
	if op.Kind == chain.OpRevert {
		in.era.reverts++
	} else if op.Kind == chain.OpAccount || op.Kind == chain.OpDeploy || deploys(op.Receipts) {
		in.era.namings++
	}
	in.history.observe(op)
}

// deploys reports whether a handler deployed a program in one of these receipts.
func deploys(receipts []chain.Receipt) bool {
	return slices.ContainsFunc(receipts, func(r chain.Receipt) bool { return r.Kind == chain.ChildDeployed || deploys(r.Children) })
}

// Do runs f while no request is using the chain, since a chain is for one
// goroutine at a time. Open pages show what f did. Calling Do from inside f
// deadlocks.
func (in *Inspector) Do(f func(c *chain.Chain)) {
	in.mu.Lock()
	defer in.mu.Unlock()
	f(in.chain)
}
