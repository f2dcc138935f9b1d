package chain_test

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
)

var (
	sameTypes = cmp.Comparer(func(a, b reflect.Type) bool { return a == b })
	doType    = reflect.TypeFor[Do]()
	noteType  = reflect.TypeFor[Note]()
	intType   = reflect.TypeFor[int]()
)

func TestDeploymentIsATransaction(t *testing.T) {
	w := newWorld(t, chain.WithGasSchedule(oddPrices))
	var seen []any
	init := w.do(act(func(ctx *chain.Context) { seen = []any{ctx.Self(), ctx.Sender(), ctx.Balance()} }))
	r, err := w.DeployTx(w.initProgram("late"), chain.Tx{From: w.bob, To: w.home, Msg: init, Value: chain.Wei(5), GasLimit: 90_000})
	noError(t, err)
	gas := w.callGas + oddPrices.Deployment + 3*oddPrices.ContextRead
	same(t, "receipt", r, chain.Receipt{ID: firstID, From: w.bob, To: r.To, Msg: init, Value: chain.Wei(5), GasLimit: 90_000, GasUsed: gas, Fee: w.fee(gas)})
	same(t, "what init saw", seen, []any{r.To, w.bob, chain.Wei(5)})
	same(t, "name", w.Name(r.To), "late")
	same(t, "balance", w.Balance(w.bob), chain.Ether(100).Sub(chain.Wei(5)).Sub(r.Fee))
}

func TestInitMaySendToItsOwnProgram(t *testing.T) {
	w := newWorld(t)
	later := w.do(emit(Note{"ran"}))
	r, err := w.DeployTx(w.initProgram("late"), chain.Tx{From: w.bob, Msg: w.do(func(ctx *chain.Context) error {
		noError(t, ctx.Send(chain.Message{To: ctx.Self(), Msg: Private(later)}))
		return ctx.Send(chain.Message{To: ctx.Self(), Msg: Private(later), Delay: 1, GasLimit: 50_000})
	})})
	noError(t, err)
	same(t, "events", notes(append(w.Advance(1), r)...), []string{"ran", "ran"})
}

func TestProgramAddressFollowsFromDeployerAndCount(t *testing.T) {
	w := newWorld(t)
	deployed := func(c *chain.Chain, from chain.Address, name string) chain.Address {
		address, err := c.Deploy(from, chain.NewProgram(name), nil)
		noError(t, err)
		return address
	}
	want := deployed(w.Fork(), w.bob, "one")
	w.run()
	w.Advance(3)
	if deployed(w.Fork(), w.alice, "one") == want {
		t.Error("another deployer got the same address")
	}
	w.Mint(want, chain.Wei(9))
	same(t, "address", deployed(w.Chain, w.bob, "other"), want)
	same(t, "the money that was there", w.Balance(want), chain.Wei(9))
	if deployed(w.Chain, w.bob, "other") == want {
		t.Error("the next program got the same address")
	}
}

