package token_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/games/token"
)

var (
	minter, alice, bob, carl = chain.AddressOf("minter"), chain.AddressOf("alice"), chain.AddressOf("bob"), chain.AddressOf("carl")

	nobody chain.Address
)

// world is a token under test. Alice has all 100 of it, and lets bob take 30.
type world struct {
	*chaintest.Chain
	gold token.Client
}

func newWorld(t *testing.T) world {
	c := chaintest.New(t)
	for _, name := range []string{"minter", "alice", "bob", "carl"} {
		c.Account(name)
	}
	c.Mint(nobody, chain.Ether(1))
	gold := must(token.Deploy(c.Chain, minter, token.Config{Name: "gold"}))
	c.Do(func() error { return errors.Join(gold.Mint(minter, alice, 100), gold.Approve(alice, bob, 30)) }).Succeeds()
	return world{c, gold}
}

func (w world) send(from chain.Address, msg any) *chaintest.Outcome {
	return w.Try(chain.Tx{From: from, To: w.gold.Address, Msg: msg})
}

// books are the three balances, the supply, and what bob may take of alice's.
type books struct{ Alice, Bob, Carl, Supply, Allowed uint64 }

var opening = books{Alice: 100, Supply: 100, Allowed: 30}

func (w world) books() books {
	g := w.gold
	return books{must(g.BalanceOf(alice)), must(g.BalanceOf(bob)), must(g.BalanceOf(carl)), must(g.TotalSupply()), must(g.Allowance(alice, bob))}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAcceptedMessages(t *testing.T) {
	moved := func(from, to chain.Address, amount uint64) any {
		return token.Transferred{From: from, To: to, Amount: amount}
	}
	for name, test := range map[string]struct {
		do    func(token.Client) error
		event any
		want  books
	}{
		"a mint":                     {func(g token.Client) error { return g.Mint(minter, bob, 5) }, moved(nobody, bob, 5), books{100, 5, 0, 105, 30}},
		"a mint of all that fits":    {func(g token.Client) error { return g.Mint(minter, alice, math.MaxUint64-100) }, moved(nobody, alice, math.MaxUint64-100), books{math.MaxUint64, 0, 0, math.MaxUint64, 30}},
		"a burn":                     {func(g token.Client) error { return g.Burn(alice, 40) }, moved(alice, nobody, 40), books{60, 0, 0, 60, 30}},
		"a transfer of everything":   {func(g token.Client) error { return g.Transfer(alice, carl, 100) }, moved(alice, carl, 100), books{0, 0, 100, 100, 30}},
		"a transfer to oneself":      {func(g token.Client) error { return g.Transfer(alice, alice, 100) }, moved(alice, alice, 100), opening},
		"a transfer of nothing":      {func(g token.Client) error { return g.Transfer(carl, bob, 0) }, moved(carl, bob, 0), opening},
		"spending of an allowance":   {func(g token.Client) error { return g.TransferFrom(bob, alice, carl, 20) }, moved(alice, carl, 20), books{80, 0, 20, 100, 10}},
		"spending back to the owner": {func(g token.Client) error { return g.TransferFrom(bob, alice, alice, 30) }, moved(alice, alice, 30), books{100, 0, 0, 100, 0}},
		"an approval, which replaces the last and may exceed the balance": {
			func(g token.Client) error { return g.Approve(alice, bob, 500) }, token.Approved{Owner: alice, Spender: bob, Amount: 500}, books{100, 0, 0, 100, 500},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Do(func() error { return test.do(w.gold) }).Succeeds().Emits(test.event).Moves()
			w.Equal(w.books(), test.want)
		})
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	for name, test := range map[string]struct {
		from chain.Address
		msg  any
		want error
		text string
	}{
		"a holder's mint":               {alice, token.Mint{To: alice, Amount: 1}, token.ErrNotMinter, ""},
		"a mint for nobody":             {minter, token.Mint{Amount: 1}, token.ErrZeroAddress, ""},
		"a mint of one too many":        {minter, token.Mint{To: bob, Amount: math.MaxUint64 - 99}, token.ErrSupplyOverflow, "100 exist"},
		"a burn of too much":            {alice, token.Burn{Amount: 101}, token.ErrInsufficientBalance, "100 is held, and 101 is needed"},
		"a transfer of too much":        {alice, token.Transfer{To: bob, Amount: 101}, token.ErrInsufficientBalance, ""},
		"too much to oneself":           {alice, token.Transfer{To: alice, Amount: 101}, token.ErrInsufficientBalance, ""},
		"a transfer to nobody":          {alice, token.Transfer{Amount: 1}, token.ErrZeroAddress, ""},
		"an approval for nobody":        {alice, token.Approve{Amount: 1}, token.ErrZeroAddress, ""},
		"an approval by nobody":         {nobody, token.Approve{Spender: bob, Amount: 1}, token.ErrZeroAddress, ""},
		"spending past the allowance":   {bob, token.TransferFrom{From: alice, To: bob, Amount: 31}, token.ErrInsufficientAllowance, "30 is allowed, and 31 is needed"},
		"spending another's allowance":  {carl, token.TransferFrom{From: alice, To: bob, Amount: 1}, token.ErrInsufficientAllowance, ""},
		"the owner with no allowance":   {alice, token.TransferFrom{From: alice, To: bob, Amount: 1}, token.ErrInsufficientAllowance, ""},
		"spending to nobody":            {bob, token.TransferFrom{From: alice, Amount: 1}, token.ErrZeroAddress, ""},
		"spending that imitates a mint": {bob, token.TransferFrom{To: bob}, token.ErrZeroAddress, ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			if err := w.send(test.from, test.msg).Fails(test.want).Emits().Err; !strings.Contains(err.Error(), test.text) {
				t.Errorf("the error %q lacks %q", err, test.text)
			}
			w.Equal(w.books(), opening)
		})
	}
}

