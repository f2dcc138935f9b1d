// Package record writes a run of a chain to a file, and replays it.
//
// [Start] writes each change to a new chain as JSON Lines: the options, the
// accounts, the deployments, transactions, advances and reverts, and what came
// of each. [Replay] makes the same changes to another new chain, with the
// programs it is given, and stops at the first outcome or state hash that is
// not the recorded one. So a recording serves as a bug report and as a
// regression test.
//
// Equal runs give equal bytes on every platform, and all plain data survives
// exactly, whatever its struct tags and marshalers say. Every later release
// replays what this one records. The manual, docs/record.md, gives the format.
//
// # Limits
//
// A line has at most 16 MiB, and a revert may go to any of the 10,000 snapshots
// most recently taken or restored. A run that passes either limit ends its
// recording with an error.
package record
