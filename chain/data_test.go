package chain_test

import (
	"errors"
	"testing"
	"time"
	"unsafe"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
)

type (
	linked struct{ Next *linked }
	hidden struct{ Shown, secret int }
	nested struct {
		Rows []struct{ Cells [2]*float64 }
	}
)

// notData checks every way in which a T could enter a chain.
func notData[T any](value T, where string) func(*testing.T) {
	return func(t *testing.T) {
		for _, declare := range []func(){
			func() { chain.NewVar[T]("v") },
			func() { chain.NewMap[int, T]("m") },
			func() { chain.OnInit(func(*chain.Context, T) error { return nil }) },
			func() { chain.OnMessage(func(*chain.Context, T) error { return nil }) },
			func() { chain.OnCall(func(*chain.Context, T) (int, error) { return 0, nil }) },
			func() { chain.OnCall(func(*chain.Context, int) (T, error) { return value, nil }) },
			func() { chain.OnQuery(func(*chain.View, T) (int, error) { return 0, nil }) },
			func() { chain.OnQuery(func(*chain.View, int) (T, error) { return value, nil }) },
		} {
			isError(t, panicOf(declare), chain.ErrNotData, where)
		}

		w := newFreeWorld(t)
		before := pictureOf(w.Chain)
		tx := chain.Tx{From: w.alice, To: w.home, Msg: value}
		for _, err := range []error{
			w.try(tx).Err,
			errorOf(w.Simulate(tx)),
			errorOf(w.EstimateGas(tx)),
			errorOf(w.EstimateGas(chain.Tx{From: w.home, To: w.home, Msg: value})),
			errorOf(w.Query(w.home, value)),
			errorOf(w.Deploy(w.alice, w.program("late"), value)),
			w.try(w.tx(send(chain.Message{To: w.away, Msg: value}))).Err,
			w.try(w.tx(send(chain.Message{To: w.away, Msg: value, Delay: 1, GasLimit: 1}))).Err,
			w.try(w.tx(setCounter(1), shrug(emit(value)))).Err,
		} {
			isError(t, err, chain.ErrNotData, where)
		}
		same(t, "state", pictureOf(w.Chain), before)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestWhatIsNotPlainDataIsRefusedWithItsPath(t *testing.T) {
	t.Run("float", notData(1.5, "float64"))
	t.Run("complex", notData(1i, "complex128"))
	t.Run("map", notData(struct{ M map[int]int }{}, ".M is"))
	t.Run("interface", notData(struct{ I any }{}, ".I is"))
	t.Run("function", notData(struct{ F func() }{}, ".F is"))
	t.Run("channel", notData([]chan int(nil), "chan int"))
	t.Run("unsafe pointer", notData(unsafe.Pointer(nil), "unsafe.Pointer"))
	t.Run("unexported field", notData(hidden{secret: 1}, "hidden.secret is an unexported field"))
	t.Run("recursive type", notData(linked{}, "linked.Next is of the recursive type"))
	t.Run("deep inside", notData(nested{}, "nested.Rows[].Cells[] is"))
}

func TestNilIsNoEvent(t *testing.T) {
	w := newWorld(t)
	isError(t, w.try(w.tx(emit(nil))).Err, chain.ErrNotData, "nil")
}

func TestKeysHoldNoPointersOrTimes(t *testing.T) {
	for _, declare := range []func(){
		func() { chain.NewMap[*int, int]("m") },
		func() { chain.NewMap[time.Time, int]("m") },
		func() { chain.NewMap[struct{ At [1]time.Time }, int]("m") },
		func() { chain.NewMap[float64, int]("m") },
		func() { chain.NewMap[any, int]("m") },
	} {
		isError(t, panicOf(declare), chain.ErrNotData)
	}
}

// Bag has a slice, a pointer, and one inside another.
type Bag struct {
	List []int
	Ptr  *int
	Deep [1][]*[]byte
}

func newBag() Bag { return Bag{[]int{1, 2}, new(3), [1][]*[]byte{{{4}}}} }

func (b Bag) spoil() { b.List[0], *b.Ptr, (*b.Deep[0][0])[0] = -1, -1, 255 }

// spoilAll spoils every Bag in the receipts.
func spoilAll(receipts ...chain.Receipt) {
	for _, top := range receipts {
		for r := range top.All() {
			for _, value := range append([]any{r.Msg, r.Reply}, r.Events...) {
				if reply, ok := value.(chain.Reply); ok {
					value = reply.Value
				}
				if b, ok := value.(Bag); ok {
					b.spoil()
				}
			}
		}
	}
}

// newBagger returns a program that passes a Bag across every boundary, checks
// that it is intact wherever it arrives, and then spoils the copy in its hands.
func newBagger(t *testing.T, w *world) (program chain.Address, spoilKept func()) {
	one, many := chain.NewVar[Bag]("one"), chain.NewMap[int, Bag]("many")
	var kept []Bag
	take := func(where string, b Bag) { same(t, where, b, newBag()); b.spoil() }
	give := func(use func(Bag)) { b := newBag(); use(b); b.spoil() }
	lend := func() Bag { kept = append(kept, newBag()); return kept[len(kept)-1] }
	p := chain.NewProgram("bagger",
		chain.OnInit(func(_ *chain.Context, b Bag) error { take("init", b); return nil }),
		chain.OnCall(func(ctx *chain.Context, b Bag) (Bag, error) {
			take("message", b)
			give(func(b Bag) { one.Set(ctx, b); many.Set(ctx, 1, b); ctx.Emit(b) })
			for range 2 {
				take("Var.Get", one.Get(ctx))
				b, _ := many.Get(ctx, 1)
				take("Map.Get", b)
				for _, b := range many.All(ctx) {
					take("Map.All", b)
				}
			}
			return lend(), nil
		}),
		chain.OnMessage(func(ctx *chain.Context, to chain.Address) (err error) {
			give(func(b Bag) {
				err = errors.Join(ctx.Send(chain.Message{To: to, Msg: b}), ctx.Send(chain.Message{To: to, Msg: b, Delay: 1, GasLimit: 1_000_000}))
			})
			return err
		}),
		chain.OnMessage(func(_ *chain.Context, r chain.Reply) error { take("Reply", r.Value.(Bag)); return nil }),
		chain.OnQuery(func(_ *chain.View, b Bag) (Bag, error) { take("query", b); return lend(), nil }),
	)
	init := newBag()
	program = w.deploy(p, init)
	same(t, "the deployer's init", init, newBag())
	return program, func() {
		for _, b := range kept {
			b.spoil()
		}
	}
}

func TestCallerAndHandlerShareNothing(t *testing.T) {
	w := newWorld(t)
	program, spoilKept := newBagger(t, w)
	mine := newBag()
	tx := chain.Tx{From: w.alice, To: program, Msg: mine}
	r := w.must(tx)
	reply, err := chain.Call[Bag](w.Chain, tx)
	noError(t, err)
	w.run() // a flat message, which needs no copy
	answer, err := chain.Ask[Bag](w.Chain, program, mine)
	noError(t, err)
	same(t, "the sender's message", mine, newBag())
	mine.spoil()
	spoilKept()
	same(t, "what came back", []any{r.Msg, r.Reply, r.Events[0], reply, answer}, []any{newBag(), newBag(), newBag(), newBag(), newBag()})

	spoilAll(r)
	for _, slot := range w.stored(program) {
		slot.Value.(Bag).spoil()
	}
	same(t, "storage", w.stored(program), []chain.Slot{{Name: "many", Key: 1, Value: newBag()}, {Name: "one", Value: newBag()}})
}

func TestProgramsAndTimersShareNothing(t *testing.T) {
	w := newWorld(t)
	first, _ := newBagger(t, w)
	second, _ := newBagger(t, w)
	check := func(call chain.Receipt) {
		answer := call.Children[0].Msg.(chain.Reply).Value.(Bag)
		same(t, "the receipt's copies", []any{call.Msg, call.Reply, answer}, []any{newBag(), newBag(), newBag()})
		answer.spoil()
		same(t, "the reply, once the Reply is spoilt", call.Reply, any(newBag()))
		spoilAll(call)
	}
	check(w.must(chain.Tx{From: w.alice, To: first, Msg: second}).Children[0])
	w.Pending()[0].Msg.(Bag).spoil()
	waiting := w.Snapshot()
	for range 2 {
		same(t, "pending", w.Pending()[0].Msg, any(newBag()))
		check(w.Advance(1)[0])
		w.Revert(waiting)
	}
}

func TestObserversShareNothingWithTheCallerOrTheChain(t *testing.T) {
	history := func(w *world) (receipts []chain.Receipt) {
		first, _ := newBagger(t, w)
		second, _ := newBagger(t, w)
		mine := newBag()
		receipts = append(receipts, w.must(chain.Tx{From: w.alice, To: first, Msg: mine}), w.must(chain.Tx{From: w.alice, To: first, Msg: second}))
		reply, err := chain.Call[Bag](w.Chain, chain.Tx{From: w.alice, To: first, Msg: mine})
		noError(t, err)
		same(t, "the caller's values", []Bag{mine, reply}, []Bag{newBag(), newBag()})
		mine.spoil()
		reply.spoil()
		return append(receipts, w.Advance(1)...)
	}
	quiet := newWorld(t)
	var want []chain.Op
	quiet.Observe(func(op chain.Op) { want = append(want, op) })
	wantReceipts := history(quiet)

	t.Run("the observer changes its copy", func(t *testing.T) {
		w := newWorld(t)
		w.Observe(func(op chain.Op) { spoilAll(append(op.Receipts, chain.Receipt{Msg: op.Tx.Msg})...) })
		same(t, "receipts", history(w), wantReceipts)
		same(t, "state", pictureOf(w.Chain), pictureOf(quiet.Chain))
	})
	t.Run("the caller changes its copy", func(t *testing.T) {
		w := newWorld(t)
		var got []chain.Op
		w.Observe(func(op chain.Op) { got = append(got, op) })
		spoilAll(history(w)...)
		same(t, "ops", got, want, byName, byIdentity)
		same(t, "the message as told", got[2].Tx.Msg, any(newBag()))
	})
}

func TestReceiptsDoNotShareTheirEvents(t *testing.T) {
	w := newWorld(t)
	first := w.run(emit(Note{"a"}), send(w.child(w.away, emit(Note{"b"}), send(w.child(w.away)))))
	second := w.run(emit(Note{"c"}))
	_ = append(first.Events, Note{"x"})
	_ = append(first.Children[0].Events, Note{"x"})
	_ = append(first.Children, chain.Receipt{})
	w.try(w.tx(emit(Note{"undone"}), refuse))
	_, _ = w.Simulate(w.tx(emit(Note{"simulated"})))
	same(t, "events", notes(first, second), []string{"a", "b", "c"})
	same(t, "the grandchild", first.Children[0].Children[0].To, w.away)
}

// roundTrip returns a value as it comes out of each place that a chain keeps it.
func roundTrip[T any](t *testing.T, value T) []any {
	t.Helper()
	w := newFreeWorld(t)
	one, many := chain.NewVar[T]("one"), chain.NewMap[bool, T]("many")
	var out []any
	program := w.deploy(chain.NewProgram("keeper",
		chain.OnCall(func(ctx *chain.Context, m T) (T, error) {
			one.Set(ctx, value)
			many.Set(ctx, true, value)
			ctx.Emit(value)
			entry, _ := many.Get(ctx, true)
			out = append(out, m, one.Get(ctx), entry)
			return value, ctx.Send(chain.Message{To: ctx.Self(), Msg: value, Delay: 1, GasLimit: 1})
		}),
		chain.OnQuery(func(_ *chain.View, q T) (T, error) { out = append(out, q); return value, nil }),
	), nil)
	r := w.must(chain.Tx{From: w.alice, To: program, Msg: value})
	answer, err := chain.Ask[T](w.Chain, program, value)
	noError(t, err)
	w.StateHash()
	return append(out, r.Msg, r.Reply, r.Events[0], answer, w.Pending()[0].Msg, w.stored(program)[0].Value)
}

func comesOutAs[T any](value, want T) func(*testing.T) {
	exactTimes := cmp.Comparer(func(a, b time.Time) bool { return a == b }) //nolint:staticcheck // The zone is the question.
	return func(t *testing.T) {
		for _, got := range roundTrip(t, value) {
			same(t, "the copy", got, any(want), exactTimes)
		}
	}
}

func unchanged[T any](value T) func(*testing.T) { return comesOutAs(value, value) }

func TestEveryKindOfPlainDataSurvives(t *testing.T) {
	type suit uint8
	t.Run("scalars", unchanged(struct {
		B bool
		I int
		N int8
		U uint64
		S suit
		T string
		A chain.Amount
		D time.Duration
	}{true, -1, -128, 1 << 63, 3, "é\x00", maxAmount, time.Hour}))
	t.Run("an integer", unchanged(int16(-3)))
	t.Run("a string", unchanged("text"))
	t.Run("an amount", unchanged(maxAmount))
	t.Run("embedded", unchanged(struct{ Bag }{newBag()}))
	t.Run("a pointer", unchanged(new(newBag())))
	t.Run("a nil pointer", unchanged((*Bag)(nil)))
	t.Run("a pointer to a pointer", unchanged(new(new(7))))
	t.Run("a struct of one pointer", unchanged(struct{ P *int }{new(7)}))
	t.Run("an array of one pointer", unchanged([1]*string{new("s")}))
	t.Run("nothing", unchanged(struct{}{}))
	t.Run("an empty array", unchanged([0]*int{}))
	t.Run("many nothings", unchanged(make([]struct{}, 1000)))
	t.Run("a pointer to nothing", unchanged(&struct{}{}))
}

func TestCopiesHoldTimesInUTCAndEmptySlicesAsNil(t *testing.T) {
	utc := time.Date(2030, time.May, 6, 7, 8, 9, 10, time.UTC)
	zoned, ticking := utc.In(time.FixedZone("east", 7200)), time.Now()
	t.Run("a zone", comesOutAs(zoned, utc))
	t.Run("a monotonic reading", comesOutAs(ticking, ticking.Round(0).UTC()))
	t.Run("in a struct", comesOutAs(struct{ At [2]time.Time }{[2]time.Time{utc, zoned}}, struct{ At [2]time.Time }{[2]time.Time{utc, utc}}))
	t.Run("behind pointers", comesOutAs([]*time.Time{&zoned}, []*time.Time{&utc}))
	t.Run("an empty slice", comesOutAs([]int{}, nil))
	t.Run("one inside another", comesOutAs([][]byte{{}, {1}}, [][]byte{nil, {1}}))
}

func TestPointerIsAMessageTypeOfItsOwn(t *testing.T) {
	w := newWorld(t)
	isError(t, w.try(chain.Tx{From: w.alice, To: w.home, Msg: &Double{1}}).Err, chain.ErrUnknownMessage, "*chain_test.Double")

	program := w.deploy(w.program("both", chain.OnCall(func(_ *chain.Context, m *Double) (int, error) { m.N *= 3; return m.N, nil })), nil)
	mine := &Double{2}
	same(t, "replies", []any{w.must(chain.Tx{From: w.alice, To: program, Msg: mine}).Reply, w.must(chain.Tx{From: w.alice, To: program, Msg: *mine}).Reply}, []any{6, 4})
	isError(t, w.try(chain.Tx{From: w.alice, To: program, Msg: (*Double)(nil)}).Err, chain.ErrPanic, "nil pointer")
}
