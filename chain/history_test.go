package chain_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// history drives a chain and a model with the same random calls, and checks
// every property that should hold between them.
type history struct {
	t        *testing.T
	rng      *rand.Rand
	c        *chain.Chain
	present  moment
	past     []moment
	accounts []chain.Address // the first deploys
	programs []chain.Address // deployed or not
	seen     map[string]int  // how often each kind of outcome came up
}

// moment is a point in a history.
type moment struct {
	model
	snapshot chain.Snapshot
	calls    []pricedCall // those that led here, with no detours
}

type pricedCall struct {
	settings chain.Settings
	call     func(*chain.Chain)
}

func newHistory(t *testing.T, seed uint64) *history {
	h := &history{t: t, rng: rand.New(rand.NewPCG(seed, 0)), c: chain.New(chain.WithSeed(seed)), seen: map[string]int{}}
	h.accounts = []chain.Address{chain.AddressOf("alice"), chain.AddressOf("bob"), chain.AddressOf("poor"), {1}, {19: 1}}
	scratch := chain.New(chain.WithGasPrice(chain.Amount{}))
	for range 4 {
		address, err := scratch.Deploy(h.accounts[0], chain.NewProgram("actor"), nil)
		noError(t, err)
		h.programs = append(h.programs, address)
	}
	h.present.model = newModel(randomScripts(h.rng, h.accounts, h.programs), h.c.Settings().GasPrice)
	for i, name := range []string{"alice", "bob", "poor"} {
		h.change(func(c *chain.Chain) { c.NewAccount(name, chain.Amount{}) })
		h.mint(h.accounts[i], []chain.Amount{chain.Ether(1000), chain.Ether(1), chain.Gwei(300_000)}[i])
	}
	for _, program := range h.programs {
		h.mint(program, chain.Gwei(h.rng.Uint64N(9_000_000)))
	}
	for i := 0; i < 50 && len(h.present.listens) < len(h.programs)-1; i++ { // the last comes later
		h.deploy()
	}
	return h
}

// change makes a call, and keeps it for replay.
func (h *history) change(call func(*chain.Chain)) {
	call(h.c)
	h.remember(call)
}

func (h *history) remember(call func(*chain.Chain)) {
	h.present.calls = append(slices.Clip(h.present.calls), pricedCall{h.c.Settings(), call})
}

func (h *history) play(steps int) {
	for i := 0; i < steps && !h.t.Failed(); i++ {
		switch roll := h.rng.IntN(100); {
		case roll < 52:
			h.send()
		case roll < 56:
			_, _ = h.c.Simulate(h.randomTx())
		case roll < 72:
			h.advance()
		case roll < 74:
			h.deploy()
		case roll < 84:
			h.mint(pick(h.rng, pick(h.rng, h.accounts...), pick(h.rng, h.programs...)), randomAmount(h.rng))
		case roll < 92:
			h.past = append(h.past, moment{h.present.clone(), h.c.Snapshot(), h.present.calls})
		case roll < 96 && len(h.past) > 0:
			h.revert(pick(h.rng, h.past...))
		default:
			h.present.price = pick(h.rng, chain.Amount{}, chain.Wei(7), chain.Gwei(1), chain.Gwei(3))
			h.c = h.c.Fork(chain.WithGasPrice(h.present.price), chain.WithGasSchedule(pick(h.rng, oddPrices, chain.DefaultGasSchedule())))
		}
		supplyAddsUp(h.t, h.c)
		// Hashing fills caches, so some changes must follow each other without it.
		if h.rng.IntN(4) == 0 {
			h.compare()
		}
	}
}

func (h *history) compare() {
	same(h.t, "state", outlineOf(h.c), h.present.outline())
	var prices []chain.Amount
	for _, t := range h.present.timers {
		prices = append(prices, t.price)
	}
	if !h.t.Failed() {
		same(h.t, "state hash", h.c.StateHash(), hashByTheManual(h.c, prices))
	}
}

func (h *history) revert(to moment) {
	h.c.Revert(to.snapshot)
	price := h.present.price
	h.present = moment{model: to.clone(), calls: to.calls}
	h.present.price = price
}

