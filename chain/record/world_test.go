package record_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
)

// The names of these types are in testdata/v2.jsonl.
type (
	Hero struct {
		Name  string
		Level uint16
		Bag   []Item
		Born  time.Time
		Crest *[2]byte
	}
	Item struct {
		ID    uint64
		Price chain.Amount
	}
	Seat struct {
		Table string
		Chair int8
	}

	Enlist struct{ Name string }
	Retire struct{}
	Found  struct{ Fail bool } // deploys an arena
	// Challenge invokes an arena with Fight, and lives with its failure.
	Challenge struct {
		Arena          chain.Address
		Lose, ThenFail bool
	}
	Fight struct{ Lose bool }
	Peek  struct{ Arena chain.Address } // reads an arena, which panics
	Odds  struct{}
	// Schedule sends a delayed Heal, or value alone.
	Schedule struct {
		To                    chain.Address
		Key                   string
		Delay                 uint64
		ValueAlone, GuildPays bool
	}
	Heal    struct{ Points int }
	CallOff struct{ Key string }
	Fought  struct{ Roll int }
)

var (
	heroes   = chain.NewMap[chain.Address, Hero]("heroes")
	seats    = chain.NewMap[Seat, bool]("seats")
	motto    = chain.NewVar[string]("motto")
	treasury = chain.NewVar[chain.Amount]("treasury")
	wins     = chain.NewVar[int]("wins")
	heard    = chain.NewVar[int]("heard")

	errLost = errors.New("arena: lost")

	arena = chain.NewProgram("arena",
		chain.Stores(wins),
		chain.OnInit(func(_ *chain.Context, m Found) error { return failIf(m.Fail) }),
		chain.OnCall(func(ctx *chain.Context, m Fight) (int, error) {
			wins.Set(ctx, wins.Get(ctx)+1)
			ctx.Emit(Fought{ctx.Random(1000)})
			return wins.Get(ctx), failIf(m.Lose)
		}),
		chain.OnQuery(func(*chain.View, Odds) (int, error) { panic("no odds") }),
	)
	// herald takes any message, and counts the points of those that heal.
	herald = chain.NewProgram("herald",
		chain.Stores(heard),
		chain.OnOther(func(ctx *chain.Context, msg any) error {
			m, _ := msg.(Heal)
			heard.Set(ctx, heard.Get(ctx)+m.Points+1)
			return nil
		}).Payable(),
	)
	guild = chain.NewProgram("guild",
		chain.Stores(heroes, seats, motto, treasury),
		chain.OnMessage(enlist).Payable(),
		chain.OnMessage(func(ctx *chain.Context, _ Retire) error { heroes.Delete(ctx, ctx.Sender()); return nil }),
		chain.OnCall(func(ctx *chain.Context, m Found) (chain.Address, error) { return ctx.Deploy(arena, m, chain.Amount{}) }),
		chain.OnMessage(func(ctx *chain.Context, m Challenge) error {
			_, _ = chain.Invoke[int](ctx, chain.Message{To: m.Arena, Msg: Fight{m.Lose}})
			return failIf(m.ThenFail)
		}),
		chain.OnMessage(func(ctx *chain.Context, m Peek) error { _, _ = chain.Read[int](ctx, m.Arena, Odds{}); return nil }),
		chain.OnMessage(schedule),
		chain.OnCall(func(ctx *chain.Context, m Heal) (int, error) { return m.Points + ctx.Random(1000), nil }).Payable(),
		chain.OnCall(func(ctx *chain.Context, m CallOff) (bool, error) { return ctx.Cancel(m.Key), nil }),
	)
	worldPrograms = []chain.Program{arena, guild, herald}
	allPrograms   = []chain.Program{arena, guild, herald, jar}
)

func failIf(fail bool) error {
	if fail {
		return errLost
	}
	return nil
}

func enlist(ctx *chain.Context, m Enlist) error {
	heroes.Set(ctx, ctx.Sender(), Hero{m.Name, 300, []Item{{1 << 60, ctx.Value()}}, ctx.Now(), &[2]byte{1, 2}})
	seats.Set(ctx, Seat{m.Name, -1}, false)
	motto.Set(ctx, m.Name)
	treasury.Set(ctx, treasury.Get(ctx).Add(ctx.Value()))
	return nil
}

func schedule(ctx *chain.Context, m Schedule) error {
	msg := chain.Message{To: m.To, Msg: Heal{7}, Value: chain.Wei(5), Key: m.Key, Delay: m.Delay, GasLimit: 60_000, ProgramPays: m.GuildPays}
	if m.ValueAlone {
		msg.Msg = nil
	}
	return ctx.Send(msg)
}

