package simulate_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/simulate"
)

func TestTalliesAgreeWithTheGamesPlayed(t *testing.T) {
	const games = 3000
	r := exact(t, guessing(), simulate.Options{Games: games})
	won := int64(r.Outcomes["won"])
	equal(t, uint64(games-won), r.Outcomes["lost"])
	if rate := r.Rate("won"); rate.Low > 1.0/6 || rate.High < 1.0/6 {
		t.Errorf("the rate is %v, which leaves out 1 in 6", rate)
	}

	alice, house := r.Players[0], r.Players[1]
	houseGain := new(big.Int).Mul(big.NewInt(games-5*won), big.NewInt(1e18))
	fees := new(big.Int).Mul(r.Gas.Big(), big.NewInt(1e9))
	equal(t, houseGain.String(), house.Gain.String())
	equal(t, "-"+fees.Add(fees, houseGain).String(), alice.Gain.String())
	equal(t, []simulate.Total{r.Gas, {}}, []simulate.Total{alice.Gas, house.Gas})
}

func TestTotalsPass256Bits(t *testing.T) {
	most := new(uint256.Int).SetAllOne()
	c := chain.New(chain.WithGasPrice(chain.Amount{}))
	alice, bob := c.NewAccount("alice", chain.FromUint256(most)), c.NewAccount("bob", chain.Amount{})
	burner, _ := c.Deploy(alice, chain.NewProgram("burner", chain.OnMessage(func(ctx *chain.Context, _ Guess) error {
		ctx.UseGas(math.MaxUint64)
		return nil
	})), nil)
	r := exact(t, simulate.Simulation{Start: c, Players: []chain.Address{alice, bob}, Play: func(g *simulate.Game) (string, error) {
		_, _ = g.Chain.Send(chain.Tx{From: bob, To: burner, Msg: Guess{}, GasLimit: 1 << 63})
		_, err := g.Chain.Send(chain.Tx{From: alice, To: bob, Value: chain.FromUint256(most)})
		return "", err
	}}, simulate.Options{Games: 1000})

	thousand := most.Dec() + "000"
	equal(t, []string{"-" + thousand, thousand, "9223372036854775808000"},
		[]string{r.Players[0].Gain.String(), r.Players[1].Gain.String(), r.Players[1].Gas.String()})
	equal(t, -math.Pow(2, 256), r.Players[0].Gain.Mean(r.Games))
	equal(t, r, throughJSON(t, r))
}

func TestGasCountsForWhoeverPaidAndNotOnceReverted(t *testing.T) {
	type Ring struct{}
	c := chain.New()
	alice, bob := c.NewAccount("alice", chain.Ether(1)), c.NewAccount("bob", chain.Ether(1))
	alarm, _ := c.Deploy(alice, chain.NewProgram("alarm",
		chain.OnMessage(func(ctx *chain.Context, _ Guess) error {
			return ctx.Send(chain.Message{To: ctx.Self(), Msg: Ring{}, Delay: 1, GasLimit: 9000})
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Ring) error { ctx.UseGas(1000); return nil }),
	), nil)
	r := exact(t, simulate.Simulation{Start: c, Players: []chain.Address{alice, bob}, Play: func(g *simulate.Game) (string, error) {
		_, err := g.Chain.Send(chain.Tx{From: alice, To: alarm, Msg: Guess{}})
		before := g.Chain.Snapshot()
		for range 2 {
			_, _ = g.Chain.Send(chain.Tx{From: bob, To: alice})
			g.Chain.Revert(before)
		}
		g.Chain.Advance(1)
		return "", err
	}}, simulate.Options{Games: 10})
	equal(t, "-"+r.Players[0].Gas.String()+"000000000", r.Players[0].Gain.String())
	equal(t, simulate.Player{Name: "bob"}, r.Players[1])
	equal(t, r.Players[0].Gas, r.Gas)
}

