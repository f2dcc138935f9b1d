package main

import (
	"fmt"
	"strconv"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/games/tictactoe"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

type ticTacToe struct {
	*session
	table tictactoe.Client
	cfg   tictactoe.Config
	game  tictactoe.Game // the latest
}

func startTicTacToe(s *session, chosen map[string]string) (_ game, err error) {
	bot, _ := catalog.TicTacToeBots.Named(chosen["bot"])
	t := &ticTacToe{session: s, cfg: tictactoe.DefaultConfig()}
	if t.table, err = tictactoe.Deploy(s.Chain, s.host, t.cfg, bot); err != nil {
		return nil, err
	}
	s.welcome(t, "Tic-tac-toe against the "+bot.Name+" bot")
	s.say("")
	return t, t.start()
}

func (t *ticTacToe) help() (string, []command) {
	return fmt.Sprintf(`Get three in a row. X moves first, and the bot answers in the same transaction.
A turn that takes more than %d seconds of chain time must be skipped. A timer
removes a finished game from the chain after %d blocks.`, t.cfg.TurnDeadlineMS/1000, t.cfg.TimeInterval),
		[]command{
			{"0 to 8", "take that cell"},
			{"skip", "give the bot a free move, once your deadline has passed"},
			{"new", "start another game, once this one is over"},
		}
}

func (t *ticTacToe) late() bool { return t.Now().After(t.cfg.Deadline(t.game)) }

func (t *ticTacToe) prompt() string {
	switch {
	case t.game.Over && t.due() != 0:
		return "Enter for a new game, wait for the cleanup, or quit"
	case t.game.Over:
		return "Enter for a new game, or quit"
	case t.late():
		return "Your time is up. Enter to skip"
	}
	return fmt.Sprintf("Your cell as %v (%.0f s left)", t.game.PlayerMark, t.cfg.Deadline(t.game).Sub(t.Now()).Seconds())
}

func (t *ticTacToe) do(input string) error {
	switch cell, ok := digit(input, 8); {
	case t.game.Over && agrees(input, "new"):
		return t.start()
	case t.game.Over:
		return hint("This game is over. Type new for another.")
	case t.late() && agrees(input, "skip"):
		return t.move(tictactoe.Skip{}, "skip")
	case t.late():
		return hint("The deadline has passed, so the program takes only a skip. Type skip.")
	case input == "skip":
		return hint("You may skip only after the deadline. Type wait to let it pass.")
	case input == "new":
		return hint("Finish this game first.")
	case !ok:
		return hint("Type the number of a free cell, from 0 to 8, or help.")
	case t.game.Board[cell] != tictactoe.Empty:
		return hintf("Cell %d is taken. Pick one that shows its number.", cell)
	default:
		return t.move(tictactoe.Turn{Step: uint8(cell)}, fmt.Sprint("take cell ", cell))
	}
}

func (t *ticTacToe) start() error {
	receipt, err := t.Send(chain.Tx{From: t.you, To: t.table.Address, Msg: tictactoe.StartGame{}})
	if err != nil {
		return err
	}
	t.game = tictactoe.Game{}
	started := receipt.Reply.(tictactoe.GameStarted).Game
	t.show(receipt, fmt.Sprint("start a game as ", started.PlayerMark), started)
	return nil
}

func (t *ticTacToe) move(msg any, phrase string) error {
	receipt, err := t.Send(chain.Tx{From: t.you, To: t.table.Address, Msg: msg})
	if err != nil {
		return err
	}
	t.show(receipt, phrase, receipt.Reply.(tictactoe.MoveMade).Game)
	if t.game.Over {
		t.verdict(map[tictactoe.Result]string{
			tictactoe.PlayerWon: "You win!",
			tictactoe.BotWon:    "The bot wins.",
			tictactoe.Draw:      "A draw: " + demo.WhyDrawn(t.game) + ".",
		}[t.game.Result])
		t.showBooks()
		t.say("\n  That move set aside %s gas for a timer. It removes the game in %s.",
			pretty.Count(receipt.GasReserved), pretty.Plural(t.due()-t.Height(), "block"))
	}
	return nil
}

// show prints a line for a transaction, and draws the board after it.
func (t *ticTacToe) show(receipt chain.Receipt, phrase string, next tictactoe.Game) {
	t.did(receipt, "%s%s", phrase, demo.BotAnswer(t.game, next))
	t.game = next
	t.say("")
	for first := 0; first < len(next.Board); first += 3 {
		if first > 0 {
			t.say("       ───┼───┼───")
		}
		t.say("        %s │ %s │ %s", t.cell(first), t.cell(first+1), t.cell(first+2))
	}
}

func (t *ticTacToe) cell(i int) string {
	switch mark := t.game.Board[i]; mark {
	case tictactoe.Empty:
		return t.colour.Paint(demo.Faint, strconv.Itoa(i))
	case t.game.PlayerMark:
		return t.colour.Paint(demo.Cyan, mark.String())
	default:
		return t.colour.Paint(demo.Red, mark.String())
	}
}

func (t *ticTacToe) due() uint64 {
	if timers := t.Pending(); len(timers) > 0 {
		return timers[0].Due
	}
	if t.game.Over || t.late() {
		return 0
	}
	return t.Height() + uint64(t.cfg.Deadline(t.game).Sub(t.Now())/t.Settings().BlockTime) + 1
}

func (t *ticTacToe) waited(timers []chain.Receipt) error {
	for _, r := range timers {
		t.say("%s", t.colour.Action("timer", "removes your game from the chain, in block "+pretty.Count(r.Height), r.GasUsed))
		t.say("        the other %s gas comes back to you", pretty.Count(r.GasLimit-r.GasUsed))
	}
	return nil
}
