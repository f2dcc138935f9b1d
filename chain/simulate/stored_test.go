package simulate_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
)

// stored reads a result from testdata.
func stored(t *testing.T, name string) (r simulate.Result) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func merge(t *testing.T, results ...simulate.Result) simulate.Result {
	t.Helper()
	merged, err := simulate.Merge(results...)
	if err != nil {
		t.Fatal(err)
	}
	return merged
}

func TestResultsOfTheFirstReleaseOpenAndMerge(t *testing.T) {
	for name, s := range map[string]simulate.Simulation{
		"dice-v1.json":            guessing(),
		"dice-own-prices-v1.json": guessing(chain.WithGasSchedule(chain.GasSchedule{Transaction: 1000, Random: 7, ContextRead: 3})),
	} {
		old := stored(t, name)
		equal(t, old, merge(t, old))
		rest := exact(t, s, simulate.Options{Seed: 1, First: 1000, Games: 500})
		merged := merge(t, old, rest)
		want := exact(t, s, simulate.Options{Seed: 1, Games: 1500})
		want.Gains = rest.Gains // the old games have no samples
		equal(t, want, merged)
		equal(t, []uint64{0, 500}, []uint64{old.Gained("alice").Count, merged.Gained("alice").Count})
		wantText(t, merged.String(), "the samples cover 500 of the 1,500 games")
		wantText(t, htmlOf(t, merged), "the samples cover 500 of the 1,500 games")
		wantText(t, htmlOf(t, old), "843", "-0.215")
	}
}

func TestStoredResultWithSamplesOpensAndMerges(t *testing.T) {
	merged := merge(t, stored(t, "dice-v2.json"), exact(t, measuring(), simulate.Options{Seed: 1, First: 1000, Games: 500}))
	equal(t, exact(t, measuring(), simulate.Options{Seed: 1, Games: 1500}), merged)
}

func TestLaterPricesChangeTheStartOnlyIfTheyAreSet(t *testing.T) {
	old := stored(t, "dice-v1.json").Start
	start := func(opt chain.Option) chain.Hash { return exact(t, guessing(opt), simulate.Options{Games: 1}).Start }
	equal(t, old, start(chain.WithQueryLimit(5)))

	seen := map[chain.Hash]bool{old: true}
	fields := reflect.TypeFor[chain.GasSchedule]()
	last, _ := fields.FieldByName("ContextRead") // the first release's last price
	for i := last.Index[0] + 1; i < fields.NumField(); i++ {
		withPrice := func(price uint64) chain.Hash {
			schedule := chain.DefaultGasSchedule()
			reflect.ValueOf(&schedule).Elem().Field(i).SetUint(price)
			return start(chain.WithGasSchedule(schedule))
		}
		equal(t, old, withPrice(0))
		seen[withPrice(12_345)] = true
	}
	equal(t, fields.NumField()-last.Index[0], len(seen))
}
