package record_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
)

// The names of these types are in testdata/v1.jsonl.
type (
	Open  struct{ Refuse bool }
	Put   struct{ Note string }
	Roll  struct{}
	Crash struct{}
	Pass  struct {
		To    chain.Address
		Notes []string
	}
	Later struct {
		Blocks uint64
		Times  int
	}
	Ring   struct{ Left int }
	Stored struct {
		Note  string
		Total chain.Amount
	}
	Stranger struct {
		When time.Time
		Data []byte
	}
)

var (
	errEmpty = errors.New("jar: empty note")
	notes    = chain.NewVar[[]string]("notes")
)

// jarWith returns a program that has something of everything, with its handler
// of Put.
func jarWith(put func(*chain.Context, Put) (int, error), more ...chain.Route) chain.Program {
	return chain.NewProgram("jar", append(more,
		chain.OnInit(func(_ *chain.Context, m Open) error {
			if m.Refuse {
				return errors.New("jar: refused")
			}
			return nil
		}).Payable(),
		chain.Stores(notes),
		chain.OnCall(put).Payable(),
		chain.OnCall(func(ctx *chain.Context, _ Roll) (int, error) { return ctx.Random(1_000_000), nil }),
		chain.OnMessage(func(*chain.Context, Crash) error { panic("crashed") }),
		chain.OnMessage(pass),
		chain.OnMessage(func(*chain.Context, chain.Reply) error { return nil }),
		chain.OnMessage(func(ctx *chain.Context, m Later) error { return ringIn(ctx, m.Blocks, m.Times) }),
		chain.OnMessage(func(ctx *chain.Context, m Ring) error { return ringIn(ctx, 1, m.Left) }).SelfOnly(),
	)...)
}

var jar = jarWith(put)

func put(ctx *chain.Context, m Put) (int, error) {
	if m.Note == "" {
		return 0, fmt.Errorf("%w: with %v", errEmpty, ctx.Value())
	}
	all := append(notes.Get(ctx), m.Note)
	notes.Set(ctx, all)
	ctx.Emit(Stored{m.Note, ctx.Balance()})
	return len(all), nil
}

func pass(ctx *chain.Context, m Pass) error {
	for _, note := range m.Notes {
		if err := ctx.Send(chain.Message{To: m.To, Msg: Put{note}, Value: chain.Wei(1), Key: note}); err != nil {
			return err
		}
	}
	return nil
}

func ringIn(ctx *chain.Context, blocks uint64, times int) error {
	if times == 0 {
		return nil
	}
	// The first is paid by the sender, and the rest by the jar.
	return ctx.Send(chain.Message{To: ctx.Self(), Msg: Ring{times - 1}, Delay: blocks, GasLimit: 50_000, ProgramPays: ctx.Sender() == ctx.Self()})
}

// table is a chain with an account and a jar.
type table struct {
	*chain.Chain
	alice, jar chain.Address
}

func newTable(c *chain.Chain, p chain.Program) table {
	alice := c.NewAccount("alice", chain.Ether(100))
	receipt, _ := c.DeployTx(p, chain.Tx{From: alice, Msg: Open{}, Value: chain.Ether(10)})
	return table{c, alice, receipt.To}
}

// send is for transactions whose outcome the replay checks.
func (t table) send(msg any) { _, _ = t.Send(chain.Tx{From: t.alice, To: t.jar, Msg: msg}) }

// everything makes each kind of line.
func everything(c *chain.Chain) {
	t := newTable(c, jar)
	bob := c.NewAccount("bob \xff\x1b", chain.Amount{})
	c.Mint(bob, chain.Gwei(1500))
	_, _ = c.Deploy(t.alice, jar, Open{Refuse: true})
	other, _ := c.Deploy(t.alice, jar, Open{})
	_, _ = c.Send(chain.Tx{From: t.alice, To: bob, Value: chain.Ether(1)})
	_, _ = c.Send(chain.Tx{From: t.alice, To: t.jar, Msg: Put{"héllo"}, Value: chain.Ether(2), GasLimit: 200_000})
	_, _ = c.Send(chain.Tx{From: t.alice, To: t.jar, Msg: Put{"too dear"}, GasLimit: 22_000})
	before := c.Snapshot()
	t.send(Put{})
	t.send(Crash{})
	t.send(Stranger{Data: []byte{1, 2, 3}})
	t.send(Pass{other, []string{"one", ""}})
	t.send(Later{Blocks: 5, Times: 2})
	c.Advance(10)
	t.send(Roll{})
	c.Revert(before)
	t.send(Roll{})
}

func everythingRecorded(t testing.TB) string {
	return recordRun(t, everything, chain.WithSeed(1<<63+7), chain.WithGasPrice(chain.Gwei(2)),
		chain.WithBlockTime(1500*time.Millisecond), chain.WithGenesisTime(time.Date(2030, 2, 3, 4, 5, 6, 7, time.UTC)))
}

// scaled shrinks a size under -short.
func scaled(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

// skipIfShort is for the tests that go up to a limit, on one goroutine.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("reaching the limit is slow under the race detector")
	}
}

func recordRun(t testing.TB, run func(*chain.Chain), opts ...chain.Option) string {
	t.Helper()
	text, err := tryRecord(t, run, opts...)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func tryRecord(t testing.TB, run func(*chain.Chain), opts ...chain.Option) (string, error) {
	t.Helper()
	var file bytes.Buffer
	c := chain.New(opts...)
	stop, err := record.Start(c, &file)
	if err != nil {
		t.Fatal(err)
	}
	run(c)
	err = stop()
	return file.String(), err
}

func replay(text string, programs ...chain.Program) error {
	_, err := record.Replay(strings.NewReader(text), programs...)
	return err
}

func mustReplay(t testing.TB, text string, programs ...chain.Program) *chain.Chain {
	t.Helper()
	c, err := record.Replay(strings.NewReader(text), programs...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error %v, want one with %q", err, part)
		}
	}
}

// edit replaces the first old, and returns the number of its line too.
func edit(t testing.TB, text, old, replacement string) (string, int64) {
	t.Helper()
	before, after, found := strings.Cut(text, old)
	if !found {
		t.Fatalf("the recording has no %s", old)
	}
	return before + replacement + after, int64(strings.Count(before, "\n") + 1)
}