func TestFailedInitLeavesNoProgram(t *testing.T) {
	w := newWorld(t)
	busy := func(last step) any {
		return w.do(setCounter(1), setScore(1, 1), send(w.timer(1)), transfer(w.alice, chain.Wei(1)), last)
	}
	for name, tt := range map[string]struct {
		p    chain.Program
		init any
		err  error
		says string
	}{
		"an error":               {w.initProgram("late"), busy(refuse), errRefused, "refused"},
		"a panic":                {w.initProgram("home"), busy(explode), chain.ErrPanic, "boom"},
		"out of gas":             {w.initProgram("alice"), busy(burn(1 << 40)), chain.ErrOutOfGas, "the deployment"},
		"out of gas in a child":  {w.initProgram("late"), busy(send(w.child(w.away, burn(1<<40)))), chain.ErrOutOfGas, "away"},
		"no init message":        {w.initProgram("late"), nil, chain.ErrUnknownMessage, "the init message for late is missing"},
		"the wrong init message": {w.initProgram("late"), Note{}, chain.ErrUnknownMessage, "it takes chain_test.Do"},
		"an unwanted one":        {w.program("late"), Note{}, chain.ErrUnknownMessage, "it takes none"},
		"not payable":            {w.program("late"), nil, chain.ErrNotPayable, "late"},
	} {
		for _, prefunded := range []chain.Amount{{}, chain.Wei(3)} {
			t.Run(name, func(t *testing.T) {
				defer w.Revert(w.Snapshot())
				good := w.program(tt.p.Metadata().Name)
				address, err := w.Fork().Deploy(w.bob, good, nil)
				noError(t, err)
				w.Mint(address, prefunded)
				before := w.Fork()

				r, err := w.DeployTx(tt.p, chain.Tx{From: w.bob, Msg: tt.init, Value: chain.Wei(5)})
				isError(t, err, tt.err, tt.says)
				same(t, "state", pictureOf(w.Chain), afterFee(t, before, w.bob, r.Fee))
				isError(t, errorOf(w.Metadata(address)), chain.ErrNoProgram)
				isError(t, errorOf(w.Storage(address)), chain.ErrNoProgram)

				// The address and the name are still free.
				for _, c := range []*chain.Chain{before, w.Chain} {
					got, err := c.Deploy(w.bob, good, nil)
					noError(t, err)
					same(t, "address", got, address)
				}
				same(t, "name", w.Name(address), before.Name(address))
				same(t, "storage", w.stored(address), nil)
			})
		}
	}
}

func TestRejectedDeployment(t *testing.T) {
	w := newWorld(t)
	poor := w.NewAccount("poor", w.fee(w.prices.Transaction))
	before := pictureOf(w.Chain)
	for _, tt := range []struct {
		from chain.Address
		p    chain.Program
		err  error
	}{{w.alice, nil, chain.ErrNoProgram}, {w.home, w.program("late"), chain.ErrProgramSender}, {poor, w.program("late"), chain.ErrInsufficientFunds}} {
		r, err := w.DeployTx(tt.p, chain.Tx{From: tt.from})
		isError(t, err, tt.err)
		same(t, "receipt", r, chain.Receipt{From: tt.from, To: r.To, Err: tt.err})
		address, err := w.Deploy(tt.from, tt.p, nil)
		isError(t, err, tt.err)
		same(t, "address", address, chain.Address{})
	}
	same(t, "state", pictureOf(w.Chain), before)
	w.NewAccount("late", chain.Amount{})
}

func TestRepeatedNameGetsANumber(t *testing.T) {
	w := newWorld(t)
	w.NewAccount("home#3", chain.Amount{})
	var got []string
	for _, name := range []string{"home", "home", "home#2", "alice", "home"} {
		isError(t, errorOf(w.Deploy(w.alice, w.initProgram(name), w.do(refuse))), errRefused)
		got = append(got, w.Name(w.deploy(w.program(name), nil)))
	}
	same(t, "names", got, []string{"home#2", "home#4", "home#2#2", "alice#2", "home#5"})
	isError(t, errorOf(w.Deploy(w.alice, w.initProgram("home"), w.do(refuse))), errRefused)
	isError(t, panicOf(func() { w.NewAccount("home", chain.Amount{}) }), nil, "already used")
	w.NewAccount("home#6", chain.Amount{})
}

func TestMetadataListsTheRoutesAndIsACopy(t *testing.T) {
	w := newWorld(t)
	want := chain.Metadata{
		Name: "home",
		Init: chain.Signature{In: doType, Payable: true},
		Messages: []chain.Signature{
			{In: doType, Payable: true},
			{In: reflect.TypeFor[Unpaid]()},
			{In: reflect.TypeFor[Private](), Payable: true, SelfOnly: true},
			{In: reflect.TypeFor[Double](), Out: intType},
		},
		Queries: []chain.Signature{{In: reflect.TypeFor[Look](), Out: reflect.TypeFor[bool]()}},
	}
	p := w.initProgram("home")
	address := w.deploy(p, w.do())
	for range 2 {
		deployed, err := w.Metadata(address)
		noError(t, err)
		for _, got := range []chain.Metadata{deployed, p.Metadata()} {
			same(t, "metadata", got, want, sameTypes)
			got.Messages[0], got.Queries[0] = chain.Signature{}, chain.Signature{}
		}
	}
	same(t, "an empty program", chain.NewProgram("empty").Metadata(), chain.Metadata{Name: "empty"}, sameTypes)
}

