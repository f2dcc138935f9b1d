package tictactoe_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

// A script is a list of three-byte actions: one of these, a sender and an argument.
const (
	actStart = iota
	actTurn
	actSkip
	actWait
	actTimer
	actAddAdmin
	actRemoveAdmin
	actRemove
	actUpdate
	actAllow
	actions
)

var senders = []chain.Address{admin, alice, bob}

func message(action, arg byte) any {
	other := senders[arg%3]
	switch action {
	case actStart:
		return tictactoe.StartGame{}
	case actTurn:
		return turn(arg % 11)
	case actSkip:
		return tictactoe.Skip{}
	case actTimer:
		return tictactoe.RemoveGameInstance{Account: other}
	case actAddAdmin:
		return tictactoe.AddAdmin{Admin: other}
	case actRemoveAdmin:
		return tictactoe.RemoveAdmin{Admin: other}
	case actRemove:
		return tictactoe.RemoveGameInstances{Accounts: senders[:arg%4], Idle: arg&4 != 0}
	case actUpdate: // one field, of any magnitude
		n := uint64(1)<<(arg/4+1) - 1
		return []tictactoe.UpdateConfig{{SecondsPerBlock: &n}, {GasToRemoveGame: &n}, {TimeInterval: new(uint32(n))}, {TurnDeadlineMS: &n}}[arg%4]
	}
	return tictactoe.AllowMessages{Allow: arg%2 == 1}
}

func FuzzMessages(f *testing.F) {
	// Three skips lose a game, whatever the marks.
	finished := slices.Clip(append([]byte{actStart, 1, 0}, slices.Repeat([]byte{actWait, 0, 11, actSkip, 1, 0}, 3)...))
	for _, perfect := range []bool{false, true} {
		f.Add(perfect, []byte{actStart, 1, 0, actTurn, 1, 9, actTurn, 1, 0, actTurn, 1, 1, actTurn, 1, 3, actTurn, 1, 5, actWait, 0, 20})
		f.Add(perfect, append(finished, actStart, 1, 0, actWait, 0, 30, actRemove, 0, 4))
		f.Add(perfect, append(finished, actTimer, 1, 1, actAllow, 0, 0, actWait, 0, 20, actStart, 2, 0, actAllow, 0, 1))
		f.Add(perfect, append(finished, actRemove, 0, 3, actAddAdmin, 0, 2, actRemoveAdmin, 2, 0, actRemoveAdmin, 2, 2))
		f.Add(perfect, append([]byte{actUpdate, 0, 252, actUpdate, 0, 93, actUpdate, 0, 86, actUpdate, 0, 253, actUpdate, 0, 3}, finished...))
	}
	f.Fuzz(func(t *testing.T, perfect bool, script []byte) {
		bot := tictactoe.Classic()
		if perfect {
			bot = tictactoe.Perfect()
		}
		tb := customTable(t, tictactoe.DefaultConfig(), bot)
		for script = script[:min(len(script), 300)]; len(script) >= 3; script = script[3:] {
			if action := script[0] % actions; action == actWait {
				tb.Wait(uint64(script[2]))
			} else if outcome := tb.send(senders[script[1]%3], message(action, script[2])); outcome.Err != nil {
				if errors.Is(outcome.Err, chain.ErrPanic) || errors.Is(outcome.Err, chain.ErrOutOfGas) {
					t.Fatalf("%+v", outcome.Err)
				}
				outcome.Fails(outcome.Err)
			}
			tb.checkInvariants(perfect)
		}
	})
}

func (tb table) checkInvariants(perfect bool) {
	tb.t.Helper()
	finished, timers := map[chain.Address]int{}, map[chain.Address]int{}
	for _, entry := range must(tb.client.AllGames()) {
		g := entry.Game
		tb.Equal(g.Over, g.Result != tictactoe.InProgress)
		tb.Equal(g.Result == tictactoe.BotWon, hasLine(g.Board, g.BotMark))
		tb.Equal(g.Result == tictactoe.PlayerWon, hasLine(g.Board, g.PlayerMark) && !perfect)
		if g.Over {
			finished[entry.Player] = 1
		}
	}
	var held chain.Amount
	for _, timer := range tb.Pending() {
		timers[timer.Msg.(tictactoe.RemoveGameInstance).Account]++
		held = held.Add(chain.Gwei(timer.GasLimit))
	}
	tb.Equal(timers, finished)
	tb.Equal(len(must(tb.client.Admins())) > 0, true)
	tb.Equal(tb.Balance(tb.client.Address), chain.Amount{})
	supply := tb.Supply()
	tb.Equal(supply.Accounts.Add(supply.Fees).Add(held), supply.Minted)
}
