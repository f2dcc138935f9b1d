package simulate

import (
	"fmt"
	"math/big"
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
	balances []big.Int      // the sums of their balances at the end
	scratch  *big.Int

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
		balances: make([]big.Int, len(players)),
		gas:      make([]uint256.Int, len(players)+1),
		gasAt:    map[chain.Snapshot][]uint256.Int{},
	}
	for _, player := range players {
		t.stakes = append(t.stakes, start.Balance(player))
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
		c.Balance(player).Uint256().IntoBig(&t.scratch)
		t.balances[i].Add(&t.balances[i], t.scratch)
	}
	return nil
}

// result has the tally's sums, and nothing else.
func (t *tally) result() Result {
	r := Result{Games: t.games, Outcomes: t.outcomes, Faults: t.faults, Gas: totalOf(t.gas[len(t.players)].ToBig())}
	for i, stake := range t.stakes {
		staked := stake.Uint256().ToBig()
		staked.Mul(staked, new(big.Int).SetUint64(t.games))
		r.Players = append(r.Players, Player{Gain: totalOf(staked.Sub(&t.balances[i], staked)), Gas: totalOf(t.gas[i].ToBig())})
	}
	return r
}