// finish checks that the old snapshots are still good, and that a chain which
// was never hashed, simulated on or reverted comes to the same state.
func (h *history) finish() {
	h.compare()
	direct := chain.New(chain.WithSeed(h.c.Settings().Seed))
	for _, step := range h.present.calls {
		if step.settings != direct.Settings() {
			direct = direct.Fork(chain.WithGasPrice(step.settings.GasPrice), chain.WithGasSchedule(step.settings.GasSchedule))
		}
		step.call(direct)
	}
	same(h.t, "the state reached directly", pictureOf(direct), pictureOf(h.c))
	for _, old := range h.past {
		h.revert(old)
		h.compare()
	}
}

func (h *history) mint(to chain.Address, a chain.Amount) {
	h.change(func(c *chain.Chain) { c.Mint(to, a) })
	h.present.minted = h.present.minted.Add(a)
	h.present.credit(to, a)
}

func (h *history) randomTx() chain.Tx {
	return chain.Tx{
		From:     pick(h.rng, h.accounts[0], h.accounts[1], pick(h.rng, h.accounts...)),
		To:       pick(h.rng, h.programs...),
		Msg:      Run{h.rng.IntN(len(h.present.scripts))},
		Value:    randomAmount(h.rng),
		GasLimit: pick(h.rng, 0, 0, 0, h.rng.Uint64N(100_000), h.rng.Uint64N(2_000_000)),
	}
}

func (h *history) send() {
	tx := h.randomTx()
	switch h.rng.IntN(20) {
	case 0, 1:
		tx.To, tx.Msg = pick(h.rng, pick(h.rng, h.accounts...), tx.To), nil
	case 2:
		tx.From = pick(h.rng, h.programs...)
	case 3: // all that an account has
		tx.From, tx.To, tx.Msg, tx.GasLimit = pick(h.rng, h.accounts[2:]...), h.accounts[0], nil, h.c.Settings().GasSchedule.Transaction
		if fee := h.present.price.Mul(tx.GasLimit); h.c.Balance(tx.From).Cmp(fee) >= 0 {
			tx.Value = h.c.Balance(tx.From).Sub(fee)
		}
	}
	estimate, estimateErr := h.c.EstimateGas(tx)
	if estimateErr == nil && h.rng.IntN(4) == 0 {
		tx.GasLimit = estimate - h.rng.Uint64N(2)
	}
	simulated, _ := h.c.Simulate(tx)
	limit, rejection := h.present.limit(tx, false)

	r, _ := h.c.Send(tx)
	h.remember(func(c *chain.Chain) { _, _ = chain.Call[any](c, tx) })
	same(h.t, "the simulated receipt", simulated, r)
	use := gasUseOf(r)
	h.check(r, h.present.transact(tx, nil, use), h.present.price)
	switch {
	case rejection != nil:
	case estimateErr == nil:
		same(h.t, fmt.Sprintf("running out with a limit of %d and an estimate of %d", limit, estimate), use.ranOut, limit < estimate)
	case !use.ranOut:
		same(h.t, "the estimate's error", estimateErr, r.Err)
	}
}

func (h *history) deploy() {
	if len(h.present.listens) == len(h.programs) {
		return
	}
	tx, listens := h.randomTx(), h.rng.IntN(3) > 0
	tx.From, tx.To = h.accounts[0], h.programs[len(h.present.listens)]
	p := h.present.scripts.program(listens)
	r, _ := h.c.DeployTx(p, tx)
	h.remember(func(c *chain.Chain) { _, _ = c.DeployTx(p, tx) })
	h.check(r, h.present.transact(tx, &listens, gasUseOf(r)), h.present.price)
}

func (h *history) advance() {
	blocks := h.rng.Uint64N(4)
	got := h.c.Advance(blocks)
	h.remember(func(c *chain.Chain) { c.Advance(blocks) })
	want := h.present.advance(blocks, func(i int) gasUse {
		if i >= len(got) {
			h.t.Fatalf("only %d timers ran", len(got))
		}
		return gasUseOf(got[i])
	})
	same(h.t, "number of timers", len(got), len(want))
	for i, r := range want {
		var price chain.Amount
		if r.GasUsed > 0 {
			price = r.Fee.Div(r.GasUsed)
		}
		h.check(got[i], r, price)
		h.seen["timer"]++
	}
}

