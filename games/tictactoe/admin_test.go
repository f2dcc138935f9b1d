package tictactoe_test

import (
	"fmt"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

var adminMessages = []any{
	tictactoe.AddAdmin{Admin: bob},
	tictactoe.RemoveAdmin{Admin: bob},
	listed(bob),
	tictactoe.UpdateConfig{TimeInterval: new(uint32(5))},
	tictactoe.AllowMessages{Allow: true},
}

func (tb table) adminsAre(want ...chain.Address) {
	tb.t.Helper()
	tb.Equal(must(tb.client.Admins()), want)
}

func TestOnlyAdminsSendTheAdminMessages(t *testing.T) {
	for _, msg := range adminMessages {
		t.Run(fmt.Sprintf("%T", msg), func(t *testing.T) {
			tb := newTable(t)
			tb.refuses(alice, msg, tictactoe.ErrNotAdmin)
			tb.ok(tb.client.AddAdmin(admin, alice))
			tb.send(alice, msg).Succeeds()
			tb.ok(tb.client.RemoveAdmin(alice, admin))
			tb.refuses(admin, msg, tictactoe.ErrNotAdmin)
		})
	}
}

func TestAnAdminIsListedOnceInTheOrderAdded(t *testing.T) {
	tb := newTable(t)
	tb.adminsAre(admin)
	for _, added := range []chain.Address{bob, admin, alice, bob} {
		tb.ok(tb.client.AddAdmin(admin, added))
	}
	tb.adminsAre(admin, bob, alice)
	tb.ok(tb.client.RemoveAdmin(admin, bob))
	tb.adminsAre(admin, alice)
}

func TestTheLastAdminStays(t *testing.T) {
	tb := newTable(t)
	tb.refuses(admin, tictactoe.RemoveAdmin{Admin: admin}, tictactoe.ErrLastAdmin)
	tb.ok(tb.client.RemoveAdmin(admin, bob)) // who is none
	tb.ok(tb.client.AddAdmin(admin, alice))
	tb.ok(tb.client.RemoveAdmin(admin, admin))
	tb.refuses(alice, tictactoe.RemoveAdmin{Admin: alice}, tictactoe.ErrLastAdmin)
	tb.adminsAre(alice)
}

func TestAPauseRefusesPlayFromAnyone(t *testing.T) {
	tb := newTable(t)
	tb.Equal(must(tb.client.MessagesAllowed()), true)
	tb.play(alice)
	tb.Wait(deadlineBlocks + 1)
	tb.play(admin)

	tb.ok(tb.client.AllowMessages(admin, false))
	tb.Equal(must(tb.client.MessagesAllowed()), false)
	for _, from := range []chain.Address{admin, alice, bob} {
		for _, msg := range []any{tictactoe.StartGame{}, turn(0), tictactoe.Skip{}} {
			tb.refuses(from, msg, tictactoe.ErrPaused)
		}
	}

	tb.ok(tb.client.AllowMessages(admin, true))
	tb.send(admin, turn(0)).Succeeds()
	tb.send(alice, tictactoe.Skip{}).Succeeds()
	tb.send(bob, tictactoe.StartGame{}).Succeeds()
}

func TestTimersAndAdminsWorkDuringAPause(t *testing.T) {
	tb := newTable(t)
	tb.play(alice, losing...)
	tb.play(bob)
	tb.ok(tb.client.AllowMessages(admin, false))
	tb.Wait(removalBlocks).Emits(removed(alice))
	for _, msg := range adminMessages {
		tb.Equal(must(tb.client.MessagesAllowed()), false)
		tb.send(admin, msg).Succeeds()
	}
	tb.holds()
}

func TestTheClockRunsDuringAPause(t *testing.T) {
	tb := newTable(t)
	tb.play(alice)
	tb.ok(tb.client.AllowMessages(admin, false))
	tb.Wait(deadlineBlocks + 1)
	tb.ok(tb.client.AllowMessages(admin, true))
	tb.refuses(alice, turn(0), tictactoe.ErrTooLate)
}
