// Package chain is a blockchain in a Go value: accounts, balances, gas and
// delayed messages, hosting programs written in Go. It needs no node.
//
// A program is a set of handlers, each for one type of message ([NewProgram]).
// It keeps its state in [Var] and [Map] handles, and reaches the chain through
// a [Context]. The engine owns all state, so it rolls back, snapshots and
// hashes any program without the author's help.
//
// A [Chain] runs each transaction at once ([Chain.Send]), and time moves only
// by [Chain.Advance], which runs the delayed messages that fall due. The same
// options and calls give the same results on every run and platform.
//
// # Plain data
//
// Messages, replies, events, queries and stored values are plain data:
// booleans, integers, strings, [Amount], [time.Time], and arrays, slices,
// pointers and structs with exported fields made of those. Anything else is
// refused with [ErrNotData]. Plain data crosses every boundary by copy. A copy
// holds times in UTC and empty slices as nil.
//
// # Outcomes
//
// A transaction is rejected if it cannot be paid for or delivered: nothing
// changes, and its receipt has ID 0. It fails if its handler returns an error,
// panics or runs out of gas: all that it did is undone, and the fee is paid.
// Otherwise it succeeds.
//
// # Messages between programs
//
// A message sent with [Context.Send] is queued. It runs after its sender has
// succeeded, and holds or fails by itself.
//
// A call made with [Invoke] runs at once, and its caller waits for the reply, as
// on Ethereum. It is undone if its caller fails later, and it may call back into
// its caller. [Read] asks another program's query, and [Context.Deploy] makes a
// new program.
//
// Either way, running out of gas or passing the limit on messages fails the
// whole transaction.
package chain
