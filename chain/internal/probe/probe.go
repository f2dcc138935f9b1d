// Package probe gives the tools the access to a chain that users do not get.
// There is one small interface for each purpose, and a function that returns it
// for a chain. Package chain sets those functions, since it imports this one.
package probe

// Chain is a *chain.Chain, which this package cannot name.
type Chain interface{ Height() uint64 }
