package calltree

import (
	"math/rand/v2"

	"github.com/gamechain-go/gamechain/chain"
)

const (
	height   = 300 // of the block that everything runs in
	maxSteps = 40
	maxDepth = 6
	// maxDeployments keeps a transaction well within Ethereum's cap on gas. The
	// two sides differ by design in what running out of gas undoes.
	maxDeployments = 3
)

// generator makes random transactions.
type generator struct {
	*rand.Rand
	lastID uint64 // of an actor

	plan        Plan
	actors      []chain.Address
	deployments int
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// next makes a transaction among the actors that exist now.
func (g *generator) next(actors []chain.Address) transaction {
	g.plan, g.actors, g.deployments = nil, actors, 0
	g.steps(0, false)
	tx := transaction{From: pick(g, senders...), Value: pick[uint64](g, 0, 0, 7, 100), Plan: g.plan}
	if len(actors) < 3 || g.IntN(20) == 0 {
		g.lastID++
		tx.DeployID = g.lastID
	} else {
		tx.To = pick(g, actors...)
	}
	return tx
}

// steps adds the steps of one handler or query.
func (g *generator) steps(depth int, query bool) {
	for n := max(4-depth, 1) + g.IntN(4); n > 0 && len(g.plan) < maxSteps; n-- {
		i := len(g.plan)
		s := g.step(depth, query)
		g.plan = append(g.plan, s)
		switch s.Op {
		case opInvoke, opInvokeUnpaid, opDeploy, opRead:
			g.steps(depth+1, s.Op == opRead)
		}
		g.plan[i].End = uint64(len(g.plan))
	}
	if !query && g.IntN(2) == 0 { // so that the sum of a deployment shows too
		g.plan = append(g.plan, Step{Op: opEmit, End: uint64(len(g.plan) + 1)})
	}
}

func (g *generator) step(depth int, query bool) Step {
	s := Step{
		Op:       g.op(depth, query),
		Target:   pick(g, targetFixed, targetSelf, targetChild, targetSender, targetSender, targetOrigin),
		To:       pick(g, accounts...),
		Key:      pick[uint64](g, 0, 1, 2, 3, height-257, height-256, height-1, height, height+1),
		Value:    pick(g, 0, 0, 0, 1+g.Uint64N(4), 1+g.Uint64N(4), g.Uint64N(200)),
		Tolerant: g.IntN(4) > 0,
	}
	if g.IntN(2) == 0 || query && (s.Target == targetSender || s.Target == targetOrigin) {
		s.Target = targetFixed
	}
	if len(g.actors) > 0 && g.IntN(8) > 0 && (s.Op != opPay || g.IntN(2) == 0) {
		s.To = pick(g, g.actors...)
	}
	switch s.Op {
	case opStore:
		s.Value = g.Uint64N(5)
	case opDeploy:
		g.lastID++
		g.deployments++
		s.Key = g.lastID
	}
	return s
}

func (g *generator) op(depth int, query bool) uint8 {
	switch calls := depth < maxDepth && g.IntN(2) == 0; {
	case g.IntN(16) == 0:
		return pick(g, opRefuse, opRefuse, opPanic)
	case query && calls:
		return opRead
	case query:
		return pick(g, opLoad, opLook)
	case calls && g.deployments < maxDeployments && g.IntN(8) == 0:
		return opDeploy
	case calls:
		return pick(g, opInvoke, opInvoke, opInvoke, opInvoke, opInvoke, opInvokeUnpaid, opInvokeUnknown, opPay, opPay, opRead)
	}
	return pick(g, opStore, opStore, opLoad, opLoad, opEmit, opLook, opHash)
}
