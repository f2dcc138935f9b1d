package probe

import "github.com/holiman/uint256"

// Games gives a simulation a chain for each game, and has the engine count what
// the game costs. One goroutine uses it.
type Games interface {
	// Begin returns a chain in the starting position, with that seed.
	Begin(seed uint64) Chain
	// AddGas adds to the sums what the game has used so far: first the gas that each
	// player paid for, and last all gas. What a Revert took back is left out.
	AddGas(sums []uint256.Int)
	// Faults returns the number of faults in the game so far.
	Faults() uint64
	// End ends the game. If chains are reused, the game's chain panics from now on.
	End()
}

// GamesConfig says which Games to make.
type GamesConfig struct {
	Start   Chain // forked, and never changed
	Players [][20]byte
	// CountFaults is given the receipt of each transaction or timer in which
	// anything failed, and must not keep it.
	CountFaults func(r Receipt, timer bool) uint64
	// Reuse lets each game take over the memory of the one before.
	Reuse bool
}

// Receipt is a chain.Receipt, which this package cannot name.
type Receipt any

// NewGames returns the Games for a config.
var NewGames func(GamesConfig) Games