func TestBadRoutesPanic(t *testing.T) {
	handler := func(*chain.Context, Note) error { return nil }
	message, init := chain.OnMessage(handler), chain.OnInit(handler)
	call := chain.OnCall(func(*chain.Context, Note) (int, error) { return 0, nil })
	query := chain.OnQuery(func(*chain.View, Note) (int, error) { return 0, nil })
	isError(t, panicOf(func() { chain.NewProgram("jar", message, call) }), nil, "jar has two routes for chain_test.Note")
	isError(t, panicOf(func() { chain.NewProgram("jar", query, query) }), nil, "jar has two routes for chain_test.Note")
	isError(t, panicOf(func() { chain.NewProgram("jar", init, init) }), nil, "jar has two init routes")
	isError(t, panicOf(func() { chain.NewProgram("jar", chain.Route{}) }), nil, "no message type")
	isError(t, panicOf(func() { chain.OnMessage[Note](nil) }), nil, "the handler for chain_test.Note is nil")
	isError(t, panicOf(func() { chain.OnMessage(func(*chain.Context, any) error { return nil }) }), chain.ErrNotData)
	isError(t, panicOf(func() { chain.OnInit(func(*chain.Context, chain.Reply) error { return nil }) }), chain.ErrNotData)
	noError(t, panicOf(func() { chain.NewProgram("jar", init, message, query) }))
}

func TestPayableReturnsAnotherRoute(t *testing.T) {
	route := chain.OnMessage(func(*chain.Context, Note) error { return nil })
	_, _ = route.Payable(), route.SelfOnly()
	same(t, "signature", chain.NewProgram("jar", route).Metadata().Messages, []chain.Signature{{In: noteType}}, sameTypes)
}

// byHand is a Program with no router. It lists what reaches it.
type byHand struct {
	metadata chain.Metadata
	reply    any
	err      error
	reached  []any
}

func (p *byHand) Metadata() chain.Metadata { return p.metadata }

func (p *byHand) Init(_ *chain.Context, msg any) error {
	p.reached = append(p.reached, msg)
	return p.err
}

func (p *byHand) Handle(ctx *chain.Context, msg any) (any, error) {
	counter.Set(ctx, counter.Get(ctx)+1)
	return p.Query(&ctx.View, msg)
}

func (p *byHand) Query(_ *chain.View, query any) (any, error) {
	p.reached = append(p.reached, query)
	return p.reply, p.err
}

func newByHand() *byHand {
	return &byHand{metadata: chain.Metadata{
		Name:     "manual",
		Messages: []chain.Signature{{In: doType, Out: intType, Payable: true}, {In: noteType}, {In: reflect.TypeFor[Private](), SelfOnly: true}},
		Queries:  []chain.Signature{{In: noteType, Out: intType}},
	}}
}

func TestEngineEnforcesAHandWrittenProgramsMetadata(t *testing.T) {
	w, p := newWorld(t), newByHand()
	isError(t, errorOf(w.DeployTx(p, chain.Tx{From: w.alice, Value: chain.Wei(1)})), chain.ErrNotPayable)
	isError(t, errorOf(w.Deploy(w.alice, p, Note{})), chain.ErrUnknownMessage)
	address := w.deploy(p, nil)
	p.metadata.Messages[1].Payable = true // too late
	tx := func(msg any, wei uint64) chain.Tx {
		return chain.Tx{From: w.alice, To: address, Msg: msg, Value: chain.Wei(wei)}
	}
	isError(t, w.try(tx(Note{}, 1)).Err, chain.ErrNotPayable)
	isError(t, w.try(tx(Private{}, 0)).Err, chain.ErrSelfOnly)
	isError(t, w.try(tx(Double{}, 0)).Err, chain.ErrUnknownMessage)
	isError(t, errorOf(w.Query(address, Do{})), chain.ErrUnknownMessage)
	p.reply = 7
	same(t, "reply", w.must(tx(Do{1}, 1)).Reply, 7)
	noError(t, errorOf(w.Query(address, Note{"query"})))
	same(t, "what reached it", p.reached, []any{nil, Do{1}, Note{"query"}})
}

