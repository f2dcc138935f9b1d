// Package bazaar is a small world of programs that call each other.
//
//   - Gold is a token of package token.
//   - The shop records who owns each item. An owner may [Offer] one for gold,
//     and [Buy] swaps the item and the gold in one step, or does neither.
//   - The arena is a factory: each [Challenge] deploys a duel.
//   - A duel holds two equal stakes of gold. Once the opponent sends [Accept], a
//     timer draws the winner, who gets both. Each item that a player owned at the
//     time of the challenge improves their odds.
//
// Players must approve a program on the token before it can take their gold.
package bazaar
