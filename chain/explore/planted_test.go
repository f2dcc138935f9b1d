package explore_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/explore"
)

// Each program here has one bug of a kind that real games have had, unless it
// is fixed.

type (
	Deposit  struct{}
	Withdraw struct{}
	Open     struct{}
	Close    struct{}
	Expire   struct{}
	Spin     struct{}
	Cancel   struct{}
	GetState struct{}
)

// State is all that any of the programs stores.
type State struct {
	Players  [2]chain.Address
	Stakes   [2]chain.Amount
	Open     bool
	Deadline uint64
	Count    int
}

var (
	errRefused = errors.New("refused")
	stored     = chain.NewVar[State]("state")
	alice, bob = chain.AddressOf("alice"), chain.AddressOf("bob")
	one, two   = chain.Ether(1), chain.Ether(2)
)

// on routes a message to a function that changes the state in place.
func on[M any](change func(ctx *chain.Context, s *State) error) chain.Route {
	return chain.OnMessage(func(ctx *chain.Context, _ M) error {
		s := stored.Get(ctx)
		err := change(ctx, &s)
		stored.Set(ctx, s)
		return err
	})
}

// table is a deployed program, and two players with 2 ether and gas money.
type table struct {
	start   *chain.Chain
	address chain.Address
}

func deploy(routes ...chain.Route) table {
	c := chain.New(chain.WithGasPrice(chain.Amount{}))
	c.NewAccount("alice", two)
	c.NewAccount("bob", two)
	query := chain.OnQuery(func(v *chain.View, _ GetState) (State, error) { return stored.Get(v), nil })
	address, err := c.Deploy(alice, chain.NewProgram("game", append(routes, query)...), nil)
	if err != nil {
		panic(err)
	}
	return table{c, address}
}

func (g table) state(c *chain.Chain) State {
	s, _ := chain.Ask[State](c, g.address, GetState{})
	return s
}

func (g table) send(from chain.Address, msg any) explore.Action {
	tx := chain.Tx{From: from, To: g.address, Msg: msg}
	if msg == (Deposit{}) {
		tx.Value = one
	}
	return explore.Send(tx)
}

// model lets either player send each message, and wait up to a height.
func (g table) model(lastHeight uint64, messages []any, checks ...explore.Check) explore.Model {
	var sends []explore.Action
	for _, msg := range messages {
		sends = append(sends, g.send(alice, msg), g.send(bob, msg))
	}
	all := append(slices.Clip(sends), explore.Wait(1))
	return explore.Model{Start: g.start, Checks: checks, Actions: func(c *chain.Chain) []explore.Action {
		if c.Height() < lastHeight {
			return all
		}
		return sends
	}}
}

func seat(ctx *chain.Context) int { return slices.Index([]chain.Address{alice, bob}, ctx.Sender()) }

func deposit(ctx *chain.Context, s *State) error {
	if !s.Stakes[seat(ctx)].IsZero() {
		return errRefused
	}
	s.Stakes[seat(ctx)] = ctx.Value()
	return nil
}

var nobodyGains = explore.Always("nobody gains", func(c *chain.Chain) bool {
	return c.Balance(alice).Cmp(two) <= 0 && c.Balance(bob).Cmp(two) <= 0
})

func payingTwice(fixed bool) explore.Model {
	return deploy(on[Deposit](deposit).Payable(), on[Withdraw](func(ctx *chain.Context, s *State) error {
		stake := s.Stakes[seat(ctx)]
		if fixed {
			s.Stakes[seat(ctx)] = chain.Amount{}
		}
		return ctx.Transfer(ctx.Sender(), stake)
	})).model(0, []any{Deposit{}, Withdraw{}}, nobodyGains)
}

