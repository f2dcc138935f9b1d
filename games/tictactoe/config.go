package tictactoe

import (
	"fmt"
	"time"

	"github.com/gamechain-go/gamechain/chain"
)

// Config is the init message. No field may be zero.
type Config struct {
	SecondsPerBlock uint64
	GasToRemoveGame chain.Gas // set aside by a game's last move; what is not used comes back
	TimeInterval    uint32    // blocks from a game's end to its removal
	TurnDeadlineMS  uint64
}

// DefaultConfig gives 30 seconds a turn, and removes a game 20 blocks after its end.
func DefaultConfig() Config {
	return Config{SecondsPerBlock: 3, GasToRemoveGame: 20_000, TimeInterval: 20, TurnDeadlineMS: 30_000}
}

// lastMoveGas is more than a game's last move costs, its timer apart.
const lastMoveGas = 50_000

// check refuses a config under which, at the default prices and gas limit, a
// game could not end or could not be removed.
func (c Config) check() error {
	s := chain.DefaultGasSchedule()
	// The removal reads and clears a game of one word, and emits an event of one.
	least := s.Dispatch + s.ColdRead + s.ChangedWord + s.Event + s.EventWord
	const most = chain.DefaultGasLimit - lastMoveGas
	waiting := chain.Gas(c.TimeInterval) * s.WaitBlock
	switch {
	case c.SecondsPerBlock == 0:
		return fmt.Errorf("%w: SecondsPerBlock is zero", ErrBadConfig)
	case c.TimeInterval == 0:
		return fmt.Errorf("%w: TimeInterval is zero", ErrBadConfig)
	case c.TurnDeadlineMS == 0:
		return fmt.Errorf("%w: TurnDeadlineMS is zero", ErrBadConfig)
	case c.GasToRemoveGame < least:
		return fmt.Errorf("%w: GasToRemoveGame is %d, and a removal needs %d", ErrBadConfig, c.GasToRemoveGame, least)
	case c.GasToRemoveGame > most || waiting > most-c.GasToRemoveGame:
		return fmt.Errorf("%w: GasToRemoveGame is %d and TimeInterval costs %d gas, but a move can spare %d",
			ErrBadConfig, c.GasToRemoveGame, waiting, most)
	}
	return nil
}

// forever is more seconds than a chain lasts. Waits are cut down to it, so
// that they cannot overflow.
const forever = 1 << 39

// Deadline returns the last moment at which a game's next turn is in time.
func (c Config) Deadline(g Game) time.Time {
	return after(g.LastTime, c.TurnDeadlineMS/1000).Add(time.Duration(c.TurnDeadlineMS%1000) * time.Millisecond)
}

// idleFrom returns the first moment at which a sweep removes a game.
func (c Config) idleFrom(g Game) time.Time {
	// check keeps TimeInterval below 2^25, so the product fits.
	return after(g.LastTime, uint64(c.TimeInterval)*min(c.SecondsPerBlock, forever))
}

func after(t time.Time, seconds uint64) time.Time {
	return time.Unix(t.Unix()+int64(min(seconds, forever)), int64(t.Nanosecond())).UTC()
}
