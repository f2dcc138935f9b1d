// Package gamechain is an engine for on-chain games that needs no node. This
// package holds only the overview and the headline benchmarks.
//
// Start with package chain, the ledger that hosts programs written in Go. Below
// it are the tools for a game's author:
//
//   - chain/chaintest: one-line checks for tests
//   - chain/trace: receipts as trees, a live log, and gas tables
//   - chain/explore: exhaustive search and fuzzing for a game's exploits
//   - chain/audit: attacks on a game, with no model to write
//   - chain/solve: best play, and how far a strategy is from it
//   - chain/simulate: many games at once, with outcome rates
//   - chain/record: recordings that replay as regression tests, and saved worlds
//   - chain/inspect: a web page for any chain
//
// The games, games/morra, games/tictactoe and games/poker, are ordinary users of
// package chain and models for your own, as is the in-game money of games/token.
// Their cryptography is in crypto/commitment and crypto/commutative. Each folder
// of examples is a command.
package gamechain
