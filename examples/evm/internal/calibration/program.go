package calibration

import "github.com/gamechain-go/gamechain/chain"

// Each message stands for the function of the same name in Pairs.sol, and its
// fields for that function's arguments.
type (
	idle          struct{}
	ignore        struct{ Data []byte }
	ignoreFlags   struct{ Flags []bool }
	ignoreNumbers struct{ Numbers []uint16 }
	compute       struct{ Steps uint64 }
	fill          struct{ First, Times uint64 }
	wipe          struct{}
	sum           struct{ Times uint64 }
	peek          struct{ Index uint64 }
	seatAll       struct{ Score uint64 }
	rescore       struct{ Score uint64 }
	setText       struct{ Value string }
	setList       struct{ Values []uint64 }
	push          struct{ Value uint64 }
	put           struct{ Keys, Value uint64 }
	lookUp        struct{ Keys uint64 }
	lookUpAgain   struct{ Key, Times uint64 }
	remove        struct{ Keys uint64 }
	move          struct{ Keys uint64 }
	putNamed      struct {
		Name string
		Keys uint64
	}
	enrol  struct{ Keys uint64 }
	walk   struct{}
	pay    struct{ Payees []chain.Address }
	notify struct{ Times uint64 }
	digest struct {
		Data  []byte
		Times uint64
	}
	emitScored struct{ Times uint64 }
	emitWon    struct{ Times uint64 }
	emitDealt  struct{ Times uint64 }
	roll       struct{ Times uint64 }
	checksum   struct{}
)

type (
	scored struct{ Points uint64 }
	dealt  struct{ Cards [8]uint64 }
	won    struct {
		Winner chain.Address
		Pot    chain.Amount
		Round  uint64
		Last   bool
	}
)

type seat struct {
	Owner  chain.Address
	Score  uint64
	Level  uint16
	Active bool
}

type namedKey struct {
	Name string
	Key  uint64
}

var (
	other   = chain.NewVar[chain.Address]("other")
	words   = chain.NewVar[[32]chain.Amount]("words")
	seats   = chain.NewVar[[32]seat]("seats")
	text    = chain.NewVar[string]("text")
	list    = chain.NewVar[[]uint64]("list")
	scores  = chain.NewMap[uint64, chain.Amount]("scores")
	named   = chain.NewMap[namedKey, chain.Amount]("named")
	members = chain.NewMap[uint64, chain.Amount]("members")
)

