package main

import (
	"fmt"
	"strings"

	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/games/tictactoe"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

func (t *tour) tictactoe() error {
	t.chapter("Tic-tac-toe")
	t.say("Carl plays against a bot that lives in the program, and answers each move in")
	t.say("the same transaction. The cells are numbered 0 to 8, row by row.\n")
	table, err := tictactoe.Deploy(t.Chain, t.host, tictactoe.DefaultConfig(), tictactoe.Classic())
	if err != nil {
		return err
	}
	t.did("deploys %s", t.Name(table.Address))
	books := demo.OpenBooks(t.Chain, t.carl)

	t.say("\nPlay. X moves first.")
	game, err := table.StartGame(t.carl)
	if err != nil {
		return err
	}
	t.did("starts a game as %v%s", game.PlayerMark, demo.BotAnswer(tictactoe.Game{}, game))
	boards := []tictactoe.Board{game.Board}
	for !game.Over {
		before, cell := game, t.carlsCell(game, len(boards) == 1)
		if game, err = table.Turn(t.carl, cell); err != nil {
			return err
		}
		t.did("takes cell %d%s", cell, demo.BotAnswer(before, game))
		boards = append(boards, game.Board)
	}
	t.say("\n%s", filmstrip(boards))
	t.say("%s", map[tictactoe.Result]string{
		tictactoe.PlayerWon: "Carl wins.",
		tictactoe.BotWon:    "The bot wins.",
		tictactoe.Draw:      "It is a draw: " + demo.WhyDrawn(game) + ".",
	}[game.Result])

	if err := t.cleanup(table); err != nil {
		return err
	}
	t.say("\n%v", books)
	return nil
}

// carlsCell opens at random, and then plays well.
func (t *tour) carlsCell(game tictactoe.Game, opening bool) uint8 {
	cell, _ := tictactoe.Perfect().Move(game.Board, game.PlayerMark)
	for opening {
		cell = t.dice.IntN(len(game.Board))
		opening = game.Board[cell] != tictactoe.Empty
	}
	return uint8(cell)
}

func (t *tour) cleanup(table tictactoe.Client) error {
	timer := t.Pending()[0]
	t.say("\nCleanup. The last move sent the program a delayed message, due in %d blocks,", timer.Due-t.Height())
	t.say("and set aside %s of Carl's gas for it. Nobody has to send anything more.", pretty.Count(timer.GasLimit))
	for _, height := range []uint64{timer.Due - 1, timer.Due} {
		for _, receipt := range t.Advance(height - t.Height()) {
			t.say("%s", plain.Action("block", fmt.Sprintf("%d: RemoveGameInstance arrives", height), receipt.GasUsed))
			t.note("the other %s gas goes back to Carl", pretty.Count(receipt.GasLimit-receipt.GasUsed))
		}
		switch game, err := table.Game(t.carl); {
		case err != nil:
			return err
		case game != nil:
			t.say("  block %d: the program still stores the game %v", height, game.Board)
		default:
			t.note("his game is gone, and he takes up no storage")
		}
	}
	return nil
}

// filmstrip draws boards side by side.
func filmstrip(boards []tictactoe.Board) string {
	var text strings.Builder
	for row, gap := range []string{"     ", "  →  ", "     "} {
		var frames []string
		for _, b := range boards {
			frames = append(frames, fmt.Sprint(b[3*row], b[3*row+1], b[3*row+2]))
		}
		fmt.Fprintf(&text, "        %s\n", strings.ReplaceAll(strings.Join(frames, gap), ".", "·"))
	}
	return text.String()
}
