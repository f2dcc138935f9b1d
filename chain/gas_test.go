package chain_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

func TestDefaultPricesAreEthereums(t *testing.T) {
	p := chain.DefaultGasSchedule()
	same(t, "prices",
		[]chain.Gas{p.Transaction, p.ColdRead, p.WarmRead, p.NewWord, p.ChangedWord, p.UnchangedWord, p.ClearRefund, p.WaitBlock, chain.DefaultGasLimit},
		[]chain.Gas{21_000, 2_100, 100, 20_000, 2_900, 100, 4_800, 1, 30_000_000})
}

func set[T any](value T) step {
	return act(func(ctx *chain.Context) { chain.NewVar[T]("v").Set(ctx, value) })
}

func get[T any]() step { return act(func(ctx *chain.Context) { chain.NewVar[T]("v").Get(ctx) }) }

func put[K comparable, V any](key K, value V) step {
	return act(func(ctx *chain.Context) { chain.NewMap[K, V]("m").Set(ctx, key, value) })
}

func fetch[V any, K comparable](key K) step {
	return act(func(ctx *chain.Context) { chain.NewMap[K, V]("m").Get(ctx, key) })
}

func remove[V any, K comparable](key K) step {
	return act(func(ctx *chain.Context) { chain.NewMap[K, V]("m").Delete(ctx, key) })
}

func walk[K comparable, V any]() step {
	return act(func(ctx *chain.Context) { keysOf(chain.NewMap[K, V]("m").All(ctx)) })
}

// words is a value of three storage words.
type words [3]chain.Hash

func wordsOf(a, b, c byte) words { return words{{a}, {b}, {c}} }