// pairsProgram is the Go twin of Pairs.sol. Its init message is the address that
// notify sends to.
var pairsProgram = chain.NewProgram("pairs",
	chain.OnInit(setOther),
	does(func(*chain.Context, idle) {}).Payable(),
	does(func(*chain.Context, ignore) {}),
	does(func(*chain.Context, ignoreFlags) {}),
	does(func(*chain.Context, ignoreNumbers) {}),
	gives(func(_ *chain.Context, m compute) (s uint64) {
		for i := range m.Steps {
			s += i
		}
		return s
	}),

	does(func(ctx *chain.Context, m fill) {
		for n := range m.Times {
			var all [32]chain.Amount
			for i := range all {
				all[i] = chain.Wei(m.First + n)
			}
			words.Set(ctx, all)
		}
	}),
	does(func(ctx *chain.Context, _ wipe) { words.Set(ctx, [32]chain.Amount{}) }),
	gives(func(ctx *chain.Context, m sum) (s uint64) {
		for range m.Times {
			for _, word := range words.Get(ctx) {
				s += low(word)
			}
		}
		return s
	}),
	gives(func(ctx *chain.Context, m peek) uint64 { return low(words.Get(ctx)[m.Index]) }),

	does(func(ctx *chain.Context, m seatAll) {
		var all [32]seat
		for i := range all {
			all[i] = seat{ctx.Sender(), m.Score, 1, true}
		}
		seats.Set(ctx, all)
	}),
	does(func(ctx *chain.Context, m rescore) {
		all := seats.Get(ctx)
		for i := range all {
			all[i].Score = m.Score
		}
		seats.Set(ctx, all)
	}),
	does(func(ctx *chain.Context, m setText) { text.Set(ctx, m.Value) }),
	does(func(ctx *chain.Context, m setList) { list.Set(ctx, m.Values) }),
	does(func(ctx *chain.Context, m push) { list.Set(ctx, append(list.Get(ctx), m.Value)) }),

	does(func(ctx *chain.Context, m put) {
		for k := range m.Keys {
			scores.Set(ctx, k, chain.Wei(m.Value))
		}
	}),
	gives(func(ctx *chain.Context, m lookUp) (s uint64) {
		for k := range m.Keys {
			s += low(score(ctx, k))
		}
		return s
	}),
	gives(func(ctx *chain.Context, m lookUpAgain) (s uint64) {
		for range m.Times {
			s += low(score(ctx, m.Key))
		}
		return s
	}),
	does(func(ctx *chain.Context, m remove) {
		for k := range m.Keys {
			scores.Delete(ctx, k)
		}
	}),
	does(func(ctx *chain.Context, m move) {
		for k := range m.Keys {
			scores.Set(ctx, m.Keys+k, score(ctx, k))
			scores.Delete(ctx, k)
		}
	}),
	does(func(ctx *chain.Context, m putNamed) {
		for k := range m.Keys {
			named.Set(ctx, namedKey{m.Name, k}, chain.Wei(1))
		}
	}),
	does(func(ctx *chain.Context, m enrol) {
		for k := range m.Keys {
			members.Set(ctx, k, chain.Wei(1))
		}
	}),
	gives(func(ctx *chain.Context, _ walk) (s uint64) {
		for _, value := range members.All(ctx) {
			s += low(value)
		}
		return s
	}),

	chain.OnMessage(func(ctx *chain.Context, m pay) error {
		for _, payee := range m.Payees {
			if err := ctx.Transfer(payee, chain.Gwei(1)); err != nil {
				return err
			}
		}
		return nil
	}),
	chain.OnMessage(func(ctx *chain.Context, m notify) error {
		to := other.Get(ctx)
		for range m.Times {
			if err := ctx.Send(chain.Message{To: to, Msg: idle{}}); err != nil {
				return err
			}
		}
		return nil
	}),
	gives(func(ctx *chain.Context, m digest) (hash chain.Hash) {
		for range m.Times {
			hash = ctx.SHA256(m.Data)
		}
		return hash
	}),
	does(func(ctx *chain.Context, m emitScored) {
		for n := range m.Times {
			ctx.Emit(scored{n})
		}
	}),
	does(func(ctx *chain.Context, m emitWon) {
		for n := range m.Times {
			ctx.Emit(won{ctx.Sender(), chain.Ether(1), n, false})
		}
	}),
	does(func(ctx *chain.Context, m emitDealt) {
		for range m.Times {
			ctx.Emit(dealt{[8]uint64{1, 2, 3, 4, 5, 6, 7, 8}})
		}
	}),
	gives(func(ctx *chain.Context, m roll) (highest uint64) {
		for range m.Times {
			highest = max(highest, uint64(ctx.Random(6)))
		}
		return highest
	}),

	gives(func(ctx *chain.Context, _ checksum) (s uint64) {
		allSeats := seats.Get(ctx)
		for i, word := range words.Get(ctx) {
			s = s*31 + low(word) + allSeats[i].Score + uint64(allSeats[i].Level)
		}
		for _, b := range []byte(text.Get(ctx)) {
			s = s*31 + uint64(b)
		}
		for _, n := range list.Get(ctx) {
			s = s*31 + n
		}
		for k := range uint64(64) {
			s = s*31 + low(score(ctx, k))
		}
		return s
	}),
)

func setOther(ctx *chain.Context, a chain.Address) error {
	other.Set(ctx, a)
	return nil
}

// does routes a message whose handler has no reply and no error.
func does[M any](f func(*chain.Context, M)) chain.Route {
	return chain.OnMessage(func(ctx *chain.Context, m M) error {
		f(ctx, m)
		return nil
	})
}

// gives routes a message whose handler has a reply and no error.
func gives[M, R any](f func(*chain.Context, M) R) chain.Route {
	return chain.OnCall(func(ctx *chain.Context, m M) (R, error) { return f(ctx, m), nil })
}

// score reads as a Solidity mapping does: a missing entry is zero.
func score(r chain.Reader, key uint64) chain.Amount {
	value, _ := scores.Get(r, key)
	return value
}

func low(a chain.Amount) uint64 { return a.Uint256().Uint64() }