// lease is open for 3 blocks, unless it is closed early.
func lease(key string, gas chain.Gas) table {
	shut := func(ctx *chain.Context, s *State) error {
		ctx.Cancel(key)
		s.Open, s.Deadline = false, 0
		return nil
	}
	return deploy(on[Close](shut), on[Expire](shut).SelfOnly(), on[Open](func(ctx *chain.Context, s *State) error {
		if s.Open || s.Count == 2 {
			return errRefused
		}
		s.Open, s.Deadline, s.Count = true, ctx.Height()+3, s.Count+1
		return ctx.Send(chain.Message{To: ctx.Self(), Msg: Expire{}, Delay: 3, GasLimit: gas, Key: key})
	}))
}

func staleTimer(fixed bool) explore.Model {
	g := lease(map[bool]string{true: "lease"}[fixed], 100_000)
	return g.model(6, []any{Open{}, Close{}}, explore.EveryStep("no lease expires early",
		func(before, _ *chain.Chain, receipts []chain.Receipt) bool {
			return !slices.ContainsFunc(receipts, func(r chain.Receipt) bool {
				return r.Msg == Expire{} && r.Height < g.state(before).Deadline
			})
		}))
}

func starvedTimer(fixed bool) explore.Model {
	return lease("lease", map[bool]chain.Gas{true: 100_000, false: 5_000}[fixed]).model(6, []any{Open{}, Close{}})
}

func missingSenderCheck(fixed bool) explore.Model {
	return deploy(on[Deposit](func(ctx *chain.Context, s *State) error {
		if s.Open {
			return errRefused
		}
		s.Open, s.Players[0] = true, ctx.Sender()
		return nil
	}).Payable(), on[Withdraw](func(ctx *chain.Context, s *State) error {
		if fixed && ctx.Sender() != s.Players[0] {
			return errRefused
		}
		*s = State{}
		return ctx.Transfer(ctx.Sender(), ctx.Balance())
	})).model(0, []any{Deposit{}, Withdraw{}}, nobodyGains)
}

func deadlineOffByOne(fixed bool) explore.Model {
	const deadline = 4
	g := deploy(on[Deposit](func(ctx *chain.Context, s *State) error {
		if ctx.Height() > deadline || fixed && ctx.Height() == deadline {
			return errRefused
		}
		return deposit(ctx, s)
	}).Payable(), on[Close](func(ctx *chain.Context, s *State) error {
		if ctx.Height() < deadline {
			return errRefused
		}
		s.Count = 1
		return nil
	}))
	return g.model(6, []any{Deposit{}, Close{}}, explore.EveryStep("no bet comes after the close",
		func(before, after *chain.Chain, _ []chain.Receipt) bool {
			return g.state(before).Count == 0 || before.Balance(g.address) == after.Balance(g.address)
		}))
}

func rareDraw(fixed bool) explore.Model {
	prizes := make([]int, map[bool]int{true: 1000, false: 777}[fixed])
	return deploy(on[Open](func(_ *chain.Context, s *State) error {
		s.Open = true
		return nil
	}), on[Spin](func(ctx *chain.Context, s *State) error {
		if !s.Open {
			return errRefused
		}
		if draw := ctx.Random(1000); draw == 777 {
			s.Count = prizes[draw]
		}
		return nil
	})).model(0, []any{Open{}, Spin{}})
}

func lockedFunds(fixed bool) explore.Model {
	g := deploy(on[Deposit](deposit).Payable(), on[Withdraw](func(ctx *chain.Context, s *State) error {
		stake := s.Stakes[seat(ctx)]
		if !fixed && ctx.Balance() != stake { // meant as "the game has begun", which nothing ends
			return errRefused
		}
		s.Stakes[seat(ctx)] = chain.Amount{}
		return ctx.Transfer(ctx.Sender(), stake)
	}))
	return g.model(0, []any{Deposit{}, Withdraw{}}, explore.Recoverable("alice can get her money back",
		func(c *chain.Chain) bool { return c.Balance(alice) == two },
		func(*chain.Chain) []explore.Action { return []explore.Action{g.send(alice, Withdraw{})} }, 2))
}