func TestEachOperationHasItsPrice(t *testing.T) {
	p := oddPrices
	w := newWorld(t, chain.WithGasSchedule(p))
	w.Mint(w.home, chain.Ether(1))
	type steps = []step
	type packed struct {
		Owner chain.Address
		Turn  uint64
		Ready bool
	}
	one, long := chain.Wei(1), strings.Repeat("k", 65)
	count := act(func(ctx *chain.Context) { chain.NewMap[int, int]("m").Len(ctx) })
	hash := func(n int) step { return act(func(ctx *chain.Context) { ctx.SHA256(make([]byte, n)) }) }
	var twenty steps
	for k := range 20 {
		twenty = append(twenty, fetch[int](k), fetch[int](k))
	}
	sendStep := p.Send + stepBytes*p.MessageByte + p.WarmRead

	for name, tt := range map[string]struct {
		before, steps steps
		gas           chain.Gas
	}{
		"nothing":  {},
		"UseGas":   {nil, steps{burn(1234)}, 1234},
		"a draw":   {nil, steps{act(func(ctx *chain.Context) { ctx.Random(6) })}, p.Random},
		"a cancel": {nil, steps{cancel("key")}, p.Cancel},
		"the context": {nil, steps{act(func(ctx *chain.Context) {
			_ = []any{ctx.Self(), ctx.Balance(), ctx.Height(), ctx.Now(), ctx.Sender(), ctx.Value()}
		})}, 6 * p.ContextRead},
		"hashes": {nil, steps{hash(0), hash(32), hash(33)}, 3*p.SHA256 + 3*p.SHA256Word},
		"events": {nil, steps{emit(struct{}{}), emit(packed{}), emit(Note{long})}, 3*p.Event + (3+5)*p.EventWord},

		"reads, cold and then warm":  {nil, steps{get[words](), get[words]()}, 3*p.ColdRead + 3*p.WarmRead},
		"each transaction is cold":   {steps{get[int]()}, steps{get[int]()}, p.ColdRead},
		"a read of nothing":          {nil, steps{get[struct{}]()}, p.ColdRead},
		"a write of nothing":         {nil, steps{set(struct{}{})}, p.ColdRead + p.UnchangedWord},
		"a new word":                 {nil, steps{set(1)}, p.ColdRead + p.NewWord},
		"a write warms":              {nil, steps{set(1), get[int]()}, p.ColdRead + p.NewWord + p.WarmRead},
		"a read warms":               {nil, steps{get[int](), set(1)}, p.ColdRead + p.NewWord},
		"a changed word":             {steps{set(1)}, steps{set(2)}, p.ColdRead + p.ChangedWord},
		"an unchanged word":          {steps{set(1)}, steps{set(1)}, p.ColdRead + p.UnchangedWord},
		"a cleared word":             {steps{set(1)}, steps{set(0)}, p.ColdRead + p.ChangedWord - p.ClearRefund},
		"word by word":               {steps{set(wordsOf(1, 1, 0))}, steps{set(wordsOf(1, 2, 3))}, 3*p.ColdRead + p.UnchangedWord + p.ChangedWord + p.NewWord},
		"cleared and blank words":    {steps{set(wordsOf(1, 1, 0))}, steps{set(words{})}, 3*p.ColdRead + 2*(p.ChangedWord-p.ClearRefund) + p.UnchangedWord},
		"small fields share a word":  {nil, steps{set(packed{w.bob, 1, true})}, p.ColdRead + p.NewWord},
		"a value that grows":         {steps{set("short")}, steps{get[string](), set(long), get[string]()}, 4*p.ColdRead + p.ChangedWord + 3*p.NewWord + 4*p.WarmRead},
		"one that shrinks and grows": {steps{set(long)}, steps{set(""), get[string](), set(long)}, 4*(p.ColdRead+p.ChangedWord-p.ClearRefund+p.NewWord) + p.WarmRead},
		"two Vars":                   {nil, steps{set(1), setCounter(1)}, 2 * (p.ColdRead + p.NewWord)},

		"a missing key":               {nil, steps{fetch[words](1), fetch[words](1)}, p.ColdRead + p.WarmRead},
		"an entry":                    {steps{put(1, wordsOf(1, 0, 0))}, steps{fetch[words](1)}, 3 * p.ColdRead},
		"many places":                 {twenty, twenty, 20 * (p.ColdRead + p.WarmRead)},
		"one of many that grows":      {nil, append(twenty[:40:40], set(""), set(long), set(""), get[string](), set(long)), 24*p.ColdRead + 21*p.WarmRead + p.UnchangedWord + 4*(2*p.NewWord+p.ChangedWord-p.ClearRefund)},
		"one key in two maps":         {nil, steps{put(1, 1), setScore(1, 1)}, 2 * (p.ColdRead + p.NewWord)},
		"the length":                  {nil, steps{count, fetch[int](0), count}, 2*p.ColdRead + p.WarmRead},
		"a changed entry":             {steps{put(1, 1)}, steps{put(1, 2)}, p.ColdRead + p.ChangedWord},
		"an unchanged entry":          {steps{put(1, 1)}, steps{put(1, 1)}, p.ColdRead + p.UnchangedWord},
		"a deleted entry":             {steps{put(1, wordsOf(1, 1, 0))}, steps{remove[words](1)}, 3*p.ColdRead + 2*(p.ChangedWord-p.ClearRefund) + p.UnchangedWord},
		"deleting a missing key":      {nil, steps{remove[words](1)}, p.ColdRead + p.UnchangedWord},
		"a new zero entry":            {nil, steps{put(1, words{})}, 3*p.ColdRead + p.NewWord + 2*p.UnchangedWord},
		"a new entry of nothing":      {nil, steps{put(1, struct{}{})}, p.ColdRead + p.NewWord},
		"a zero entry kept":           {steps{put(1, 0)}, steps{put(1, 0)}, p.ColdRead + p.UnchangedWord},
		"a zero entry filled":         {steps{put(1, words{})}, steps{put(1, wordsOf(1, 1, 0))}, 3*p.ColdRead + p.ChangedWord + p.NewWord + p.UnchangedWord},
		"a zero word filled":          {steps{put(1, 0)}, steps{put(1, 1)}, p.ColdRead + p.ChangedWord},
		"an entry made zero":          {steps{put(1, wordsOf(1, 1, 0))}, steps{put(1, words{})}, 3*p.ColdRead + 2*p.ChangedWord - p.ClearRefund + p.UnchangedWord},
		"a word made zero":            {steps{put(1, 1)}, steps{put(1, 0)}, p.ColdRead + p.ChangedWord},
		"an entry's word moved":       {steps{put(1, wordsOf(1, 0, 0))}, steps{put(1, wordsOf(0, 1, 0))}, 3*p.ColdRead + p.ChangedWord - p.ClearRefund + p.NewWord + p.UnchangedWord},
		"a word beside a kept one":    {steps{put(1, wordsOf(1, 0, 0))}, steps{put(1, wordsOf(1, 1, 0)), put(1, wordsOf(1, 0, 0))}, 3*p.ColdRead + p.NewWord + p.ChangedWord - p.ClearRefund + 4*p.UnchangedWord},
		"a zero entry deleted":        {steps{put(1, words{})}, steps{remove[words](1)}, 3*p.ColdRead + p.ChangedWord - p.ClearRefund + 2*p.UnchangedWord},
		"an entry of nothing deleted": {steps{put(1, struct{}{})}, steps{remove[struct{}](1)}, p.ColdRead + p.ChangedWord - p.ClearRefund},
		"long keys":                   {nil, steps{fetch[int](long[:32]), fetch[int](long[:33]), fetch[int](long[:64]), fetch[int](long)}, 4*p.ColdRead + (0+1+1+2)*p.KeyWord},
		"a walk":                      {steps{put(1, words{}), put(2, words{})}, steps{walk[int, words](), fetch[words](1)}, (1+2*4)*p.ColdRead + 3*p.WarmRead},

		"transfers, cold and then warm": {nil, steps{transfer(w.bob, one), transfer(w.bob, one)}, 2*(p.Transfer+p.WarmRead) + p.ColdAccount},
		"transfers to From and To":      {nil, steps{transfer(w.alice, one), transfer(w.home, one)}, 2 * (p.Transfer + p.WarmRead)},
		"a transfer of nothing":         {nil, steps{transfer(w.bob, chain.Amount{})}, p.WarmRead + p.ColdAccount},
		"a message":                     {nil, steps{send(w.child(w.home))}, sendStep + p.Dispatch},
		"with a key and value":          {nil, steps{send(withKey(withValue(w.child(w.away), one), "key"))}, sendStep + 3*p.MessageByte + p.Transfer + p.ColdAccount + p.Dispatch},
		"value to an account":           {nil, steps{send(chain.Message{To: w.alice, Value: one})}, p.Send + p.WarmRead + p.Transfer},
		"a refused message":             {nil, steps{shrug(send(chain.Message{To: w.alice, Msg: Do{}}))}, p.Send},
		"a timer":                       {nil, steps{send(w.timer(100))}, sendStep + 100*p.WaitBlock},
		"one that the program buys":     {nil, steps{send(programPays(w.timer(100)))}, sendStep + 100*p.WaitBlock},
		"words stay warm for children":  {nil, steps{get[int](), send(w.child(w.home, get[int]()))}, p.ColdRead + sendStep + p.Dispatch + p.WarmRead},
		"but not in another program":    {nil, steps{get[int](), send(w.child(w.away, get[int]()))}, 2*p.ColdRead + sendStep + p.ColdAccount + p.Dispatch},
		"a failed child earns nothing":  {steps{set(1)}, steps{send(w.child(w.home, set(0), refuse))}, sendStep + p.Dispatch + p.ColdRead + p.ChangedWord},
		"and takes nothing away":        {steps{set(1)}, steps{set(0), send(w.child(w.home, refuse))}, sendStep + p.Dispatch + p.ColdRead + p.ChangedWord - p.ClearRefund},
	} {
		t.Run(name, func(t *testing.T) {
			defer w.Revert(w.Snapshot())
			w.run(tt.before...)
			r := w.run(tt.steps...)
			same(t, "gas", r.GasUsed-w.callGas, tt.gas)
			same(t, "fee", r.Fee, w.fee(r.GasUsed))
		})
	}
}

