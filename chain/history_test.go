package chain_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gamechain-go/gamechain/chain"
)

// history gives a chain and a model the same steps, and checks every property
// that should hold between them.
type history struct {
	t       rapid.TB
	c       *chain.Chain
	present moment
	past    []moment
	seen    map[string]int // how often each kind of outcome came up
}

// moment is a point in a history.
type moment struct {
	model
	snapshot chain.Snapshot
	calls    []pricedCall // the calls that led here, without those that were reverted
}

type pricedCall struct {
	settings chain.Settings
	call     func(*chain.Chain)
}

// newHistory funds the accounts and deploys all the programs but the last.
func newHistory(t rapid.TB, start historyStart, all scripts) *history {
	h := &history{t: t, c: chain.New(chain.WithSeed(start.Seed)), seen: map[string]int{}}
	h.present.model = newModel(all, h.c.Settings().GasPrice)
	for i, name := range []string{"alice", "bob", "poor"} {
		h.change(func(c *chain.Chain) { c.NewAccount(name, chain.Amount{}) })
		h.mint(historyAccounts[i], []chain.Amount{chain.Ether(1000), chain.Ether(1), chain.Gwei(300_000)}[i])
	}
	for i, listens := range start.Listens {
		h.mint(historyPrograms[i], chain.Gwei(start.Gwei[i]))
		h.deploy(chain.Tx{Msg: Run{emptyScript}}, listens)
	}
	return h
}

// same stops the history at the first difference.
func (h *history) same(what string, got, want any) {
	h.t.Helper()
	if !reflect.DeepEqual(want, got) && !gocmp.Equal(want, got, likeErrors) {
		h.t.Fatalf("%s (-want +got):\n%s", what, gocmp.Diff(want, got, likeErrors))
	}
}

// change makes a call, and keeps it for replay.
func (h *history) change(call func(*chain.Chain)) {
	call(h.c)
	h.remember(call)
}

func (h *history) remember(call func(*chain.Chain)) {
	h.present.calls = append(slices.Clip(h.present.calls), pricedCall{h.c.Settings(), call})
}

func (h *history) apply(step historyStep) {
	switch s := step.(type) {
	case sendStep:
		h.send(s)
	case simulateStep:
		_, _ = h.c.Simulate(s.Tx)
	case advanceStep:
		h.advance(s.Blocks)
	case deployStep:
		h.deploy(s.Tx, s.Listens)
	case mintStep:
		h.mint(s.To, s.Amount)
	case snapshotStep:
		h.past = append(h.past, moment{h.present.clone(), h.c.Snapshot(), h.present.calls})
	case revertStep:
		if len(h.past) > 0 {
			h.revert(h.past[s.Snapshot%len(h.past)])
		}
	case forkStep:
		schedule := chain.DefaultGasSchedule()
		if s.OddPrices {
			schedule = oddPrices
		}
		h.present.price = s.GasPrice
		h.c = h.c.Fork(chain.WithGasPrice(s.GasPrice), chain.WithGasSchedule(schedule))
	case compareStep:
		h.compare()
	}
	supply := h.c.Supply()
	h.same("the money in accounts, fees and timers", supply.Accounts.Add(supply.Fees).Add(supply.Held), supply.Minted)
}