func TestHandWrittenRepliesAreChecked(t *testing.T) {
	w, p := newWorld(t), newByHand()
	address := w.deploy(p, nil)
	tx := chain.Tx{From: w.alice, To: address, Msg: Do{}}
	for _, tt := range []struct {
		reply     any
		err, want error
	}{{7, errRefused, errRefused}, {1.5, nil, chain.ErrNotData}, {chain.Reply{}, nil, chain.ErrNotData}} {
		p.reply, p.err = tt.reply, tt.err
		r := w.try(tx)
		isError(t, r.Err, tt.want)
		answer, err := w.Query(address, Note{})
		isError(t, err, tt.want)
		same(t, "reply and answer", []any{r.Reply, answer}, []any{nil, nil})
		same(t, "storage", w.stored(address), nil)
	}
	p.reply, p.err = "seven", nil
	isError(t, errorOf(chain.Call[int](w.Chain, tx)), chain.ErrReplyType, "asked for int, and the reply is string")
	isError(t, errorOf(chain.Ask[int](w.Chain, address, Note{})), chain.ErrReplyType, "the reply is string")
}

func TestBadMetadataRejectsTheDeployment(t *testing.T) {
	w := newWorld(t)
	before, float := pictureOf(w.Chain), reflect.TypeFor[float32]()
	for _, tt := range []struct {
		metadata chain.Metadata
		says     string
	}{
		{chain.Metadata{Init: chain.Signature{In: float}}, "not plain data"},
		{chain.Metadata{Messages: []chain.Signature{{In: float}}}, "not plain data"},
		{chain.Metadata{Queries: []chain.Signature{{In: doType, Out: float}}}, "not plain data"},
		{chain.Metadata{Messages: []chain.Signature{{}}}, "no message type"},
		{chain.Metadata{Messages: []chain.Signature{{In: doType}, {In: doType}}}, "two routes"},
	} {
		isError(t, errorOf(w.Deploy(w.alice, &byHand{metadata: tt.metadata}, nil)), nil, tt.says)
	}
	same(t, "state", pictureOf(w.Chain), before)
}

// wrapped hides a router from the engine, which then goes through its methods.
type wrapped struct{ chain.Program }

func TestWrappedProgramBehavesAsTheOneInside(t *testing.T) {
	play := func(wrap func(chain.Program) chain.Program) []any {
		w := newWorld(t)
		w.home = w.deploy(wrap(w.initProgram("late")), w.do(setCounter(1)))
		w.asker = w.deploy(wrap(w.program("asker", chain.OnMessage(func(ctx *chain.Context, r chain.Reply) error { ctx.Emit(r.Value); return nil }))), nil)
		return []any{
			w.runAt(w.asker, send(chain.Message{To: w.home, Msg: Double{2}})),
			w.try(w.tx(refuse)),
			w.look(func(v *chain.View) { same(t, "counter", counter.Get(v), 1) }),
			pictureOf(w.Chain),
		}
	}
	same(t, "results", play(func(p chain.Program) chain.Program { return wrapped{p} }), play(func(p chain.Program) chain.Program { return p }))
}

func TestRouterRefusesWhatAWrapperPassesOnByMistake(t *testing.T) {
	p := chain.NewProgram("empty")
	isError(t, p.Init(nil, Note{}), chain.ErrUnknownMessage, "chain_test.Note")
	isError(t, errorOf(p.Handle(nil, Note{})), chain.ErrUnknownMessage, "chain_test.Note")
	isError(t, errorOf(p.Query(nil, Note{})), chain.ErrUnknownMessage, "chain_test.Note")
}