func TestWilsonInterval(t *testing.T) {
	// The ends are the roots in p of (wins/games - p)² = z² p (1-p) / games.
	const z = 1.959964
	for _, tc := range [][2]uint64{{0, 1}, {0, 20}, {4, 29}, {81, 263}, {1000, 1000}, {5, 1e9}} {
		rate := simulate.Result{Games: tc[1], Outcomes: map[string]uint64{"win": tc[0]}}.Rate("win")
		n := float64(tc[1])
		equal(t, float64(tc[0])/n, rate.Value)
		if rate.Low < 0 || rate.Low > rate.Value || rate.Value > rate.High || rate.High > 1 || rate.Low == rate.High {
			t.Errorf("%d of %d: the interval %v is out of order", tc[0], tc[1], rate)
		}
		for _, p := range []float64{rate.Low, rate.High} {
			if distance, want := math.Abs(rate.Value-p), z*math.Sqrt(p*(1-p)/n); math.Abs(distance-want) > 1e-6*want {
				t.Errorf("%d of %d: the end %g is %g from the rate, want %g", tc[0], tc[1], p, distance, want)
			}
		}
	}
}

func TestIntervalCoversRareAndNearlyCertainOutcomes(t *testing.T) {
	for _, games := range []uint64{5, 30, 1000, 1e9} {
		n := float64(games)
		for expected := 0.01; expected < min(20, n/2); expected *= 1.01 {
			p := expected / n
			var rare, common float64
			chance := math.Exp(n * math.Log1p(-p)) // of exactly k wins
			for k := range min(games, 80) + 1 {
				r := simulate.Result{Games: games, Outcomes: map[string]uint64{"win": k, "loss": games - k}}
				if rate := r.Rate("win"); rate.Low <= p && p <= rate.High {
					rare += chance
				}
				if rate := r.Rate("loss"); rate.Low <= 1-p && 1-p <= rate.High {
					common += chance
				}
				chance *= (n - float64(k)) / float64(k+1) * p / (1 - p)
			}
			if least := min(rare, common); least < 0.91 {
				t.Fatalf("with %d games and a rate of %g, the interval covers %.1f%%", games, p, 100*least)
			}
		}
	}
}

func TestEmptyResultHasNoNaN(t *testing.T) {
	var r simulate.Result
	equal(t, []any{simulate.Rate{High: 1}, 0.0, 0.0}, []any{r.Rate("win"), r.Gas.Mean(r.Games), r.GamesPerSecond()})
}

func throughJSON(t *testing.T, r simulate.Result) (back simulate.Result) {
	t.Helper()
	text, err := json.Marshal(r)
	if err = errors.Join(err, json.Unmarshal(text, &back)); err != nil {
		t.Fatal(err)
	}
	return back
}

func TestRangesMergeIntoTheSingleRun(t *testing.T) {
	part := func(first, games uint64) simulate.Result {
		s := measuring()
		s.Name = "not UTF-8: \xff"
		return exact(t, s, simulate.Options{Seed: 1<<64 - 1, First: first, Games: games})
	}
	a, b, c := throughJSON(t, part(0, 1)), throughJSON(t, part(1, 299)), part(300, 700)
	ends, err := simulate.Merge(c, a)
	equal(t, []any{nil, []simulate.Range{{0, 1}, {300, 700}}}, []any{err, ends.Ranges})
	all, err := simulate.Merge(b, throughJSON(t, ends))
	equal(t, []any{nil, part(0, 1000)}, []any{err, all})
	equal(t, part(300, 700), c)
}

