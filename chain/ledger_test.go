package chain_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

func TestNewAccountNamesAndMints(t *testing.T) {
	c := chain.New()
	c.Mint(chain.AddressOf("alice"), chain.Ether(1))
	alice := c.NewAccount("alice", chain.Ether(10))
	same(t, "accounts", c.Accounts(), []chain.Account{{Address: chain.AddressOf("alice"), Name: "alice", Balance: chain.Ether(11)}})
	same(t, "name", c.Name(alice), "alice")
	same(t, "supply", c.Supply(), chain.Supply{Minted: chain.Ether(11), Accounts: chain.Ether(11)})
}

func TestUsedNamePanics(t *testing.T) {
	w := newWorld(t)
	w.NewAccount("penniless", chain.Amount{})
	w.deploy(w.program("home"), nil)
	before := pictureOf(w.Chain)
	for _, name := range []string{"alice", "penniless", "home", "home#2"} {
		isError(t, panicOf(func() { w.NewAccount(name, chain.Wei(1)) }), nil, name, "already used")
	}
	same(t, "state", pictureOf(w.Chain), before)
}

func TestAccountsAreListedByAddressWithPrograms(t *testing.T) {
	w := newFreeWorld(t)
	stranger := chain.Address{0x80}
	w.Mint(stranger, chain.Wei(1))
	w.Mint(w.home, chain.Wei(2))
	w.Mint(chain.Address{0x81}, chain.Amount{})
	want := []chain.Account{
		{Address: w.alice, Name: "alice", Balance: chain.Ether(100)},
		{Address: w.bob, Name: "bob", Balance: chain.Ether(100)},
		{Address: w.home, Name: "home", Balance: chain.Wei(2), IsProgram: true},
		{Address: w.away, Name: "away", IsProgram: true},
		{Address: w.asker, Name: "asker", IsProgram: true},
		{Address: stranger, Name: stranger.String(), Balance: chain.Wei(1)},
		{Address: w.NewAccount("penniless", chain.Amount{}), Name: "penniless"},
	}
	slices.SortFunc(want, func(a, b chain.Account) int { return bytes.Compare(a.Address[:], b.Address[:]) })
	same(t, "accounts", w.Accounts(), want)
	same(t, "an unknown name", w.Name(chain.Address{7}), chain.Address{7}.String())
}

func TestAddressesThatDifferInOneByteAreApart(t *testing.T) {
	for i := range len(chain.Address{}) {
		c := chain.New(chain.WithGasPrice(chain.Amount{}))
		var rich, twin chain.Address
		twin[i] = 0x10
		c.Mint(rich, chain.Wei(5))
		same(t, twin.String(), c.Balance(twin), chain.Amount{})
		for range 2 {
			noError(t, errorOf(c.Send(chain.Tx{From: rich, To: twin, Value: chain.Wei(1)})))
		}
		same(t, twin.String(), []chain.Amount{c.Balance(rich), c.Balance(twin)}, []chain.Amount{chain.Wei(3), chain.Wei(2)})
	}
}

func TestUnnamedAccountIsForgottenOnceEmpty(t *testing.T) {
	for name, price := range map[string]chain.Amount{"paid gas": chain.Gwei(1), "free gas": {}} {
		t.Run(name, func(t *testing.T) {
			c := chain.New(chain.WithGasPrice(price))
			named, stranger := c.NewAccount("named", chain.Amount{}), chain.Address{1}
			fee := price.Mul(c.Settings().GasSchedule.Transaction)
			c.Mint(stranger, fee.Mul(2).Add(chain.Wei(5)))
			noError(t, errorOf(c.Send(chain.Tx{From: stranger, To: named, Value: fee.Add(chain.Wei(5))})))
			same(t, "accounts", c.Accounts(), []chain.Account{{Address: named, Name: "named", Balance: fee.Add(chain.Wei(5))}})
			noError(t, errorOf(c.Send(chain.Tx{From: named, To: stranger, Value: chain.Wei(5)})))
			same(t, "number of accounts", len(c.Accounts()), 2)
		})
	}
}

func TestAnyAddressMaySendWhenGasIsFree(t *testing.T) {
	w := newFreeWorld(t)
	before := pictureOf(w.Chain)
	w.must(chain.Tx{From: chain.Address{}, To: w.home, Msg: w.do(transfer(chain.Address{2}, chain.Amount{}))})
	w.must(chain.Tx{From: chain.Address{1}, To: chain.Address{2}})
	same(t, "state", pictureOf(w.Chain), before)
}

