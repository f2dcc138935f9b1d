package tictactoe_test

import (
	"errors"
	"fmt"
	"math"
	"sort"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

func changed(change func(*tictactoe.Config)) tictactoe.Config {
	cfg := tictactoe.DefaultConfig()
	change(&cfg)
	return cfg
}

func timer(gas chain.Gas, blocks uint32) tictactoe.Config {
	return changed(func(cfg *tictactoe.Config) { cfg.GasToRemoveGame, cfg.TimeInterval = gas, blocks })
}

func updateTo(cfg tictactoe.Config) tictactoe.UpdateConfig {
	return tictactoe.UpdateConfig{
		SecondsPerBlock: &cfg.SecondsPerBlock, GasToRemoveGame: &cfg.GasToRemoveGame,
		TimeInterval: &cfg.TimeInterval, TurnDeadlineMS: &cfg.TurnDeadlineMS,
	}
}

// removalGas asks the engine what a removal needs.
func removalGas(t *testing.T) chain.Gas {
	tb := newTable(t)
	tb.play(alice, losing...)
	return must(tb.EstimateGas(tb.tx(tb.client.Address, tictactoe.RemoveGameInstance{Account: alice})))
}

func TestTheDefaultConfig(t *testing.T) {
	tb := newTable(t)
	got := must(tb.client.Config())
	tb.Equal(got, tictactoe.Config{SecondsPerBlock: 3, GasToRemoveGame: got.GasToRemoveGame, TimeInterval: 20, TurnDeadlineMS: 30_000})
}

func TestUpdateConfigKeepsNilFields(t *testing.T) {
	tb := newTable(t)
	want := tictactoe.DefaultConfig()
	for _, step := range []struct {
		update tictactoe.UpdateConfig
		expect func()
	}{
		{tictactoe.UpdateConfig{}, func() {}},
		{tictactoe.UpdateConfig{SecondsPerBlock: new(uint64(12))}, func() { want.SecondsPerBlock = 12 }},
		{tictactoe.UpdateConfig{GasToRemoveGame: new(chain.Gas(99_000))}, func() { want.GasToRemoveGame = 99_000 }},
		{tictactoe.UpdateConfig{TimeInterval: new(uint32(5))}, func() { want.TimeInterval = 5 }},
		{tictactoe.UpdateConfig{TurnDeadlineMS: new(uint64(7))}, func() { want.TurnDeadlineMS = 7 }},
	} {
		tb.ok(tb.client.UpdateConfig(admin, step.update))
		step.expect()
		tb.Equal(must(tb.client.Config()), want)
	}
}

func TestAnUpdateBindsRunningGamesButNotPendingTimers(t *testing.T) {
	tb := newTable(t)
	tb.play(alice, losing...)
	tb.play(bob, 0, 1)
	tb.ok(tb.client.UpdateConfig(admin, tictactoe.UpdateConfig{TimeInterval: new(uint32(2)), TurnDeadlineMS: new(uint64(1))}))
	tb.Wait(1)
	tb.send(bob, tictactoe.Skip{}).Emits(tictactoe.GameEnded{Player: bob, Result: tictactoe.BotWon})
	tb.Wait(2).Emits(removed(bob))
	tb.Wait(removalBlocks - 4).Emits()
	tb.Wait(1).Emits(removed(alice))
}

func TestABadConfigIsRefusedAtInitAndUpdate(t *testing.T) {
	least := removalGas(t)
	tests := []struct {
		cfg   tictactoe.Config
		cause string
	}{
		{changed(func(cfg *tictactoe.Config) { cfg.SecondsPerBlock = 0 }), "SecondsPerBlock is zero"},
		{changed(func(cfg *tictactoe.Config) { cfg.TurnDeadlineMS = 0 }), "TurnDeadlineMS is zero"},
		{timer(least, 0), "TimeInterval is zero"},
		{timer(0, 1), "GasToRemoveGame is 0"},
		{timer(least-1, 1), fmt.Sprint("a removal needs ", least)},
		{timer(chain.DefaultGasLimit, 1), "a move can spare"},
		{timer(math.MaxUint64, 1), "a move can spare"},
		{timer(least, math.MaxUint32), "a move can spare"},
		{timer(chain.DefaultGasLimit/2, uint32(chain.DefaultGasLimit/2/chain.DefaultGasSchedule().WaitBlock)), "a move can spare"},
	}
	for _, test := range tests {
		t.Run(test.cause, func(t *testing.T) {
			tb := newTable(t)
			if text := tb.refuses(admin, updateTo(test.cfg), tictactoe.ErrBadConfig); !strings.Contains(text, test.cause) {
				t.Errorf("the error %q lacks %q", text, test.cause)
			}
			if _, err := tictactoe.Deploy(tb.Chain.Chain, admin, test.cfg, tictactoe.Classic()); !errors.Is(err, tictactoe.ErrBadConfig) {
				t.Errorf("deploying: got %v, want ErrBadConfig", err)
			}
		})
	}
}

// boundaryConfigs finds, by trying them, the edges of what the program accepts.
func boundaryConfigs(t *testing.T) map[string]tictactoe.Config {
	tb, least := newTable(t), removalGas(t)
	largest := func(with func(n int) tictactoe.Config) tictactoe.Config {
		return with(sort.Search(math.MaxInt32, func(n int) bool {
			_, err := tb.Simulate(tb.tx(admin, updateTo(with(n+1))))
			return err != nil
		}))
	}
	withInterval := func(gas chain.Gas) tictactoe.Config {
		return largest(func(n int) tictactoe.Config { return timer(gas, uint32(n)) })
	}
	mostGas := largest(func(n int) tictactoe.Config { return timer(least+chain.Gas(n), 1) })
	// The manual gives this sum.
	tb.Equal(mostGas.GasToRemoveGame+chain.DefaultGasSchedule().WaitBlock, chain.DefaultGasLimit-50_000)
	return map[string]tictactoe.Config{
		"the least of all":     {SecondsPerBlock: 1, GasToRemoveGame: least, TimeInterval: 1, TurnDeadlineMS: 1},
		"the most gas":         mostGas,
		"the longest interval": withInterval(least),
		"much of both":         withInterval(chain.DefaultGasLimit / 2),
		"the longest seconds":  changed(func(cfg *tictactoe.Config) { cfg.SecondsPerBlock = math.MaxUint64 }),
	}
}

func TestAConfigAtItsBoundsEndsAndRemovesAGame(t *testing.T) {
	for name, cfg := range boundaryConfigs(t) {
		t.Run(name, func(t *testing.T) {
			tb := customTable(t, cfg, tictactoe.Classic())
			removes := func(result tictactoe.Result) {
				t.Helper()
				tb.Equal(must(tb.client.Game(alice)).Result, result)
				tb.Wait(uint64(cfg.TimeInterval) - 1).Emits()
				tb.Wait(1).Emits(removed(alice))
				tb.holds()
			}
			tb.play(alice, winning...)
			removes(tictactoe.PlayerWon)
			tb.play(alice, drawing...)
			removes(tictactoe.Draw)
			tb.play(alice, 0, 1)
			tb.Wait(deadlineBlocks + 1)
			tb.send(alice, tictactoe.Skip{})
			removes(tictactoe.BotWon)
		})
	}
}
