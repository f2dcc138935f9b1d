package tictactoe

import (
	"fmt"
	"slices"
	"strings"
)

// Mark is what a cell holds.
type Mark uint8

// The marks. X moves first.
const (
	Empty Mark = iota
	X
	O
)

const markLetters = ".XO"

// String returns ".", "X" or "O".
func (m Mark) String() string {
	if m > O {
		return "?"
	}
	return markLetters[m : m+1]
}

// MarshalText writes the mark as String does, and refuses a number that is no mark.
func (m Mark) MarshalText() ([]byte, error) {
	if m > O {
		return nil, fmt.Errorf("tictactoe: %d is no mark", uint8(m))
	}
	return []byte(m.String()), nil
}

// UnmarshalText reads ".", "X" or "O", in either case.
func (m *Mark) UnmarshalText(text []byte) error {
	i := strings.Index(markLetters, strings.ToUpper(string(text)))
	if len(text) != 1 || i < 0 {
		return fmt.Errorf("tictactoe: a mark is X, O or a dot, not %.20q", text)
	}
	*m = Mark(i)
	return nil
}

func (m Mark) other() Mark { return X + O - m }

// Board is the nine cells, row by row.
type Board [9]Mark

// String returns the marks row by row, such as "X.O......".
func (b Board) String() string {
	var text strings.Builder
	for _, m := range b {
		text.WriteString(m.String())
	}
	return text.String()
}

// MarshalText writes the board as String does, and refuses a cell that holds no mark.
func (b Board) MarshalText() ([]byte, error) {
	if _, err := slices.Max(b[:]).MarshalText(); err != nil {
		return nil, err
	}
	return []byte(b.String()), nil
}

// UnmarshalText reads nine marks.
func (b *Board) UnmarshalText(text []byte) error {
	var read Board
	if len(text) != len(read) {
		return fmt.Errorf("tictactoe: a board is nine marks, not %.20q", text)
	}
	for i := range read {
		if err := read[i].UnmarshalText(text[i : i+1]); err != nil {
			return err
		}
	}
	*b = read
	return nil
}

// lines are the rows, columns and diagonals, in the order that the classic bot
// looks at them.
var lines = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

const centre = 4

func (b Board) wonBy(m Mark) bool {
	for _, line := range &lines {
		if b[line[0]] == m && b[line[1]] == m && b[line[2]] == m {
			return true
		}
	}
	return false
}

func (b Board) full() bool { return !slices.Contains(b[:], Empty) }

// Result is how a game stands.
type Result uint8

// The results.
const (
	InProgress Result = iota
	PlayerWon
	BotWon
	Draw
)

var resultNames = []string{"in progress", "player won", "bot won", "draw"}

// String returns "in progress", "player won", "bot won" or "draw".
func (r Result) String() string {
	if r > Draw {
		return fmt.Sprintf("Result(%d)", uint8(r))
	}
	return resultNames[r]
}

// MarshalText writes the result as String does, and refuses a number that is no result.
func (r Result) MarshalText() ([]byte, error) {
	if r > Draw {
		return nil, fmt.Errorf("tictactoe: %d is no result", uint8(r))
	}
	return []byte(r.String()), nil
}

// UnmarshalText reads what MarshalText writes, in either case.
func (r *Result) UnmarshalText(text []byte) error {
	i := slices.Index(resultNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("tictactoe: a result is one of %q, not %.20q", resultNames, text)
	}
	*r = Result(i)
	return nil
}
