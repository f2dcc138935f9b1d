package tictactoe_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// oracle is a plain minimax that shares no code with the perfect bot.
type oracle map[position]int

type position struct {
	board  tictactoe.Board
	toMove tictactoe.Mark
}

// hasLine looks for three cells that add up to 15 in a magic square.
func hasLine(b tictactoe.Board, mark tictactoe.Mark) bool {
	magic := [9]int{2, 7, 6, 9, 5, 1, 4, 3, 8}
	for i := range b {
		for j := range i {
			for k := range j {
				if magic[i]+magic[j]+magic[k] == 15 && b[i] == mark && b[j] == mark && b[k] == mark {
					return true
				}
			}
		}
	}
	return false
}

func freeCells(b tictactoe.Board) (cells []int) {
	for cell, mark := range b {
		if mark == tictactoe.Empty {
			cells = append(cells, cell)
		}
	}
	return cells
}

// best is positive if the side to move can force a win, the more so the
// sooner, and negative if it must lose.
func (known oracle) best(p position) int {
	value, ok := known[p]
	if !ok && slices.Contains(p.board[:], tictactoe.Empty) {
		value = math.MinInt
		for _, cell := range freeCells(p.board) {
			value = max(value, known.after(p, cell))
		}
		known[p] = value
	}
	return value
}

func (known oracle) after(p position, cell int) int {
	if p.board[cell] = p.toMove; hasLine(p.board, p.toMove) {
		return 1 + len(freeCells(p.board))
	}
	return -known.best(position{p.board, x + o - p.toMove})
}

// Recordings depend on which of several best moves it takes.
func TestThePerfectBotTakesTheLowestBestCellOnEveryBoard(t *testing.T) {
	known, move := oracle{}, tictactoe.Perfect().Move
	for n := range 19683 {
		var b tictactoe.Board
		for i := range b {
			b[i], n = tictactoe.Mark(n%3), n/3
		}
		if hasLine(b, x) || hasLine(b, o) {
			continue
		}
		for _, p := range []position{{b, x}, {b, o}} {
			best := slices.DeleteFunc(freeCells(b), func(cell int) bool { return known.after(p, cell) < known.best(p) })
			if cell, ok := move(b, p.toMove); ok != (len(best) > 0) || ok && cell != best[0] {
				t.Fatalf("%v on %v: got %d, %t, and the best cells are %v", p.toMove, b, cell, ok, best)
			}
		}
	}
}

// outcomes plays on from alice's game in every way, skips included, and
// returns the results that can come of it. It tells visit of each position.
func (tb table) outcomes(seen map[tictactoe.Board]resultSet, visit func(tictactoe.Game, resultSet)) (results resultSet) {
	g := *must(tb.client.Game(alice))
	if g.Over {
		return 1 << g.Result
	}
	if known, ok := seen[g.Board]; ok {
		return known
	}
	here := tb.Snapshot()
	for _, cell := range freeCells(g.Board) {
		must(tb.client.Turn(alice, uint8(cell)))
		results |= tb.outcomes(seen, visit)
		tb.Revert(here)
	}
	tb.Advance(deadlineBlocks + 1)
	must(tb.client.Skip(alice))
	results |= tb.outcomes(seen, visit)
	seen[g.Board] = results
	visit(g, results)
	return results
}

type resultSet uint8

const playerWins, botWins, draws resultSet = 1 << tictactoe.PlayerWon, 1 << tictactoe.BotWon, 1 << tictactoe.Draw

func TestThePerfectBotNeverLosesAndTakesEveryForcedWin(t *testing.T) {
	known := oracle{}
	for _, mark := range []tictactoe.Mark{x, o} {
		tb := customTable(t, tictactoe.DefaultConfig(), tictactoe.Perfect())
		tb.start(alice, mark)
		all := tb.outcomes(map[tictactoe.Board]resultSet{}, func(g tictactoe.Game, results resultSet) {
			want := botWins | draws
			if known.best(position{g.Board, mark}) < 0 {
				want = botWins
			}
			if results&^want != 0 {
				t.Errorf("%v to move on %v: the results are %04b, want only %04b", mark, g.Board, results, want)
			}
		})
		tb.Equal(all, botWins|draws)
	}
}

func TestTheClassicBotCanBeBeatenOnlyByX(t *testing.T) {
	for mark, want := range map[tictactoe.Mark]resultSet{x: playerWins | botWins | draws, o: botWins | draws} {
		tb := newTable(t)
		tb.start(alice, mark)
		tb.Equal(tb.outcomes(map[tictactoe.Board]resultSet{}, func(tictactoe.Game, resultSet) {}), want)
	}
}
