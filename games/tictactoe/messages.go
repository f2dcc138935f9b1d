package tictactoe

import (
	"errors"
	"time"

	"github.com/gamechain-go/gamechain/chain"
)

// Game is one player's game.
type Game struct {
	Board               Board
	PlayerMark, BotMark Mark
	LastTime            time.Time // of the start, or the last turn or skip
	Over                bool
	Result              Result
}

// Entry is a game and whose it is.
type Entry struct {
	Player chain.Address
	Game   Game
}

// StartGame starts the sender's game, in place of a finished one if there is
// one. It replies [GameStarted].
type StartGame struct{}

// GameStarted is the reply to StartGame.
type GameStarted struct{ Game Game }

// Turn puts the player's mark on a cell, from 0 to 8, and has the bot answer.
// It replies [MoveMade].
type Turn struct{ Step uint8 }

// Skip gives up a turn whose deadline has passed: the bot moves, and the clock
// starts again. It replies [MoveMade].
type Skip struct{}

// MoveMade is the reply to Turn and Skip.
type MoveMade struct{ Game Game }

// RemoveGameInstance is the timer that removes a finished game. Only the
// program may send it.
type RemoveGameInstance struct{ Account chain.Address }

// AddAdmin makes an account an admin, unless it is one. It is for admins.
type AddAdmin struct{ Admin chain.Address }

// RemoveAdmin makes sure that an account is no admin. It is for admins, and
// the last one must stay.
type RemoveAdmin struct{ Admin chain.Address }

// RemoveGameInstances removes the listed games, finished or not. With Idle it
// also removes each game untouched for TimeInterval × SecondsPerBlock seconds;
// gas bounds that sweep to a few thousand games. It is for admins.
type RemoveGameInstances struct {
	Accounts []chain.Address
	Idle     bool
}

// UpdateConfig changes the fields of the [Config] that are not nil. It is for admins.
type UpdateConfig struct {
	SecondsPerBlock *uint64
	GasToRemoveGame *chain.Gas
	TimeInterval    *uint32
	TurnDeadlineMS  *uint64
}

// AllowMessages pauses or resumes StartGame, Turn and Skip. Timers and admins
// work during a pause. It is for admins.
type AllowMessages struct{ Allow bool }

// GetAdmins asks for the admins in the order they were added, a []chain.Address.
type GetAdmins struct{}

// GetGame asks for a player's *Game, which is nil if there is none.
type GetGame struct{ Player chain.Address }

// GetAllGames asks for every game by address, a []Entry.
type GetAllGames struct{}

// GetConfig asks for the Config.
type GetConfig struct{}

// GetMessagesAllowed asks for a bool, which is false during a pause.
type GetMessagesAllowed struct{}

// GameEnded is the event of a game's last move.
type GameEnded struct {
	Player chain.Address
	Result Result
}

// GameRemoved is the event of a game's removal, by its timer or by an admin.
type GameRemoved struct{ Player chain.Address }

// The refusals. Each changes nothing.
var (
	ErrBadConfig      = errors.New("tictactoe: bad config")
	ErrBadBot         = errors.New("tictactoe: bad bot")
	ErrPaused         = errors.New("tictactoe: play is paused")
	ErrGameInProgress = errors.New("tictactoe: the sender's game is unfinished")
	ErrNoGame         = errors.New("tictactoe: the sender has no game")
	ErrGameOver       = errors.New("tictactoe: the game is over")
	ErrBadCell        = errors.New("tictactoe: a cell is from 0 to 8")
	ErrCellTaken      = errors.New("tictactoe: the cell is taken")
	ErrTooLate        = errors.New("tictactoe: the turn's deadline has passed, so it must be skipped")
	ErrTooEarly       = errors.New("tictactoe: a turn may be skipped only after its deadline")
	ErrNotAdmin       = errors.New("tictactoe: the sender is not an admin")
	ErrLastAdmin      = errors.New("tictactoe: the last admin cannot be removed")
)