func wrongRefund(fixed bool) explore.Model {
	return deploy(on[Deposit](func(ctx *chain.Context, s *State) error {
		if s.Count == 2 {
			return errRefused
		}
		s.Players[s.Count], s.Count = ctx.Sender(), s.Count+1
		return nil
	}).Payable(), on[Cancel](func(ctx *chain.Context, s *State) (err error) {
		for i := range s.Count {
			err = errors.Join(err, ctx.Transfer(s.Players[map[bool]int{true: i}[fixed]], one))
		}
		*s = State{}
		return err
	})).model(0, []any{Deposit{}, Cancel{}}, nobodyGains)
}

var planted = []struct {
	name     string
	model    func(fixed bool) explore.Model
	shortest int
}{
	{"paying twice", payingTwice, 4},
	{"a stale timer", staleTimer, 6},
	{"a timer with too little gas", starvedTimer, 4},
	{"a missing sender check", missingSenderCheck, 2},
	{"a deadline off by one", deadlineOffByOne, 6},
	{"a panic on one rare draw", rareDraw, 2},
	{"locked funds", lockedFunds, 2},
	{"a refund to the wrong player", wrongRefund, 3},
}

func TestExhaustFindsEachBugByAShortestPath(t *testing.T) {
	for _, bug := range planted {
		t.Run(bug.name, func(t *testing.T) {
			// The bug breaks the first check, which is the built-in one if the model has none.
			got := exhaust(t, bug.model(false)).Results[0]
			if got.Verdict != explore.Broken || len(got.Path) != bug.shortest {
				t.Errorf("want broken in %d steps, got %v", bug.shortest, got)
			}
			if err := exhaust(t, bug.model(false), explore.WithMaxDepth(bug.shortest-1)).Err(); err != nil {
				t.Errorf("there is a shorter path: %v", err)
			}
		})
	}
}

func TestEachFixedTwinIsProved(t *testing.T) {
	for _, bug := range planted {
		if err := exhaust(t, bug.model(true)).Proved(); err != nil {
			t.Errorf("%s: %v", bug.name, err)
		}
		if err := fuzz(t, bug.model(true), explore.WithRuns(50)).Err(); err != nil {
			t.Errorf("%s: %v", bug.name, err)
		}
	}
}

func TestFuzzFindsAndShrinksEachBug(t *testing.T) {
	seeds := uint64(3)
	if testing.Short() {
		seeds = 1
	}
	for _, bug := range planted {
		for seed := range seeds {
			m := bug.model(false)
			got := fuzz(t, m, explore.WithSeed(seed), explore.WithRuns(400), explore.WithFailFast()).Results[0]
			if got.Verdict != explore.Broken || !breaks(t, m, got.Path) {
				t.Fatalf("%s, seed %d: got %v", bug.name, seed, got)
			}
			for i := range got.Path {
				if breaks(t, m, slices.Delete(slices.Clone(got.Path), i, i+1)) {
					t.Errorf("%s, seed %d: step %d can be dropped from %v", bug.name, seed, i+1, got)
				}
			}
		}
	}
}

// breaks reports whether a model offers each step of a path, and whether some
// outcome of its last step breaks the first check.
func breaks(t *testing.T, m explore.Model, path []explore.Step) bool {
	var beforeLast *chain.Chain
	for i, step := range path {
		beforeLast, _ = explore.Replay(m.Start, path[:i])
		if beforeLast == nil || !slices.ContainsFunc(m.Actions(beforeLast), step.Action.Equal) {
			return false
		}
	}
	m.Start, m.Actions = beforeLast, func(*chain.Chain) []explore.Action { return []explore.Action{path[len(path)-1].Action} }
	return exhaust(t, m, explore.WithMaxDepth(1)).Results[0].Verdict == explore.Broken
}
