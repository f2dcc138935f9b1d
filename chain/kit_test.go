package chain_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/chain"
)

// The messages of the program in a world. Most name a step: a function that
// the test wrote in place, and that the program runs as its handler.
type (
	Do      struct{ Step int } // payable
	Unpaid  struct{ Step int } // not payable
	Private struct{ Step int } // self-only, and payable
	Double  struct{ N int }    // replies 2N, and refuses a negative N
	Look    struct{ Step int } // a query
	Note    struct{ Text string }
)

// stepBytes is the size of a message that names a step.
const stepBytes = 8

var (
	errRefused = errors.New("refused")
	counter    = chain.NewVar[int]("counter")
	scores     = chain.NewMap[int, int]("scores")
	maxAmount  = chain.FromUint256(new(uint256.Int).SetAllOne())
)

// oddPrices has no two prices alike, so that a sum shows which were charged.
var oddPrices = chain.GasSchedule{
	Transaction: 10_007, Deployment: 20_011, Dispatch: 211, MessageByte: 13,
	ColdRead: 1_009, WarmRead: 53, NewWord: 9_001, ChangedWord: 1_511, UnchangedWord: 71, ClearRefund: 601, KeyWord: 17,
	Transfer: 3_001, ColdAccount: 1_201, Send: 307, WaitBlock: 3, Cancel: 97,
	SHA256: 401, SHA256Word: 19, Event: 503, EventWord: 101, Random: 149, ContextRead: 5,
}

type step = func(*chain.Context) error

// world is a chain with two accounts and three deployments of a program that
// runs steps. Only the one named asker routes replies.
type world struct {
	*chain.Chain
	t                  *testing.T
	alice, bob         chain.Address
	home, away, asker  chain.Address
	steps              []step
	looks              []func(*chain.View) error
	onReply            func(*chain.Context, chain.Reply) error
	prices             chain.GasSchedule
	price              chain.Amount
	callGas, timersGas chain.Gas // of a transaction and of a timer whose step does nothing
}

func newWorld(t *testing.T, opts ...chain.Option) *world {
	t.Helper()
	w := &world{Chain: chain.New(opts...), t: t}
	w.prices, w.price = w.Settings().GasSchedule, w.Settings().GasPrice
	w.timersGas = w.prices.Dispatch
	w.callGas = w.prices.Transaction + stepBytes*w.prices.MessageByte + w.prices.Dispatch
	w.onReply = func(*chain.Context, chain.Reply) error { return nil }
	w.alice, w.bob = w.NewAccount("alice", chain.Ether(100)), w.NewAccount("bob", chain.Ether(100))
	w.home, w.away = w.deploy(w.program("home"), nil), w.deploy(w.program("away"), nil)
	w.asker = w.deploy(w.program("asker", chain.OnMessage(func(ctx *chain.Context, r chain.Reply) error { return w.onReply(ctx, r) })), nil)
	return w
}

// newFreeWorld has free gas, so that balances show nothing but value.
func newFreeWorld(t *testing.T) *world {
	t.Helper()
	return newWorld(t, chain.WithGasPrice(chain.Amount{}))
}

func (w *world) program(name string, more ...chain.Route) chain.Program {
	return chain.NewProgram(name, append(more,
		chain.OnMessage(func(ctx *chain.Context, m Do) error { return w.steps[m.Step](ctx) }).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Unpaid) error { return w.steps[m.Step](ctx) }),
		chain.OnMessage(func(ctx *chain.Context, m Private) error { return w.steps[m.Step](ctx) }).SelfOnly().Payable(),
		chain.OnCall(func(_ *chain.Context, m Double) (int, error) {
			if m.N < 0 {
				return 1, errRefused
			}
			return 2 * m.N, nil
		}),
		chain.OnQuery(func(v *chain.View, q Look) (bool, error) { return true, w.looks[q.Step](v) }),
	)...)
}

// initProgram is program with a payable init that runs a step.
func (w *world) initProgram(name string) chain.Program {
	return w.program(name, chain.OnInit(func(ctx *chain.Context, m Do) error { return w.steps[m.Step](ctx) }).Payable())
}