// world is a chain with something of all that a state can hold.
type world struct {
	*chain.Chain
	ann, guild, herald, arena chain.Address
}

func (w world) send(t testing.TB, to chain.Address, msg any) chain.Receipt {
	t.Helper()
	r, err := w.Send(chain.Tx{From: w.ann, To: to, Msg: msg})
	if r.ID == 0 {
		t.Fatal(err)
	}
	return r
}

func populate(t testing.TB, c *chain.Chain) world {
	t.Helper()
	w := world{Chain: c, ann: c.NewAccount("ann", chain.Ether(100))}
	c.NewAccount("", chain.Amount{})
	c.NewAccount("arena#2", chain.Wei(1)) // so the second arena is #3
	c.NewAccount("b\xffn", chain.Amount{})
	c.Mint(chain.Address{1}, chain.Gwei(3))
	var err error
	w.guild, err = c.Deploy(w.ann, guild, nil)
	must(t, err)
	w.herald, err = c.Deploy(w.ann, herald, nil)
	must(t, err)
	c.Advance(12)
	_, err = c.Send(chain.Tx{From: w.ann, To: w.guild, Msg: Enlist{"Añn"}, Value: chain.Ether(2)})
	must(t, err)
	w.arena = w.send(t, w.guild, Found{}).Reply.(chain.Address)
	for _, msg := range []any{
		Found{}, Challenge{Arena: w.arena},
		Schedule{To: w.guild, Key: "nap", Delay: 5},
		Schedule{To: w.guild, Key: "long\xff", Delay: 1000, GuildPays: true},
		Schedule{To: w.herald, Delay: 5},
		Schedule{To: w.arena, Delay: 6}, // which has no route for it
		Schedule{To: chain.Address{2}, Delay: 7, ValueAlone: true},
	} {
		must(t, w.send(t, w.guild, msg).Err)
	}
	return w
}

// newWorld has timers whose gas was bought at another price than the chain's.
func newWorld(t testing.TB) world {
	prices := chain.DefaultGasSchedule()
	prices.Invoke = 123
	w := populate(t, chain.New(chain.WithSeed(1<<63+7), chain.WithGasSchedule(prices),
		chain.WithBlockTime(1500*time.Millisecond), chain.WithGenesisTime(time.Date(2030, 2, 3, 4, 5, 6, 7, time.UTC))))
	w.Chain = w.Fork(chain.WithGasPrice(chain.Gwei(30)))
	return w
}

// playOn makes each kind of call, and uses each part of the state.
func (w world) playOn(t testing.TB) (receipts []chain.Receipt) {
	for _, msg := range []any{
		Found{Fail: true}, Found{}, Challenge{Arena: w.arena}, Challenge{Arena: w.arena, Lose: true},
		Challenge{Arena: w.arena, ThenFail: true}, Peek{w.arena}, CallOff{"long\xff"},
		Schedule{To: w.guild, Key: "nap", Delay: 2}, Retire{},
	} {
		receipts = append(receipts, w.send(t, w.guild, msg))
	}
	receipts = append(receipts, w.send(t, w.herald, Heal{40}), w.send(t, w.herald, nil))
	return append(receipts, w.Advance(10)...)
}

func save(t testing.TB, c *chain.Chain) string {
	t.Helper()
	var file strings.Builder
	must(t, record.Save(&file, c))
	return file.String()
}

func mustLoad(t testing.TB, text string, programs ...chain.Program) *chain.Chain {
	t.Helper()
	c, err := record.Load(strings.NewReader(text), programs...)
	must(t, err)
	return c
}

// loadError also checks that an error comes with no chain.
func loadError(t testing.TB, text string, programs ...chain.Program) error {
	t.Helper()
	c, err := record.Load(strings.NewReader(text), programs...)
	if (c == nil) == (err == nil) {
		t.Fatalf("got the chain %p with the error %v", c, err)
	}
	return err
}

var sameErrorText = cmp.Comparer(func(a, b error) bool {
	return (a == nil) == (b == nil) && (a == nil || strings.Split(a.Error(), "\n")[0] == strings.Split(b.Error(), "\n")[0])
})

func sameChain(t testing.TB, want, got *chain.Chain) {
	t.Helper()
	describe := func(c *chain.Chain) []any {
		all := []any{c.StateHash(), c.Settings(), c.Now(), c.Accounts(), c.Supply(), c.Pending()}
		for _, a := range c.Accounts() {
			slots, _ := c.Storage(a.Address)
			all = append(all, slots)
		}
		return append(all, save(t, c))
	}
	if diff := cmp.Diff(describe(want), describe(got)); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}
