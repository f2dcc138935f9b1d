// Package morra is the hand game Morra for two players, with bets in escrow.
//
// Each player bets ([Join], or the original's [Initialize]), commits to a hidden
// move from 0 to 5 ([CommitMove]) and then reveals it ([RevealMove]). Player 2
// is guessing player 1's move: if the moves are equal player 2 wins both bets,
// and otherwise player 1 does. So at equal bets the odds favour player 1 five
// to one. After the second reveal the table is free for the next round.
//
// A move is hidden in a secret such as "3-abc", whose first byte is the move.
// Its SHA-256 is the commitment.
//
// Two guards are added to the original rules, unless [Config] turns them off.
// A player may not copy the other's commitment, and a player who stops playing
// forfeits after a timeout ([ClaimTimeout]).
package morra