func TestMessageIsPaidForByTheByte(t *testing.T) {
	w := newWorld(t, chain.WithGasSchedule(oddPrices))
	for bytes, msg := range map[chain.Gas]any{0: struct{}{}, 5: Note{"hello"}, 8: 1, 20: w.bob, 32: maxAmount, 6: []uint16{1, 2, 3}} {
		r := w.try(chain.Tx{From: w.alice, To: w.home, Msg: msg})
		same(t, "gas", r.GasUsed, oddPrices.Transaction+oddPrices.Dispatch+bytes*oddPrices.MessageByte)
	}
}

func TestTimerStartsColdAndPaysNoBaseCost(t *testing.T) {
	w := newWorld(t, chain.WithGasSchedule(oddPrices))
	reads := make([]step, 2000) // enough to outgrow any small table of warm words
	for k := range reads {
		reads[k] = fetch[int](k)
	}
	m := w.timer(1, reads...)
	m.GasLimit = 3_000_000
	w.run(append(reads, send(m), send(m))...)
	for _, r := range w.Advance(1) {
		same(t, "gas", r.GasUsed, oddPrices.Dispatch+2000*oddPrices.ColdRead)
	}
}

func TestRefundIsAtMostAFifth(t *testing.T) {
	p := oddPrices
	p.ClearRefund = 1_000_000
	w := newWorld(t, chain.WithGasSchedule(p))
	w.run(set(1), setCounter(1), setScore(1, 1))
	clearing := p.ColdRead + p.ChangedWord

	failed := w.try(w.tx(set(0), refuse))
	same(t, "a failure's gas", failed.GasUsed, w.callGas+clearing)

	had := w.Balance(w.alice)
	r := w.run(set(0), send(w.timer(1, setCounter(0))))
	spent := w.callGas + clearing + p.Send + stepBytes*p.MessageByte + p.WarmRead + p.WaitBlock
	same(t, "gas, whatever is reserved", r.GasUsed, spent-spent/5)
	timer := w.Advance(1)[0]
	spent = w.timersGas + clearing
	same(t, "a timer's gas", timer.GasUsed, spent-spent/5)
	same(t, "balance", w.Balance(w.alice), had.Sub(r.Fee).Sub(timer.Fee))
}

