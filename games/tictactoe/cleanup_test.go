package tictactoe_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

var sweep = tictactoe.RemoveGameInstances{Idle: true}

func listed(players ...chain.Address) tictactoe.RemoveGameInstances {
	return tictactoe.RemoveGameInstances{Accounts: players}
}

func TestAFinishedGameIsRemovedByItsTimer(t *testing.T) {
	tb := newTable(t)
	empty := must(tb.Storage(tb.client.Address))
	tb.Wait(7)
	tb.play(alice, losing...)

	timers := tb.Pending()
	tb.Equal(len(timers), 1)
	gas := tictactoe.DefaultConfig().GasToRemoveGame
	tb.Equal(timers[0], chain.Scheduled{
		ID: timers[0].ID, Key: timers[0].Key, Due: 7 + removalBlocks, From: tb.client.Address, To: tb.client.Address,
		Msg: tictactoe.RemoveGameInstance{Account: alice}, GasLimit: gas, Payer: alice,
	})

	tb.Wait(removalBlocks - 1).Emits()
	tb.holds(alice)
	removal := tb.Wait(1).Emits(removed(alice))
	removal.MovesWithFees(chaintest.Gain(alice, chain.Gwei(gas-removal.Receipts[0].GasUsed)))
	tb.Equal(must(tb.Storage(tb.client.Address)), empty)
}

func TestOnlyTheProgramSendsTheTimer(t *testing.T) {
	tb := newTable(t)
	tb.play(alice, losing...)
	for _, from := range []chain.Address{admin, alice, bob} {
		tb.refuses(from, tictactoe.RemoveGameInstance{Account: alice}, chain.ErrSelfOnly)
	}
}

func TestEachPlayerHasATimerOfTheirOwn(t *testing.T) {
	tb := newTable(t)
	tb.play(alice, losing...)
	tb.Wait(1)
	tb.play(bob, losing...)
	tb.Wait(removalBlocks - 1).Emits(removed(alice))
	tb.Wait(1).Emits(removed(bob))
}

func TestAnOldTimerSparesTheNextFinishedGame(t *testing.T) {
	tb := newTable(t)
	tb.play(alice, losing...)
	tb.Wait(removalBlocks - 1)
	tb.play(alice, winning...)
	tb.Wait(removalBlocks - 1).Emits()
	tb.holds(alice)
	tb.Wait(1).Emits(removed(alice))
}

func TestAnOldTimerSparesTheNextUnfinishedGame(t *testing.T) {
	tb := newTable(t)
	tb.play(alice, losing...)
	tb.start(alice, x)
	tb.Equal(tb.Supply().Held, chain.Amount{})
	tb.Wait(1000).Emits()
	tb.holds(alice)
}

func TestRemovingAGameCancelsItsTimer(t *testing.T) {
	for _, removal := range []tictactoe.RemoveGameInstances{listed(alice), sweep} {
		// Slow blocks make the game idle long before its timer is due.
		tb := newTable(t, chain.WithBlockTime(time.Hour))
		tb.play(alice, losing...)
		tb.Wait(1)
		before := tb.Balance(alice)
		tb.send(admin, removal).Emits(removed(alice))
		tb.Equal(tb.Balance(alice), before.Add(chain.Gwei(tictactoe.DefaultConfig().GasToRemoveGame)))
		tb.start(alice, x)
		tb.Wait(1000).Emits()
		tb.holds(alice)
	}
}

func TestListedGamesAreRemovedFinishedOrNot(t *testing.T) {
	tb := newTable(t)
	tb.play(admin)
	tb.Wait(1000) // idle, but no sweep is asked for
	tb.play(alice, losing...)
	tb.play(bob, 0)
	tb.send(admin, listed()).Emits()
	tb.Do(func() error {
		return tb.client.RemoveGameInstances(admin, listed(bob, chain.AddressOf("nobody"), alice, bob))
	}).Emits(removed(bob), removed(alice))
	tb.holds(admin)
}

func TestTheSweepCountsSecondsSinceTheLastMove(t *testing.T) {
	tb := newTable(t, chain.WithBlockTime(time.Millisecond))
	tb.play(alice)
	tb.play(bob)
	tb.Wait(1)
	tb.send(bob, turn(0))
	tb.Wait(59_998) // 20 blocks of 3 seconds, less a millisecond
	tb.send(admin, sweep).Emits()
	tb.Wait(1)
	tb.send(admin, sweep).Emits(removed(alice))
	tb.holds(bob)
}

func TestAListAndASweepInOneMessage(t *testing.T) {
	tb := newTable(t)
	tb.play(alice)
	tb.Wait(removalBlocks)
	tb.play(bob)
	tb.play(admin)
	tb.send(admin, tictactoe.RemoveGameInstances{Accounts: []chain.Address{bob}, Idle: true}).Emits(removed(bob), removed(alice))
	tb.holds(admin)
}

func TestAHugeIdleTimeDoesNotOverflow(t *testing.T) {
	for _, seconds := range []uint64{1 << 39, 1 << 40, 1 << 62, 1 << 63, math.MaxUint64} {
		for _, blocks := range []uint32{1, 4, 1 << 24} {
			tb := newTable(t)
			tb.ok(tb.client.UpdateConfig(admin, tictactoe.UpdateConfig{SecondsPerBlock: &seconds, TimeInterval: &blocks}))
			tb.play(alice)
			tb.Wait(50_000_000_000) // some 4,750 years
			tb.send(admin, sweep).Emits()
		}
	}
}

func TestGasBoundsTheSweepAndBatchesClearTheRest(t *testing.T) {
	c := chain.New() // untraced, for the sake of its thousands of transactions
	c.NewAccount("admin", chain.Ether(100))
	client := must(tictactoe.Deploy(c, admin, tictactoe.DefaultConfig(), tictactoe.Classic()))
	players := crowd(c, 10_000)
	idle := func(players ...chain.Address) chain.Gas {
		for _, player := range players {
			must(client.StartGame(player))
		}
		c.Advance(removalBlocks)
		return must(c.EstimateGas(chain.Tx{From: admin, To: client.Address, Msg: sweep, GasLimit: 2 * chain.DefaultGasLimit}))
	}
	one, two := idle(players[0]), idle(players[1])
	most := 1 + int((chain.DefaultGasLimit-one)/(two-one))
	if most < 2000 || most > 6000 {
		t.Fatalf("a sweep removes up to %d games, want a few thousand", most)
	}
	idle(players[2:most]...)
	atTheBound := c.Fork()
	idle(players[most])

	tb := table{chaintest.Wrap(t, atTheBound), t, tictactoe.Client{Chain: atTheBound, Address: client.Address}}
	tb.send(admin, sweep)
	tb.holds()

	tb = table{chaintest.Wrap(t, c), t, client}
	tb.send(admin, sweep).Fails(chain.ErrOutOfGas)
	tb.Equal(len(must(client.AllGames())), most+1)
	for batch := range slices.Chunk(players[:most+1], 2000) {
		tb.send(admin, listed(batch...))
	}
	tb.holds()
}