func (w *world) deploy(p chain.Program, init any) chain.Address {
	w.t.Helper()
	address, err := w.Deploy(w.alice, p, init)
	noError(w.t, err)
	return address
}

// do returns the message that runs these steps, up to the first error.
func (w *world) do(steps ...step) Do {
	w.steps = append(w.steps, func(ctx *chain.Context) error {
		for _, s := range steps {
			if err := s(ctx); err != nil {
				return err
			}
		}
		return nil
	})
	return Do{len(w.steps) - 1}
}

// tx is a transaction from alice that runs the steps at home.
func (w *world) tx(steps ...step) chain.Tx {
	return chain.Tx{From: w.alice, To: w.home, Msg: w.do(steps...)}
}

// try sends a transaction that may fail.
func (w *world) try(tx chain.Tx) chain.Receipt {
	w.t.Helper()
	r, err := w.Send(tx)
	if err != r.Err { //nolint:errorlint // They must be the very same.
		w.t.Errorf("Send returned the error %v, and its receipt has %v", err, r.Err)
	}
	supplyAddsUp(w.t, w.Chain)
	return r
}

// must sends a transaction that has to succeed.
func (w *world) must(tx chain.Tx) chain.Receipt {
	w.t.Helper()
	r := w.try(tx)
	noError(w.t, r.Err)
	return r
}

// run runs steps at home, which have to succeed.
func (w *world) run(steps ...step) chain.Receipt {
	w.t.Helper()
	return w.must(w.tx(steps...))
}

// runAt is run at another program.
func (w *world) runAt(program chain.Address, steps ...step) chain.Receipt {
	w.t.Helper()
	return w.must(chain.Tx{From: w.alice, To: program, Msg: w.do(steps...)})
}

// look runs a query at home.
func (w *world) look(f func(*chain.View)) error {
	w.looks = append(w.looks, func(v *chain.View) error { f(v); return nil })
	_, err := w.Query(w.home, Look{len(w.looks) - 1})
	return err
}

// timer is a message to home that runs the steps after a delay.
func (w *world) timer(delay uint64, steps ...step) chain.Message {
	return chain.Message{To: w.home, Msg: w.do(steps...), Delay: delay, GasLimit: 200_000}
}

// child is a message that runs the steps at a program.
func (w *world) child(to chain.Address, steps ...step) chain.Message {
	return chain.Message{To: to, Msg: w.do(steps...)}
}

func (w *world) fee(gas chain.Gas) chain.Amount { return w.price.Mul(gas) }

func (w *world) stored(program chain.Address) []chain.Slot {
	w.t.Helper()
	slots, err := w.Storage(program)
	noError(w.t, err)
	return slots
}

func (w *world) balances(addresses ...chain.Address) []chain.Amount {
	var list []chain.Amount
	for _, a := range addresses {
		list = append(list, w.Balance(a))
	}
	return list
}

// Steps.

func act(f func(*chain.Context)) step {
	return func(ctx *chain.Context) error { f(ctx); return nil }
}

func refuse(*chain.Context) error  { return errRefused }
func explode(*chain.Context) error { panic("boom") }

func setCounter(n int) step     { return act(func(ctx *chain.Context) { counter.Set(ctx, n) }) }
func setScore(k, v int) step    { return act(func(ctx *chain.Context) { scores.Set(ctx, k, v) }) }
func deleteScore(k int) step    { return act(func(ctx *chain.Context) { scores.Delete(ctx, k) }) }
func emit(event any) step       { return act(func(ctx *chain.Context) { ctx.Emit(event) }) }
func burn(gas chain.Gas) step   { return act(func(ctx *chain.Context) { ctx.UseGas(gas) }) }
func cancel(key string) step    { return act(func(ctx *chain.Context) { ctx.Cancel(key) }) }
func send(m chain.Message) step { return func(ctx *chain.Context) error { return ctx.Send(m) } }

func transfer(to chain.Address, a chain.Amount) step {
	return func(ctx *chain.Context) error { return ctx.Transfer(to, a) }
}