func TestMergeRefusesWhatDoesNotBelongTogether(t *testing.T) {
	first := exact(t, guessing(), simulate.Options{Games: 10})
	next := simulate.Options{First: 10, Games: 10}
	edited := func(edit func(*simulate.Result)) simulate.Result {
		r := exact(t, guessing(), next)
		edit(&r)
		return r
	}
	withGains := func(edit func(*simulate.Samples)) simulate.Result {
		return edited(func(r *simulate.Result) {
			s := r.Gains["alice"]
			edit(&s)
			r.Gains["alice"] = s
		})
	}
	richer := guessing()
	richer.Start.Mint(richer.Players[0], chain.Wei(1))
	schedule := chain.DefaultGasSchedule()
	dearer := guessing()
	schedule.Random++
	dearer.Start = dearer.Start.Fork(chain.WithGasSchedule(schedule))
	for _, tc := range []struct {
		other simulate.Result
		want  string
	}{
		{first, "game 0 would count twice"},
		{exact(t, guessing(), simulate.Options{First: 9, Games: 5}), "game 9 would count twice"},
		{exact(t, guessing(), simulate.Options{Seed: 1, First: 10, Games: 5}), "result 2 of 2: its seed is 1"},
		{exact(t, richer, next), "starting position"},
		{exact(t, dearer, next), "starting position"},
		{edited(func(r *simulate.Result) { r.Name = "cards" }), `its name is "cards"`},
		{edited(func(r *simulate.Result) { r.Players = r.Players[:1] }), "its players are"},
		{edited(func(r *simulate.Result) { r.Outcomes["won"]++ }), "11 in its outcomes"},
		{edited(func(r *simulate.Result) { r.Outcomes["a"], r.Outcomes["b"] = 1<<63, 1<<63 }), "in its outcomes"},
		{edited(func(r *simulate.Result) { r.Ranges = nil }), "0 in its ranges"},
		{edited(func(r *simulate.Result) { r.Ranges[0].First = 1<<64 - 5 }), "impossible range"},
		{simulate.Result{}, "it has no games"},
		{edited(func(r *simulate.Result) { r.Gains["eve"] = r.Gains["alice"] }), `gains of "eve"`},
		{edited(func(r *simulate.Result) { r.Measures = map[string]simulate.Samples{"turns": {}} }), `the measure "turns" has 0 samples`},
		{withGains(func(s *simulate.Samples) { s.Count++ }), "10 games, but 11 gains"},
		{withGains(func(s *simulate.Samples) { s.Histogram[simulate.Total{}]++ }), "11 in its histogram"},
		{withGains(func(s *simulate.Samples) { s.Sum = s.Squares }), "cannot give"},
		{withGains(func(s *simulate.Samples) { s.Squares = simulate.Total{} }), "too large for squares"},
	} {
		_, err := simulate.Merge(first, tc.other)
		wantError(t, err, tc.want)
	}
	_, err := simulate.Merge()
	wantError(t, err, "no results")
}

func TestTotalReadsOnlyIntegers(t *testing.T) {
	for _, text := range []string{"", "1.5", "0x10", "1 ether", strings.Repeat("9", 201)} {
		wantError(t, new(simulate.Total).UnmarshalText([]byte(text)), "a decimal integer")
	}
}

func TestTableEscapesNamesAndFitsItsUnits(t *testing.T) {
	var r simulate.Result
	player := func(name, gain string) string { return fmt.Sprintf(`{"name":%q,"gain":%q,"gas":"8"}`, name, gain) }
	text := `{"name":"a\u001b","games":4,"gas":"4000000000000000000","outcomes":{"b\n":1,"é":3,"never":0},"players":[` +
		player("c\t", "-6") + "," + player("d", "6000000000") + "," + player("e", "0") + `]}`
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		t.Fatal(err)
	}
	equal(t, `a\x1b: 4 games, seed 0

outcome  games    rate      95% interval
é            3  75.00%  30.06% to 98.72%  ███████████████████████
b\n          1  25.00%   1.28% to 69.94%  ████████
never        0   0.00%   0.00% to 48.99%

per game    mean gain  mean gas
c\t        -1.500 wei         2
d         +1.500 gwei         2
e             0 ether         2
all                       1e+18
`, r.String())
}