func TestAnUnlimitedAllowanceIsNeverUsedUp(t *testing.T) {
	w := newWorld(t)
	w.send(alice, token.Approve{Spender: bob, Amount: token.Unlimited})
	w.send(bob, token.TransferFrom{From: alice, To: bob, Amount: 60})
	w.send(bob, token.TransferFrom{From: alice, To: bob, Amount: 60}).Fails(token.ErrInsufficientBalance)
	w.Equal(w.books(), books{40, 60, 0, 100, token.Unlimited})
}

func TestTheTokenTakesNoEther(t *testing.T) {
	w := newWorld(t)
	w.Try(chain.Tx{From: alice, To: w.gold.Address, Msg: token.Transfer{To: bob}, Value: chain.Wei(1)}).Fails(chain.ErrNotPayable)
}

func TestEmptyAccountsTakeUpNoStorage(t *testing.T) {
	w := newWorld(t)
	w.send(bob, token.TransferFrom{From: alice, To: bob, Amount: 30})
	w.send(bob, token.Burn{Amount: 30})
	w.send(alice, token.Burn{Amount: 70})
	w.send(carl, token.Transfer{To: bob})
	w.Equal(must(w.Storage(w.gold.Address)), []chain.Slot{{Name: "config", Value: token.Config{Name: "gold", Minter: minter}}})
}

func TestConfig(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{"", strings.Repeat("g", 65)} {
		w.Do(func() error { _, err := token.Deploy(w.Chain.Chain, alice, token.Config{Name: name}); return err }).Fails(token.ErrBadConfig)
	}
	cfg := token.Config{Name: strings.Repeat("g", 64), Minter: bob}
	gems := must(token.Deploy(w.Chain.Chain, alice, cfg))
	w.Equal(must(gems.Config()), cfg)
	w.Do(func() error { return gems.Mint(alice, alice, 1) }).Fails(token.ErrNotMinter)
	w.Do(func() error { return gems.Mint(bob, alice, 1) }).Succeeds()
	w.Equal(w.books(), opening)
}

func TestBalancesAlwaysAddUpToTheSupplyAndFollowFromTheEvents(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(1, 2))
	accounts := []chain.Address{alice, bob, carl, minter, nobody}
	anyone := func() chain.Address { return accounts[random.IntN(len(accounts))] }
	fromEvents := map[chain.Address]uint64{alice: 100}
	for range 2000 {
		amount := []uint64{0, 1, random.Uint64N(100), math.MaxUint64 / 2, math.MaxUint64}[random.IntN(5)]
		messages := []any{
			token.Mint{To: anyone(), Amount: amount}, token.Burn{Amount: amount}, token.Transfer{To: anyone(), Amount: amount},
			token.Approve{Spender: anyone(), Amount: amount}, token.TransferFrom{From: anyone(), To: anyone(), Amount: amount},
		}
		receipt, _ := w.Send(chain.Tx{From: anyone(), To: w.gold.Address, Msg: messages[random.IntN(len(messages))]})
		for _, e := range chain.Events[token.Transferred](receipt) {
			fromEvents[e.From] -= e.Amount
			fromEvents[e.To] += e.Amount
		}
		left := must(w.gold.TotalSupply())
		for _, account := range accounts[:4] {
			balance := must(w.gold.BalanceOf(account))
			if balance != fromEvents[account] || balance > left {
				t.Fatalf("%s has %d, the events say %d, and %d of the supply is left", w.Name(account), balance, fromEvents[account], left)
			}
			left -= balance
		}
		if left != 0 {
			t.Fatalf("%d of the supply is in no balance", left)
		}
	}
}
