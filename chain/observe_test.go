package chain_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
)

var (
	byIdentity = cmp.Comparer(func(a, b chain.Snapshot) bool { return a == b })
	byName     = cmp.Transformer("name", func(p chain.Program) string {
		if p == nil {
			return ""
		}
		return p.Metadata().Name
	})
)

func (w *world) watch() *[]chain.Op {
	var ops []chain.Op
	w.Observe(func(op chain.Op) { ops = append(ops, op) })
	return &ops
}

func TestObserverIsToldOfEachChange(t *testing.T) {
	w := newWorld(t)
	ops := w.watch()
	carol := w.NewAccount("carol", chain.Wei(1))
	w.Mint(w.home, chain.Ether(1))
	p := w.program("late")
	deployed, _ := w.DeployTx(p, chain.Tx{From: w.bob})
	start := w.Snapshot()
	good, bad, double := w.tx(send(w.timer(1)), send(programPays(w.timer(2)))), w.tx(refuse), chain.Tx{From: w.bob, To: w.home, Msg: Double{1}}
	sent, failed := w.must(good), w.try(bad)
	pending := w.Pending()
	called, _ := w.Simulate(double)
	noError(t, errorOf(chain.Call[int](w.Chain, double)))
	timers := w.Advance(3)
	w.AdvanceTime(4 * time.Second)
	w.Revert(start)

	one := func(r chain.Receipt) []chain.Receipt { return []chain.Receipt{r} }
	alice, bob := []chain.Address{w.alice}, []chain.Address{w.bob}
	same(t, "ops", *ops, []chain.Op{
		{Kind: chain.OpAccount, Name: "carol", Address: carol, Amount: chain.Wei(1)},
		{Kind: chain.OpMint, Address: w.home, Amount: chain.Ether(1)},
		{Kind: chain.OpDeploy, Program: p, Tx: chain.Tx{From: w.bob, To: deployed.To}, Receipts: one(deployed), Payers: bob},
		{Kind: chain.OpSend, Tx: good, Receipts: one(sent), Payers: alice, Saved: start, Scheduled: pending},
		{Kind: chain.OpSend, Tx: bad, Receipts: one(failed), Payers: alice},
		{Kind: chain.OpSend, Tx: double, Receipts: one(called), Payers: bob},
		{Kind: chain.OpAdvance, Blocks: 3, Receipts: timers, Payers: []chain.Address{w.alice, w.home}},
		{Kind: chain.OpAdvance, Blocks: 2},
		{Kind: chain.OpRevert, Snapshot: start},
	}, byName, byIdentity)
}

func TestObserverIsNotToldOfWhatChangesNothing(t *testing.T) {
	w := newWorld(t)
	ops := w.watch()
	for _, read := range readers(w) {
		read()
	}
	w.try(chain.Tx{From: w.home})
	w.Advance(0)
	w.Fork().Mint(w.alice, chain.Wei(1))
	same(t, "number of ops", len(*ops), 0)
}

func TestObserverSeesTheStateAfterTheChange(t *testing.T) {
	w := newWorld(t)
	var seen picture
	w.Observe(func(chain.Op) { seen = pictureOf(w.Chain) })
	for name, change := range writers(w) {
		change()
		same(t, name, seen, pictureOf(w.Chain))
	}
}

func TestObserverMakesNoDifferenceToTheState(t *testing.T) {
	for name := range writers(newWorld(t)) {
		watched, alone := newWorld(t), newWorld(t)
		watched.watch()
		for _, w := range []*world{watched, alone} {
			writers(w)[name]()
			w.try(w.tx(refuse))
		}
		same(t, name, pictureOf(watched.Chain), pictureOf(alone.Chain))
	}
}

func TestEachChangeNamesTheSnapshotTakenBeforeIt(t *testing.T) {
	for name := range writers(newWorld(t)) {
		w := newWorld(t)
		change := writers(w)[name]
		w.run()
		ops, saved := w.watch(), w.Snapshot()
		w.try(chain.Tx{From: w.home}) // a rejection is no change
		change()
		w.Mint(w.bob, chain.Wei(1))
		same(t, name, []chain.Snapshot{(*ops)[0].Saved, (*ops)[1].Saved}, []chain.Snapshot{saved, {}}, byIdentity)
	}
}

func TestObserversRunInOrderUntilStopped(t *testing.T) {
	c := chain.New()
	var heard string
	listen := func(name string) func() { return c.Observe(func(chain.Op) { heard += name }) }
	change := func() { c.Advance(1); heard += " " }
	stopA := listen("a")
	var stopB, stopC func()
	stopB = c.Observe(func(chain.Op) {
		if heard += "b"; c.Height() == 2 {
			stopB()
			stopC()
			listen("e")
		}
	})
	stopC = listen("c")
	listen("d")
	change()
	change()
	change()
	stopA()
	stopA()
	change()
	same(t, "heard", heard, "abcd abd ade de ")
}

func TestObserversPanicReachesTheCallerAndTheChangeHolds(t *testing.T) {
	w := newWorld(t)
	stop := w.Observe(func(chain.Op) { panic("boom") })
	isError(t, panicOf(func() { w.run(setCounter(1)) }), nil, "boom")
	stop()
	w.run(setScore(1, 1))
	same(t, "storage", w.stored(w.home), []chain.Slot{{Name: "counter", Value: 1}, {Name: "scores", Key: 1, Value: 1}})
}

func TestOpKindsHaveNames(t *testing.T) {
	same(t, "names", fmt.Sprint(chain.OpAccount, chain.OpMint, chain.OpDeploy, chain.OpSend, chain.OpAdvance, chain.OpRevert, chain.OpKind(0), chain.OpKind(99)),
		"account mint deploy send advance revert OpKind(0) OpKind(99)")
}