// gasUseOf takes a rejection for running out, which the model believes only
// under a lowered limit.
func gasUseOf(r chain.Receipt) gasUse {
	return gasUse{r.GasUsed, r.ID == 0 || errors.Is(r.Err, chain.ErrOutOfGas)}
}

// asModelled returns a receipt with no gas, and with sentinels for its errors.
func asModelled(r chain.Receipt) chain.Receipt {
	if reply, ok := r.Msg.(chain.Reply); ok {
		reply.Err = sentinelOf(reply.Err)
		r.Msg = reply
	}
	r.Err, r.GasUsed, r.Fee, r.Children = sentinelOf(r.Err), 0, chain.Amount{}, slices.Clone(r.Children)
	for i, child := range r.Children {
		r.Children[i] = asModelled(child)
	}
	return r
}

func sentinelOf(err error) error {
	if errors.Is(err, chain.ErrPanic) {
		return chain.ErrPanic
	}
	return cmp.Or(errors.Unwrap(err), err)
}

// check compares a receipt with the model's, which has gas only at the top.
func (h *history) check(got, want chain.Receipt, price chain.Amount) {
	stripped := asModelled(got)
	stripped.GasUsed, stripped.Fee = got.GasUsed, got.Fee
	same(h.t, "receipt", stripped, want)
	for r := range got.All() {
		var children chain.Gas
		for _, child := range r.Children {
			children += child.GasUsed
		}
		if children > r.GasUsed || r.GasUsed+r.GasReserved > got.GasLimit || r.Fee != price.Mul(r.GasUsed) {
			h.t.Errorf("the gas does not add up at %v: %+v", price, r)
		}
		_, isReply := r.Msg.(chain.Reply)
		for outcome, is := range map[string]bool{
			"success":      r.Err == nil,
			"rejection":    r.ID == 0,
			"out of gas":   errors.Is(r.Err, chain.ErrOutOfGas),
			"panic":        errors.Is(r.Err, chain.ErrPanic),
			"failed child": r.ID != got.ID && r.Err != nil,
			"reply":        isReply,
			"cancel":       !isReply && slices.Contains(r.Events, true),
		} {
			if is {
				h.seen[outcome]++
			}
		}
	}
}

func TestRandomHistoriesAgreeWithTheModel(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(scaled(30, 8)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := newHistory(t, seed)
			h.seen = seen
			h.play(200)
			h.finish()
		})
	}
	for _, outcome := range []string{"success", "rejection", "out of gas", "panic", "failed child", "reply", "timer", "cancel"} {
		if seen[outcome] == 0 && seen["success"] > 1000 { // unless one seed is run alone
			t.Errorf("the histories have no %s: %v", outcome, seen)
		}
	}
	t.Log(seen)
}

// The race detector judges this test, as well as the model.
func TestForksAndSnapshotsServeSeveralGoroutines(t *testing.T) {
	for seed := range uint64(scaled(3, 2)) {
		origin := newHistory(t, seed)
		origin.play(120)
		origin.send() // leaves state that nothing has hashed yet
		origin.past = append(origin.past, moment{origin.present.clone(), origin.c.Snapshot(), origin.present.calls})
		origin.send()

		var forked, done sync.WaitGroup
		branch := func(i uint64, chainFor func() *chain.Chain) {
			h := *origin
			h.present.model, h.past = origin.present.clone(), slices.Clone(origin.past)
			h.rng, h.seen = rand.New(rand.NewPCG(seed, i)), map[string]int{}
			done.Go(func() {
				h.c = chainFor()
				t.Run(fmt.Sprint("seed ", seed, " branch ", i), func(t *testing.T) {
					h.t = t
					h.compare()
					h.play(60)
					h.finish()
				})
			})
		}
		for i := range uint64(3) {
			forked.Add(1)
			branch(i+1, func() *chain.Chain { defer forked.Done(); return origin.c.Fork() })
		}
		branch(4, func() *chain.Chain { forked.Wait(); return origin.c })
		done.Wait()
	}
}
