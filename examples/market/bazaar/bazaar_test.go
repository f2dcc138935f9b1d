package bazaar_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/examples/market/bazaar"
	"github.com/gamechain-go/gamechain/games/token"
)

var alice, bob, carl = chain.AddressOf("alice"), chain.AddressOf("bob"), chain.AddressOf("carl")

// world is a bazaar under test. Alice and bob have 100 gold each, and carl has
// none. Alice owns a shield, and a sword that is for sale at 30.
type world struct {
	*chaintest.Chain
	client bazaar.Client
}

var stock = []bazaar.Item{{Name: "shield", Owner: alice}, {Name: "sword", Owner: alice, Price: 30}}

func newWorld(t *testing.T) world {
	c := chaintest.New(t)
	for _, name := range []string{"alice", "bob", "carl"} {
		c.Account(name)
	}
	b := must(bazaar.Deploy(c.Chain, carl, stock...))
	c.Do(func() error { return errors.Join(b.Token().Mint(carl, alice, 100), b.Token().Mint(carl, bob, 100)) }).Succeeds()
	return world{c, b}
}

func (w world) hasGold(ofAlice, ofBob uint64) {
	w.Answers(w.client.Gold, token.GetBalance{Owner: alice}, ofAlice)
	w.Answers(w.client.Gold, token.GetBalance{Owner: bob}, ofBob)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAPurchaseSwapsTheItemAndTheGold(t *testing.T) {
	w := newWorld(t)
	w.Do(func() error { return w.client.Offer(alice, "shield", 45) })
	bought := w.Do(func() error { return w.client.Buy(bob, "shield", 45) })
	w.Equal(chain.Events[bazaar.Sold](bought.Receipts...), []bazaar.Sold{{Item: "shield", Seller: alice, Buyer: bob, Price: 45}})
	w.Equal(must(w.client.Items()), []bazaar.Item{{Name: "shield", Owner: bob}, stock[1]})
	w.Answers(w.client.Shop, bazaar.CountItems{Owner: alice}, 1)
	w.Answers(w.client.Shop, bazaar.CountItems{Owner: bob}, 1)
	w.hasGold(145, 55)
}

func TestARefusalLeavesNoItemGoldOrProgramBehind(t *testing.T) {
	challenge := func(from, to chain.Address, stake uint64) func(bazaar.Client) error {
		return func(b bazaar.Client) error { _, err := b.Challenge(from, to, stake); return err }
	}
	for name, test := range map[string]struct {
		do   func(bazaar.Client) error
		want error
	}{
		"a buyer with no gold":      {func(b bazaar.Client) error { return b.Buy(carl, "sword", 30) }, token.ErrInsufficientBalance},
		"another price":             {func(b bazaar.Client) error { return b.Buy(bob, "sword", 29) }, bazaar.ErrWrongPrice},
		"an item not for sale":      {func(b bazaar.Client) error { return b.Buy(bob, "shield", 0) }, bazaar.ErrNotForSale},
		"buying an unknown item":    {func(b bazaar.Client) error { return b.Buy(bob, "wand", 1) }, bazaar.ErrUnknownItem},
		"offering an unknown item":  {func(b bazaar.Client) error { return b.Offer(bob, "wand", 1) }, bazaar.ErrUnknownItem},
		"offering another's item":   {func(b bazaar.Client) error { return b.Offer(bob, "sword", 1) }, bazaar.ErrNotOwner},
		"a challenger with no gold": {challenge(carl, bob, 1), token.ErrInsufficientBalance},
		"a challenge for nothing":   {challenge(alice, bob, 0), bazaar.ErrBadChallenge},
		"a challenge to oneself":    {challenge(alice, alice, 1), bazaar.ErrBadChallenge},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Tolerate(test.want)
			accounts := len(w.Accounts())
			w.Do(func() error { return test.do(w.client) }).Fails(test.want)
			w.Equal(must(w.client.Items()), stock)
			w.Equal(len(w.Accounts()), accounts)
			w.hasGold(100, 100)
		})
	}
}

func TestEachDuelIsAProgramOfItsOwn(t *testing.T) {
	w := newWorld(t)
	first, second := must(w.client.Challenge(alice, bob, 10)), must(w.client.Challenge(bob, alice, 25))
	w.Answers(first, bazaar.GetTerms{}, bazaar.Terms{Gold: w.client.Gold, Players: [2]chain.Address{alice, bob}, Strength: [2]int{3, 1}, Stake: 10})
	w.Do(func() error { return w.client.Accept(bob, first) })
	w.hasGold(90, 65)

	refused := func(from, duel chain.Address, msg any, want error) {
		t.Helper()
		w.Try(chain.Tx{From: from, To: duel, Msg: msg}).Fails(want)
	}
	refused(bob, first, bazaar.Accept{}, bazaar.ErrClosed)
	refused(alice, first, bazaar.Withdraw{}, bazaar.ErrClosed)
	refused(alice, first, bazaar.Fight{}, chain.ErrSelfOnly)
	refused(carl, second, bazaar.Accept{}, bazaar.ErrNotOpponent)
	refused(alice, second, bazaar.Withdraw{}, bazaar.ErrNotChallenger)
	w.Tolerate(token.ErrInsufficientAllowance)
	refused(alice, second, bazaar.Accept{}, token.ErrInsufficientAllowance)

	w.Do(func() error { return w.client.Withdraw(bob, second) })
	refused(alice, second, bazaar.Accept{}, bazaar.ErrClosed)
	refused(bob, second, bazaar.Withdraw{}, bazaar.ErrClosed)
	w.hasGold(90, 90)

	won := chain.Events[bazaar.Won](w.Wait(1).Receipts...)[0]
	w.Answers(w.client.Gold, token.GetBalance{Owner: won.Winner}, uint64(110))
	w.Answers(w.client.Gold, token.GetBalance{Owner: first}, uint64(0))
}

func TestTwoItemsAgainstNoneWinThreeDuelsInFour(t *testing.T) {
	const duels = 400
	w, wins := newWorld(t), 0.0
	w.Do(func() error {
		return errors.Join(w.client.Token().Mint(carl, alice, duels), w.client.Token().Mint(carl, bob, duels))
	})
	for range duels {
		w.Do(func() error { return w.client.Accept(bob, must(w.client.Challenge(alice, bob, 1))) })
		if chain.Events[bazaar.Won](w.Wait(1).Receipts...)[0].Winner == alice {
			wins++
		}
	}
	if deviation := math.Sqrt(duels * 0.75 * 0.25); math.Abs(wins-0.75*duels) > 3.5*deviation {
		t.Errorf("alice won %.0f of %d", wins, duels)
	}
}

func TestTheClientAcceptsNoLookAlikeDuel(t *testing.T) {
	w := newWorld(t)
	unfunded := w.MustDeploy(carl, bazaar.Programs()[3], bazaar.Terms{Gold: w.client.Gold, Players: [2]chain.Address{carl, bob}, Stake: 50})
	if err := w.client.Accept(bob, unfunded); err == nil || !strings.Contains(err.Error(), "did not deploy") {
		t.Errorf("got %v, want a refusal", err)
	}
	w.hasGold(100, 100)
}

func TestItemsHaveNamesOfTheirOwn(t *testing.T) {
	w := newWorld(t)
	w.Do(func() error { _, err := bazaar.Deploy(w.Chain.Chain, carl, stock[0], stock[0]); return err }).Fails(bazaar.ErrDuplicateItem)
}