// shrug runs a step, and ignores its error or its panic.
func shrug(s step) step {
	return act(func(ctx *chain.Context) {
		defer func() { _ = recover() }()
		_ = s(ctx)
	})
}

// repeat runs a step n times.
func repeat(n int, s step) step {
	return func(ctx *chain.Context) error {
		for range n {
			if err := s(ctx); err != nil {
				return err
			}
		}
		return nil
	}
}

func withValue(m chain.Message, a chain.Amount) chain.Message { m.Value = a; return m }
func withKey(m chain.Message, key string) chain.Message       { m.Key = key; return m }
func programPays(m chain.Message) chain.Message               { m.ProgramPays = true; return m }
func limited(tx chain.Tx, gas chain.Gas) chain.Tx             { tx.GasLimit = gas; return tx }
func paying(tx chain.Tx, a chain.Amount) chain.Tx             { tx.Value = a; return tx }

// picture is all that can be seen of a chain's state.
type picture struct {
	Height   uint64
	Now      time.Time
	Accounts []chain.Account
	Supply   chain.Supply
	Storage  map[string][]chain.Slot
	Pending  []chain.Scheduled
	Hash     chain.Hash
}

func pictureOf(c *chain.Chain) picture {
	p := picture{c.Height(), c.Now(), c.Accounts(), c.Supply(), map[string][]chain.Slot{}, c.Pending(), c.StateHash()}
	for _, a := range p.Accounts {
		if a.IsProgram {
			p.Storage[a.Name], _ = c.Storage(a.Address)
		}
	}
	return p
}

// afterFee returns the picture that a chain would have after only a fee: that
// of a fork on which the payer sent a transfer of nothing at that cost.
func afterFee(t *testing.T, c *chain.Chain, payer chain.Address, fee chain.Amount) picture {
	t.Helper()
	fork := c.Fork(chain.WithGasSchedule(chain.GasSchedule{Transaction: 1}), chain.WithGasPrice(fee))
	_, err := fork.Send(chain.Tx{From: payer, To: payer, GasLimit: 1})
	noError(t, err)
	return pictureOf(fork)
}

// Assertions.

// likeErrors matches a sentinel with an error that wraps it, and two errors
// that read the same.
var likeErrors = cmp.FilterValues(func(a, b any) bool {
	_, aIs := a.(error)
	_, bIs := b.(error)
	return aIs && bIs
}, cmp.Comparer(func(x, y any) bool {
	a, b := x.(error), y.(error)
	return errors.Is(a, b) || errors.Is(b, a) || a.Error() == b.Error()
}))

func same[T any](t *testing.T, what string, got, want T, opts ...cmp.Option) {
	t.Helper()
	if len(opts) == 0 && reflect.DeepEqual(want, got) {
		return // much quicker than go-cmp, which matters in loops
	}
	if opts = append(opts, likeErrors); !cmp.Equal(want, got, opts...) {
		t.Errorf("%s (-want +got):\n%s", what, cmp.Diff(want, got, opts...))
	}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %+v", err)
	}
}

// isError checks that err wraps target, unless that is nil, and has each phrase in it.
func isError(t *testing.T, err, target error, phrases ...string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) {
		t.Errorf("got the error %v, want %v %q", err, target, phrases)
		return
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error %q does not say %q", err, phrase)
		}
	}
}

// panicOf returns what f panics with, as an error, or nil.
func panicOf(f func()) (err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case error:
			err = p
		default:
			err = fmt.Errorf("%v", p)
		}
	}()
	f()
	return nil
}

func supplyAddsUp(t *testing.T, c *chain.Chain) {
	t.Helper()
	if s := c.Supply(); s.Accounts.Add(s.Fees).Add(s.Held) != s.Minted {
		t.Errorf("the supply does not add up: %+v", s)
	}
}

// notes returns the text of the Note events in the receipts.
func notes(receipts ...chain.Receipt) []string {
	var texts []string
	for _, n := range chain.Events[Note](receipts...) {
		texts = append(texts, n.Text)
	}
	return texts
}

// scaled returns full, or short under -short.
func scaled(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}
