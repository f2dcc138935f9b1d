package chain_test

import (
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
)

var defaultGenesis = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

func TestNewChainIsEmptyWithDefaultSettings(t *testing.T) {
	c := chain.New()
	same(t, "settings", c.Settings(), chain.Settings{
		GasPrice: chain.Gwei(1), BlockTime: 3 * time.Second, GenesisTime: defaultGenesis, GasSchedule: chain.DefaultGasSchedule(),
	})
	same(t, "state", pictureOf(c), picture{Now: defaultGenesis, Storage: map[string][]chain.Slot{}, Hash: c.StateHash()})
}

func TestOptionsSetTheSettingsAndTheLastOneWins(t *testing.T) {
	genesis := time.Date(1999, time.March, 4, 5, 6, 7, 8, time.FixedZone("west", -3600))
	c := chain.New(chain.WithSeed(1), chain.WithSeed(2), chain.WithGasPrice(chain.Amount{}),
		chain.WithBlockTime(time.Minute), chain.WithGenesisTime(genesis), chain.WithGasSchedule(oddPrices))
	same(t, "settings", c.Settings(), chain.Settings{Seed: 2, BlockTime: time.Minute, GenesisTime: genesis, GasSchedule: oddPrices})
	same(t, "now", c.Now().Format(time.RFC3339Nano), "1999-03-04T06:06:07.000000008Z")
}

func TestInvalidOptionPanicsInNewAndFork(t *testing.T) {
	for _, tt := range []struct {
		option chain.Option
		says   string
	}{
		{chain.WithBlockTime(0), "must be positive, and is 0s"},
		{chain.WithBlockTime(-time.Second), "must be positive, and is -1s"},
		{chain.WithGenesisTime(time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)), "years 1 to 9999"},
		{chain.WithGenesisTime(time.Time{}.Add(-1)), "years 1 to 9999"},
		{chain.WithGasSchedule(chain.GasSchedule{EventWord: 1<<32 + 1}), "EventWord is 4294967297"},
		{chain.Option{}, "zero value"},
	} {
		isError(t, panicOf(func() { chain.New(tt.option) }), nil, tt.says)
		isError(t, panicOf(func() { chain.New().Fork(tt.option) }), nil, tt.says)
	}
	noError(t, panicOf(func() { chain.New(chain.WithGasSchedule(chain.GasSchedule{EventWord: 1 << 32})) }))
}
