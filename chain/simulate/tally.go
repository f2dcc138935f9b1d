package simulate

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/fault"
)

// tally adds up one worker's games, in constant memory.
type tally struct {
	games    uint64
	faults   uint64
	outcomes map[string]uint64
	players  []chain.Address
	stakes   []chain.Amount // each player's balance at the start
	names    []string
	gains    []*sampler
	measures measures

	// gas is the sum of what each player has paid for, and then of all gas.
	gas []uint256.Int
	// gasAt has the sums at each of this game's snapshots, for a strategy that
	// tries a move and reverts.
	gasAt   map[chain.Snapshot][]uint256.Int
	observe func(chain.Op)
}

func newTally(start *chain.Chain, players []chain.Address) *tally {
	t := &tally{
		outcomes: map[string]uint64{},
		players:  players,
		measures: measures{byName: map[string]*sampler{}},
		gas:      make([]uint256.Int, len(players)+1),
		gasAt:    map[chain.Snapshot][]uint256.Int{},
	}
	for _, player := range players {
		t.stakes = append(t.stakes, start.Balance(player))
		t.names, t.gains = append(t.names, jsonSafe(start.Name(player))), append(t.gains, newSampler())
	}
	t.observe = t.countGas
	return t
}

func (t *tally) begin(c *chain.Chain) {
	clear(t.gasAt)
	c.Observe(t.observe)
}

func (t *tally) countGas(op chain.Op) {
	if op.Saved != (chain.Snapshot{}) {
		t.gasAt[op.Saved] = slices.Clone(t.gas)
	}
	if op.Kind == chain.OpRevert {
		copy(t.gas, t.gasAt[op.Snapshot])
	}
	t.faults += fault.Count(op.Receipts, op.Kind == chain.OpAdvance)
	all := &t.gas[len(t.players)]
	for i := range op.Receipts {
		used := op.Receipts[i].GasUsed
		all.AddUint64(all, used)
		for p := range t.players {
			if t.players[p] == op.Payers[i] {
				t.gas[p].AddUint64(&t.gas[p], used)
			}
		}
	}
}

func (t *tally) end(c *chain.Chain, outcome string) error {
	if !utf8.ValidString(outcome) {
		return fmt.Errorf("the outcome %.100q is not valid UTF-8, so it would not survive JSON", outcome)
	}
	t.games++
	t.outcomes[outcome]++
	for i, player := range t.players {
		t.gains[i].add(difference(c.Balance(player).Uint256(), t.stakes[i].Uint256()))
	}
	return nil
}

// result has the tally's sums, and nothing else.
func (t *tally) result() Result {
	r := Result{Games: t.games, Outcomes: t.outcomes, Faults: t.faults, Gas: totalOf(t.gas[len(t.players)].ToBig())}
	r.Gains, r.Measures = map[string]Samples{}, map[string]Samples{}
	for i, name := range t.names {
		gains := t.gains[i].samples()
		r.Players = append(r.Players, Player{Gain: gains.Sum, Gas: totalOf(t.gas[i].ToBig())})
		if _, listedTwice := r.Gains[name]; !listedTwice && gains.Count > 0 {
			r.Gains[name] = gains
		}
	}
	for name, s := range t.measures.byName {
		r.Measures[name] = s.samples()
	}
	return r
}
