package tictactoe

import (
	"fmt"
	"slices"
	"sync"
)

// Bot is the program's side of the game.
type Bot struct {
	Name string
	// Move picks a free cell for mark. It must depend on its arguments alone.
	// Having no move draws the game, and an illegal cell fails the message.
	Move func(b Board, mark Mark) (cell int, ok bool)
}

// answer makes the bot's move, unless the player's has ended the game, and
// says how the game then stands.
func (bot Bot) answer(b Board, mark Mark) (Board, Result, error) {
	switch {
	case b.wonBy(mark.other()):
		return b, PlayerWon, nil
	case b.full():
		return b, Draw, nil
	}
	cell, ok := bot.Move(b, mark)
	switch {
	case !ok:
		return b, Draw, nil
	case cell < 0 || cell >= len(b) || b[cell] != Empty:
		return b, InProgress, fmt.Errorf("%w: %q chose cell %d on %v", ErrBadBot, bot.Name, cell, b)
	}
	b[cell] = mark
	switch {
	case b.wonBy(mark):
		return b, BotWon, nil
	case b.full():
		return b, Draw, nil
	}
	return b, InProgress, nil
}

// Classic returns the original's bot, move for move. It completes a line of its
// own, or blocks one of the player's, or extends a line in which it is alone,
// or takes the centre, or cell 0. Failing all that it has no move.
func Classic() Bot { return Bot{Name: "classic", Move: classicMove} }

func classicMove(b Board, mark Mark) (int, bool) {
	type marks struct{ own, others int }
	wanted, choice := []marks{{2, 0}, {0, 2}, {1, 0}}, -1 // the best first
	for _, line := range &lines {
		held, free := marks{}, -1
		for _, cell := range line {
			switch {
			case b[cell] == mark:
				held.own++
			case b[cell] != Empty:
				held.others++
			case free < 0:
				free = cell
			}
		}
		if i := slices.Index(wanted, held); i >= 0 {
			wanted, choice = wanted[:i], free // only a better line can replace this one
		}
	}
	if choice >= 0 {
		return choice, true
	}
	for _, cell := range [...]int{centre, 0} {
		if b[cell] == Empty {
			return cell, true
		}
	}
	return 0, false
}

// Perfect returns a bot that never loses, and takes every forced win by the
// shortest way, also after skipped turns.
func Perfect() Bot {
	return Bot{Name: "perfect", Move: func(b Board, mark Mark) (int, bool) {
		best := solved()[position(b, mark)]
		return int(best.cell), best.cell >= 0
	}}
}

// choice is the best move in a position, with a score that is positive for a
// win, negative for a loss, and larger the sooner that comes.
type choice struct{ cell, score int8 }

const positions = 19683 // 3^9

// position numbers a board as the side to move sees it, in base 3: a cell is 0
// if it is free, 1 if it is that side's, and 2 if it is the other's.
func position(b Board, toMove Mark) (n int) {
	for _, m := range b {
		if n *= 3; m == toMove {
			n++
		} else if m != Empty {
			n += 2
		}
	}
	return n
}

// solved is minimax for every position, since skips lead to boards that
// alternating moves never reach.
var solved = sync.OnceValue(func() *[positions]choice {
	var best [positions]choice
	for free := range 10 { // fuller boards first: the others depend on them
		for n := range positions {
			if b, empty := boardAt(n); empty == free {
				best[n] = choose(b, free, &best)
			}
		}
	}
	return &best
})

// boardAt returns the board with that number, with X to move, and counts its free cells.
func boardAt(n int) (b Board, free int) {
	for i := len(b) - 1; i >= 0; i, n = i-1, n/3 {
		if b[i] = Mark(n % 3); b[i] == Empty {
			free++
		}
	}
	return b, free
}

func choose(b Board, free int, known *[positions]choice) choice {
	best := choice{cell: -1}
	for cell, m := range b {
		if m != Empty {
			continue
		}
		next := b
		next[cell] = X
		score := int8(free)
		if !next.wonBy(X) {
			score = -known[position(next, O)].score
		}
		if best.cell < 0 || score > best.score {
			best = choice{int8(cell), score}
		}
	}
	return best
}