func TestMintingPastTheLargestAmountPanics(t *testing.T) {
	c := chain.New()
	c.NewAccount("whale", maxAmount)
	before := pictureOf(c)
	isError(t, panicOf(func() { c.Mint(chain.Address{1}, chain.Wei(1)) }), chain.ErrOverflow)
	isError(t, panicOf(func() { c.NewAccount("bob", chain.Wei(1)) }), chain.ErrOverflow)
	same(t, "state", pictureOf(c), before)
	c.NewAccount("bob", chain.Amount{})
}

func TestAllTheMoneyThereCanBeMovesSafely(t *testing.T) {
	w := newWorld(t)
	w.Mint(w.alice, maxAmount.Sub(w.Supply().Minted))
	most := w.Balance(w.alice).Sub(chain.Ether(1))
	w.must(paying(w.tx(send(withValue(withKey(w.timer(1), "key"), most)), cancel("key"), send(withValue(w.timer(1, transfer(w.bob, most)), most))), most))
	noError(t, w.Advance(1)[0].Err)
	same(t, "bob's balance", w.Balance(w.bob), most.Add(chain.Ether(100)))
	supplyAddsUp(t, w.Chain)
}

func TestCostPastTheLargestAmountIsInsufficientFunds(t *testing.T) {
	w := newFreeWorld(t)
	w.Mint(w.alice, maxAmount.Sub(w.Supply().Minted).Div(2))
	w.Mint(w.home, maxAmount.Sub(w.Supply().Minted))
	base := w.Chain
	for name, tt := range map[string]struct {
		price chain.Amount
		tx    chain.Tx
	}{
		"gas times price wraps to zero":  {maxAmount.Div(1 << 20).Add(chain.Wei(1)), limited(w.tx(), 1<<20)},
		"gas plus value wraps":           {chain.Wei(1), limited(paying(w.tx(), maxAmount), 100_000)},
		"the default limit":              {maxAmount, w.tx()},
		"a timer's gas plus value wraps": {chain.Wei(1), w.tx(send(withValue(programPays(w.timer(1)), maxAmount)))},
		"a timer's gas times price wraps to zero": {maxAmount.Div(1 << 24).Add(chain.Wei(1)),
			w.tx(send(chain.Message{To: w.bob, Delay: 1, GasLimit: 1 << 24, ProgramPays: true}))},
	} {
		t.Run(name, func(t *testing.T) {
			w.Chain = base.Fork(chain.WithGasPrice(tt.price))
			isError(t, w.try(tt.tx).Err, chain.ErrInsufficientFunds, "gas at "+tt.price.String())
			same(t, "pending", w.Pending(), nil)
		})
	}
}

func TestFeeAtAPriceBeyond64Bits(t *testing.T) {
	price := chain.Ether(1000)
	c := chain.New(chain.WithGasPrice(price))
	alice := c.NewAccount("alice", price.Mul(1_000_000))
	r, err := c.Send(chain.Tx{From: alice, To: alice})
	noError(t, err)
	same(t, "limit", r.GasLimit, 1_000_000)
	same(t, "fee and balance", []chain.Amount{r.Fee, c.Balance(alice)}, []chain.Amount{price.Mul(r.GasUsed), price.Mul(1_000_000 - r.GasUsed)})
}

func TestTransferCreditsAtOnceAndRunsNoCode(t *testing.T) {
	w := newFreeWorld(t)
	stranger := chain.Address{1}
	r := w.must(paying(w.tx(
		transfer(w.away, chain.Wei(1)), transfer(stranger, chain.Wei(2)), transfer(w.home, chain.Wei(7)),
		act(func(ctx *chain.Context) { same(t, "the balance meanwhile", ctx.Balance(), chain.Wei(7)) }),
		transfer(stranger, chain.Wei(7)),
	), chain.Wei(10)))
	same(t, "children", r.Children, nil)
	same(t, "balances", w.balances(w.home, w.away, stranger), []chain.Amount{{}, chain.Wei(1), chain.Wei(9)})
}

func TestTransferOfTooMuchIsAnErrorThatTheHandlerMayIgnore(t *testing.T) {
	w := newFreeWorld(t)
	w.must(paying(w.tx(act(func(ctx *chain.Context) {
		isError(t, ctx.Transfer(w.bob, chain.Wei(11)), chain.ErrInsufficientFunds, "home has 10 wei, needs 11 wei")
	})), chain.Wei(10)))
	same(t, "balances", w.balances(w.home, w.bob), []chain.Amount{chain.Wei(10), chain.Ether(100)})
}