func TestRefundComesOffTheMessageThatEarnedIt(t *testing.T) {
	for name, tt := range map[string]struct {
		refund chain.Gas
		want   []chain.Gas // of the transaction, and of its three children
	}{
		"a small one":              {30, []chain.Gas{10_000 + 1200 - 60, 100 - 30, 1000, 100 - 30}},
		"one above its own gas":    {400, []chain.Gas{10_000 + 1200 - 800, 0, 1000, 0}},
		"one above a fifth of all": {9000, []chain.Gas{(10_000 + 1200) * 4 / 5, 0, 1000, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, chain.WithGasSchedule(chain.GasSchedule{Transaction: 10_000, ChangedWord: 100, ClearRefund: tt.refund}))
			w.run(set(1), setCounter(1))
			r := w.run(send(w.child(w.home, set(0))), send(w.child(w.home, burn(1000))), send(w.child(w.home, setCounter(0))))
			var got []chain.Gas
			for each := range r.All() {
				got = append(got, each.GasUsed)
			}
			same(t, "gas", got, tt.want)
		})
	}
}

func TestRefundAboveAParentsGasComesOffItsChildren(t *testing.T) {
	w := newWorld(t, chain.WithGasSchedule(chain.GasSchedule{ChangedWord: 100, ClearRefund: 400}))
	w.run(set(1))
	r := w.run(set(0), send(w.child(w.home, burn(200))), send(w.child(w.home, burn(9000))))
	same(t, "gas", []chain.Gas{r.GasUsed, r.Children[0].GasUsed, r.Children[1].GasUsed}, []chain.Gas{8900, 0, 8900})
}

func TestHugeChargesDoNotWrapAround(t *testing.T) {
	w := newWorld(t, chain.WithGasPrice(chain.Amount{}), chain.WithBlockTime(1), chain.WithGasSchedule(chain.GasSchedule{Transaction: 10, WaitBlock: 1 << 32}))
	for name, s := range map[string]step{
		"UseGas":          burn(math.MaxUint64),
		"waiting":         send(w.timer(1 << 32)),
		"a timer's limit": send(chain.Message{To: w.bob, Delay: 1, GasLimit: math.MaxUint64 - 1<<32 + 1}),
	} {
		r := w.try(limited(w.tx(s), math.MaxUint64))
		isError(t, r.Err, chain.ErrOutOfGas)
		same(t, name, r.GasUsed, math.MaxUint64)
	}
}

func TestGasStopsALoopThatTouchesTheContext(t *testing.T) {
	w := newWorld(t)
	for _, s := range []step{get[struct{}](), act(func(ctx *chain.Context) { ctx.Now() }), cancel(""), shrug(send(chain.Message{Delay: 1}))} {
		isError(t, w.try(limited(w.tx(repeat(100_000, s), burn(1)), 100_000)).Err, chain.ErrOutOfGas)
	}
}

