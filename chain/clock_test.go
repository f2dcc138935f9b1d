package chain_test

import (
	"math"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
)

func TestAdvanceTimeRoundsUpToWholeBlocks(t *testing.T) {
	for d, want := range map[time.Duration]uint64{
		-time.Hour: 0, 0: 0, 1: 1, 3 * time.Second: 1, 3*time.Second + 1: 2, time.Hour: 1200, math.MaxInt64: 3_074_457_346,
	} {
		c := chain.New()
		c.AdvanceTime(d)
		same(t, d.String(), c.Height(), want)
	}
}

func TestAdvanceTimeRunsTimers(t *testing.T) {
	w := newWorld(t)
	w.run(send(w.timer(20, emit(Note{"ran"}))))
	same(t, "events", notes(w.AdvanceTime(time.Minute)...), []string{"ran"})
}

func TestTimeIsExactOverMillennia(t *testing.T) {
	c := chain.New(chain.WithGenesisTime(time.Time{}.Add(700*time.Millisecond)), chain.WithBlockTime(1500*time.Millisecond))
	c.Advance(200_000_000_001)
	same(t, "now", c.Now(), time.Unix(time.Time{}.Unix()+300_000_000_002, 200_000_000))
}

func TestTimeEndsWithTheYear9999(t *testing.T) {
	end := time.Date(10000, time.January, 1, 0, 0, 0, 0, time.UTC)
	for name, tt := range map[string]struct {
		genesis   time.Time
		blockTime time.Duration
		last      uint64
	}{
		"by default":              {defaultGenesis, 3 * time.Second, uint64(end.Unix()-defaultGenesis.Unix())/3 - 1},
		"to the nanosecond":       {end.Add(-10), 1, 9},
		"or when heights run out": {defaultGenesis, 1, math.MaxUint64},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, chain.WithGenesisTime(tt.genesis), chain.WithBlockTime(tt.blockTime), chain.WithGasSchedule(chain.GasSchedule{}))
			w.Advance(1)
			isError(t, w.try(w.tx(send(w.timer(tt.last)))).Err, chain.ErrOverflow, "9999")
			w.run(send(w.timer(1, emit(Note{"early"}))), send(w.timer(tt.last-1, emit(Note{"last"}))))

			before := pictureOf(w.Chain)
			for _, blocks := range []uint64{tt.last, math.MaxUint64} {
				isError(t, panicOf(func() { w.Advance(blocks) }), chain.ErrOverflow, "9999")
			}
			same(t, "state", pictureOf(w.Chain), before)

			same(t, "events", notes(w.Advance(tt.last-1)...), []string{"early", "last"})
			same(t, "before the end", w.Now().Before(end), true)
			isError(t, panicOf(func() { w.AdvanceTime(1) }), chain.ErrOverflow)
			w.run(setCounter(1))
		})
	}
}
