// Package tictactoe is tic-tac-toe against a bot that lives in the program,
// which cleans up after itself with delayed messages.
//
// Each account has at most one game. [StartGame] draws the marks. X moves
// first, and the bot as X takes the centre. Each [Turn] is answered by the bot
// at once. Cells are numbered row by row:
//
//	0 1 2
//	3 4 5
//	6 7 8
//
// A player who misses the turn deadline must [Skip], which gives the bot a
// free move. When a game ends, the program sends itself a delayed
// [RemoveGameInstance], after which the player takes up no storage.
//
// The [Classic] bot is that of the original game on Gear, and can be beaten.
// The [Perfect] one cannot. Admins can change the [Config], pause play, and
// remove games.
package tictactoe
