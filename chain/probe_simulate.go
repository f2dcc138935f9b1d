package chain

import (
	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/chain/internal/probe"
)

func init() {
	probe.NewGames = func(config probe.GamesConfig) probe.Games {
		start := config.Start.(*Chain).Fork()
		return &gamesProbe{config: config, start: start.state, settings: start.Settings()}
	}
}

// gamesProbe gives one worker of a simulation the chains for its games.
type gamesProbe struct {
	config   probe.GamesConfig
	start    state // nothing owns it, so it never changes
	settings Settings

	current *Chain
	tally   *tally // that of the current game
	spare   *core  // left by the last game, if chains are reused
}

func (p *gamesProbe) Begin(seed uint64) probe.Chain {
	if p.spare == nil {
		// The tally belongs to the chain, which its user may go on with after the game.
		p.settings.Seed = seed
		p.current, p.tally = newChain(&p.start, &p.settings), newTally(&p.config)
		p.current.tally = p.tally
		return p.current
	}
	p.current, p.spare = &Chain{p.spare}, nil
	p.current.restart(&p.start, seed)
	return p.current
}

func (p *gamesProbe) AddGas(sums []uint256.Int) {
	for i, used := range p.tally.gas {
		sums[i].Add(&sums[i], &uint256.Int{used.low, used.high})
	}
}

func (p *gamesProbe) Faults() uint64 { return p.tally.faults }

func (p *gamesProbe) End() {
	if p.config.Reuse {
		p.spare, p.current.core = p.current.core, retired
	}
}

// retired is the core of every chain whose own has gone to another game. It
// looks as if a handler were running, so the check that begins each of the
// chain's methods catches it at no cost to other chains.
var retired = &core{machine: machine{frames: frameStack{top: new(frame)}}}

// restart makes a core as good as a new fork of the state, but keeps its buffers.
func (c *core) restart(start *state, seed uint64) {
	c.observers.dropAll()
	c.saved = Snapshot{}
	c.tally.reset()
	c.state, c.seed = *start, seed
	c.disown()
}
