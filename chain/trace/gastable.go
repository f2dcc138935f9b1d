package trace

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// GasTable gathers the gas of each program's messages, including timers, calls
// and other children. Each message counts once, in its own row. The zero value is ready, and one table may watch many chains on
// many goroutines. Its memory follows the number of different gas figures, and
// not the number of calls.
type GasTable struct {
	mu      sync.Mutex
	tallies map[rowKey]*tally
}

// GasRow is the gas of one type of message, including its children's, as in
// a receipt. So rows overlap, and do not add up to a total. Min,
// Median and Max are over the calls that succeeded, since a refusal is cheap
// and would hide the real cost; they are 0 if none did. Of an even number of
// calls, the median is the lower of the middle two.
type GasRow struct {
	Program  string    `json:"program"` // its name in Metadata, so deployments share a row
	Message  string    `json:"message"` // the type's name, "(deploy)" or "(transfer)"
	Calls    uint64    `json:"calls"`
	Failures uint64    `json:"failures"`
	Min      chain.Gas `json:"min"`
	Median   chain.Gas `json:"median"`
	Max      chain.Gas `json:"max"`
}

type rowKey struct{ program, message string }

type tally struct {
	calls, failures uint64
	successes       map[chain.Gas]uint64
}

// Watch counts every message to a program on the chain, until stop is called.
func (g *GasTable) Watch(c *chain.Chain) (stop func()) {
	return c.Observe(func(op chain.Op) {
		g.mu.Lock()
		defer g.mu.Unlock()
		receipts, vanished := op.Receipts, show.Vanished{}
		if op.Kind == chain.OpDeploy {
			g.count(rowKey{op.Program.Metadata().Name, deploy}, receipts[0])
			vanished[receipts[0].To] = receipts[0].Err != nil
			receipts = receipts[0].Children
		}
		for _, top := range receipts {
			for r := range top.All() {
				vanished.Note(&r)
				if key, ok := rowOf(c, &r, vanished); ok {
					g.count(key, r)
				}
			}
		}
	})
}

// deploy stands in the message column for a deployment.
const deploy = "(deploy)"

// rowOf returns the row of a message, and false if it has none. A read has
// none, since receipts show only those that panicked.
func rowOf(c *chain.Chain, r *chain.Receipt, vanished show.Vanished) (key rowKey, ok bool) {
	key = rowKey{show.VanishedName, show.TypeName(reflect.TypeOf(r.Msg))}
	if r.Kind == chain.ChildDeployed {
		key.message = deploy
	}
	if !vanished[r.To] {
		metadata, err := c.Metadata(r.To)
		if err != nil {
			return key, false
		}
		key.program = metadata.Name
	}
	return key, r.Kind != chain.ChildRead
}

func (g *GasTable) count(key rowKey, r chain.Receipt) {
	if g.tallies == nil {
		g.tallies = map[rowKey]*tally{}
	}
	t := g.tallies[key]
	if t == nil {
		t = &tally{successes: map[chain.Gas]uint64{}}
		g.tallies[key] = t
	}
	if t.calls++; r.Err != nil {
		t.failures++
	} else {
		t.successes[r.GasUsed]++
	}
}

// Rows returns the table, by program and then by message.
func (g *GasTable) Rows() []GasRow {
	g.mu.Lock()
	defer g.mu.Unlock()
	rows := make([]GasRow, 0, len(g.tallies))
	for key, t := range g.tallies {
		rows = append(rows, t.row(key))
	}
	slices.SortFunc(rows, func(a, b GasRow) int {
		return cmp.Or(cmp.Compare(a.Program, b.Program), cmp.Compare(a.Message, b.Message))
	})
	return rows
}

func (t *tally) row(key rowKey) GasRow {
	row := GasRow{Program: key.program, Message: key.message, Calls: t.calls, Failures: t.failures}
	var below uint64
	for i, gas := range slices.Sorted(maps.Keys(t.successes)) {
		if i == 0 {
			row.Min = gas
		}
		if 2*below < t.calls-t.failures {
			row.Median = gas
		}
		row.Max, below = gas, below+t.successes[gas]
	}
	return row
}

// MarshalJSON writes the rows as an array.
func (g *GasTable) MarshalJSON() ([]byte, error) { return json.Marshal(g.Rows()) }

// String draws the table in columns.
func (g *GasTable) String() string {
	lines := [][]string{{"program", "message", "calls", "failures", "min", "median", "max"}}
	for _, r := range g.Rows() {
		line := []string{pretty.Escape(r.Program), pretty.Escape(r.Message), pretty.Count(r.Calls), pretty.Count(r.Failures), "-", "-", "-"}
		if r.Failures < r.Calls {
			line[4], line[5], line[6] = pretty.Count(r.Min), pretty.Count(r.Median), pretty.Count(r.Max)
		}
		lines = append(lines, line)
	}
	return pretty.Table(lines, 2)
}