func TestEstimateIsTheLowestLimitThatSucceeds(t *testing.T) {
	w := newWorld(t)
	w.run(setCounter(1))
	w.Mint(w.home, chain.Ether(1))
	for name, tx := range map[string]chain.Tx{
		"a transfer":                  {From: w.alice, To: w.bob, Value: chain.Wei(1)},
		"one to oneself":              {From: w.alice, To: w.alice},
		"a refund":                    w.tx(setCounter(0)),
		"children":                    w.tx(send(w.child(w.asker, send(w.child(w.away, setCounter(1)))))),
		"a timer":                     w.tx(send(w.timer(5)), setScore(1, 1)),
		"one that the program buys":   w.tx(send(programPays(w.timer(5)))),
		"one replaced at once":        w.tx(repeat(2, send(withKey(w.timer(5), "key")))),
		"one whose sender fails":      w.tx(send(w.child(w.away, send(w.timer(5)), refuse)), send(w.child(w.away, burn(10)))),
		"two whose senders fail":      w.tx(send(w.child(w.away, repeat(2, send(w.timer(5))), refuse)), send(w.child(w.away, send(w.timer(5)), refuse))),
		"a draw that sets the cost":   w.tx(act(func(ctx *chain.Context) { ctx.UseGas(chain.Gas(ctx.Random(1_000_000))) })),
		"a limit that is too low":     limited(w.tx(burn(100_000)), 1),
		"more than the default limit": limited(w.tx(burn(40_000_000)), 50_000_000),
	} {
		t.Run(name, func(t *testing.T) {
			before := pictureOf(w.Chain)
			gas, err := w.EstimateGas(tx)
			noError(t, err)
			same(t, "state", pictureOf(w.Chain), before)
			isError(t, errorOf(w.Fork().Send(limited(tx, gas-1))), chain.ErrOutOfGas)
			noError(t, errorOf(w.Fork().Send(limited(tx, gas))))
		})
	}
}

func TestEstimateIgnoresWhetherTheSenderCanPayForGas(t *testing.T) {
	w := newWorld(t)
	gas, err := w.EstimateGas(chain.Tx{From: chain.Address{1}, To: w.home, Msg: w.do(), GasLimit: math.MaxUint64})
	noError(t, err)
	same(t, "gas", gas, w.callGas)
}

func TestEstimateReturnsTheErrorThatSendWould(t *testing.T) {
	w := newWorld(t)
	before := pictureOf(w.Chain)
	for want, tx := range map[error]chain.Tx{
		errRefused:                 w.tx(setCounter(1), refuse),
		chain.ErrPanic:             w.tx(explode),
		chain.ErrOutOfGas:          w.tx(burn(30_000_000)),
		chain.ErrInsufficientFunds: paying(w.tx(), chain.Ether(101)),
		chain.ErrProgramSender:     {From: w.away, To: w.home, Msg: w.do()},
		chain.ErrNoProgram:         {From: w.alice, To: w.alice, Msg: w.do()},
		chain.ErrUnknownMessage:    {From: w.home, To: w.home, Msg: Note{}},
	} {
		gas, err := w.EstimateGas(tx)
		isError(t, err, want)
		same(t, "gas", gas, 0)
	}
	same(t, "state", pictureOf(w.Chain), before)
}

func TestEstimateSizesATimer(t *testing.T) {
	w := newWorld(t)
	w.run(setCounter(1))
	w.Mint(w.home, chain.Ether(1))
	msg := Private(w.do(setCounter(0), transfer(w.bob, chain.Wei(5)), send(w.child(w.away, setCounter(1))), send(w.timer(9)), send(programPays(w.timer(9)))))
	before := pictureOf(w.Chain)
	gas, err := w.EstimateGas(chain.Tx{From: w.home, To: w.home, Msg: msg, Value: chain.Wei(5)})
	noError(t, err)
	same(t, "state", pictureOf(w.Chain), before)
	m := chain.Message{To: w.home, Msg: msg, Value: chain.Wei(5), Delay: 1}
	for _, m.GasLimit = range []chain.Gas{gas - 1, gas} {
		same(t, "the next ID", w.run(send(m)).ID, firstID+1+2*chain.ID(m.GasLimit+1-gas))
	}
	receipts := w.Advance(1)
	isError(t, receipts[0].Err, chain.ErrOutOfGas)
	noError(t, receipts[1].Err)
}
