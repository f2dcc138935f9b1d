// Package commutative has ciphers whose layers come off in any order, which is
// what lets players who do not trust each other shuffle and deal a deck.
//
// Each player encrypts every card with a key of their own. A card is readable
// once every player has taken their layer off, whoever goes first.
//
// Use [Ristretto]. [RC4] hides nothing, and is here because the original
// on-chain mental poker uses it. Neither has had an outside audit.
package commutative