func (h *history) compare() {
	h.same("state", outlineOf(h.c), h.present.outline())
	var prices []chain.Amount
	for _, t := range h.present.timers {
		prices = append(prices, t.price)
	}
	h.same("state hash", h.c.StateHash(), hashByTheManual(h.c, prices))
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
	h.same("the state reached directly", pictureOf(direct), pictureOf(h.c))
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

func (h *history) send(s sendStep) {
	tx := s.Tx
	if s.SpendsAll {
		tx.GasLimit = h.c.Settings().GasSchedule.Transaction
		if fee := h.present.price.Mul(tx.GasLimit); h.c.Balance(tx.From).Cmp(fee) >= 0 {
			tx.Value = h.c.Balance(tx.From).Sub(fee)
		}
	}
	estimate, estimateErr := h.c.EstimateGas(tx)
	if estimateErr == nil && s.UsesEstimate {
		tx.GasLimit = estimate - s.ShortBy
	}
	simulated, _ := h.c.Simulate(tx)
	limit, rejection := h.present.limit(tx, false)

	r, _ := h.c.Send(tx)
	h.remember(func(c *chain.Chain) { _, _ = chain.Call[any](c, tx) })
	h.same("the simulated receipt", simulated, r)
	use := gasUseOf(r)
	h.check(r, h.present.transact(tx, nil, use), h.present.price)
	switch {
	case rejection != nil:
	case estimateErr == nil:
		h.same(fmt.Sprintf("running out with a limit of %d and an estimate of %d", limit, estimate), use.ranOut, limit < estimate)
	case !use.ranOut:
		h.same("the estimate's error", estimateErr, r.Err)
	}
}

func (h *history) deploy(tx chain.Tx, listens bool) {
	tx.From = historyAccounts[0]
	tx.To = programAddress(tx.From, len(h.present.listens))
	p := h.present.scripts.program(listens)
	r, _ := h.c.DeployTx(p, tx)
	h.remember(func(c *chain.Chain) { _, _ = c.DeployTx(p, tx) })
	h.check(r, h.present.transact(tx, &listens, gasUseOf(r)), h.present.price)
}

func (h *history) advance(blocks uint64) {
	got := h.c.Advance(blocks)
	h.remember(func(c *chain.Chain) { c.Advance(blocks) })
	want := h.present.advance(blocks, func(i int) gasUse {
		if i >= len(got) {
			h.t.Fatalf("only %d timers ran", len(got))
		}
		return gasUseOf(got[i])
	})
	h.same("number of timers", len(got), len(want))
	for i, r := range want {
		var price chain.Amount
		if r.GasUsed > 0 {
			price = r.Fee.Div(r.GasUsed)
		}
		h.check(got[i], r, price)
		h.seen["timer"]++
	}
}

// gasUseOf reports every rejection as running out of gas. The model acts on
// that only if it had to lower the default limit, and finds other rejections itself.
func gasUseOf(r chain.Receipt) gasUse {
	use := gasUse{used: r.GasUsed, ranOut: r.ID == 0 || errors.Is(r.Err, chain.ErrOutOfGas)}
	for part := range r.All() {
		if part.Kind != chain.ChildSent {
			use.lastCallID = max(use.lastCallID, part.ID)
		}
	}
	return use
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
	if errors.Is(got.Err, chain.ErrOutOfGas) {
		// The model cannot know how far it got, only that nothing held.
		stripped.Children = nil
		for r := range got.All() {
			if len(r.Events) > 0 || r.Err == nil && !r.Undone {
				h.t.Fatalf("this held, though the gas ran out: %+v", r)
			}
		}
	}
	h.same("receipt", stripped, want)
	for r := range got.All() {
		var children chain.Gas
		for _, child := range r.Children {
			children += child.GasUsed
		}
		if children > r.GasUsed || r.GasUsed+r.GasReserved > got.GasLimit || r.Fee != price.Mul(r.GasUsed) {
			h.t.Fatalf("the gas does not add up at %v: %+v", price, r)
		}
		for outcome, is := range outcomesOf(r) {
			if is {
				h.seen[outcome]++
			}
		}
	}
}

// outcomesOf says which of the outcomes that the histories must reach a receipt shows.
func outcomesOf(r chain.Receipt) map[string]bool {
	_, isReply := r.Msg.(chain.Reply)
	held := r.Err == nil && !r.Undone
	hasChild := func(kind chain.ChildKind, failed bool) bool {
		return slices.ContainsFunc(r.Children, func(c chain.Receipt) bool { return c.Kind == kind && (c.Err != nil) == failed })
	}
	return map[string]bool{
		"success":           held,
		"rejection":         r.ID == 0,
		"out of gas":        errors.Is(r.Err, chain.ErrOutOfGas),
		"panic":             errors.Is(r.Err, chain.ErrPanic),
		"failed child":      hasChild(chain.ChildSent, true),
		"reply":             isReply,
		"cancel":            !isReply && slices.Contains(r.Events, true),
		"call":              held && r.Kind == chain.ChildInvoked,
		"undone call":       r.Undone && r.Kind == chain.ChildInvoked,
		"tolerated failure": held && hasChild(chain.ChildInvoked, true),
		"send by a callee":  r.Kind == chain.ChildInvoked && hasChild(chain.ChildSent, false),
		"deployment":        held && r.Kind == chain.ChildDeployed,
		"undone deployment": r.Undone && r.Kind == chain.ChildDeployed,
		"panic in a read":   r.Kind == chain.ChildRead,
	}
}

// A failure is shrunk to a few scripts and steps. For a longer search, add
// -rapid.checks 10000, and -rapid.seed 0 for other histories each time.
func TestRandomHistoriesAgreeWithTheModel(t *testing.T) {
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		h := newHistory(t, historyStarts.Draw(t, "start"), randomScripts.Draw(t, "scripts"))
		h.seen = seen
		t.Repeat(map[string]func(*rapid.T){"step": func(t *rapid.T) { h.apply(historySteps.Draw(t, "step")) }})
		h.finish()
	})
	for _, outcome := range slices.AppendSeq([]string{"timer"}, maps.Keys(outcomesOf(chain.Receipt{}))) {
		if seen[outcome] == 0 {
			t.Errorf("the histories have no %s", outcome)
		}
	}
	t.Log(seen)
}

// This test is for the race detector as much as for the model.
func TestForksAndSnapshotsServeSeveralGoroutines(t *testing.T) {
	play := func(h *history, steps, seed int) {
		for _, step := range rapid.SliceOfN(historySteps, steps, steps).Example(seed) {
			h.apply(step)
		}
	}
	for seed := range scaled(3, 2) {
		origin := newHistory(t, historyStarts.Example(seed), randomScripts.Example(seed))
		play(origin, 120, seed)
		origin.send(sendSteps.Example(seed)) // leaves state that nothing has hashed yet
		origin.apply(snapshotStep{})
		origin.send(sendSteps.Example(seed + 100))

		var forked, done sync.WaitGroup
		branch := func(i int, chainFor func() *chain.Chain) {
			h := *origin
			h.present.model, h.past, h.seen = origin.present.clone(), slices.Clone(origin.past), map[string]int{}
			done.Go(func() {
				h.c = chainFor()
				t.Run(fmt.Sprint("seed ", seed, " branch ", i), func(t *testing.T) {
					h.t = t
					h.compare()
					play(&h, 60, 100*i+seed)
					h.finish()
				})
			})
		}
		for i := range 3 {
			forked.Add(1)
			branch(i+1, func() *chain.Chain { defer forked.Done(); return origin.c.Fork() })
		}
		branch(4, func() *chain.Chain { forked.Wait(); return origin.c })
		done.Wait()
	}
}
