package bazaar

import (
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/token"
)

// Programs returns all that a saved world or a recording of the bazaar needs.
// That includes the duel, which only the arena deploys.
func Programs() []chain.Program {
	return []chain.Program{token.Program(), shopProgram, arenaProgram, duelProgram}
}

// Client sends transactions and queries to the bazaar on one chain. Each method
// that costs gold first approves exactly that much, in a transaction of its own.
type Client struct {
	Chain             *chain.Chain
	Gold, Shop, Arena chain.Address
}

// Deploy puts the token, the shop with its items and the arena on a chain. The
// founder is the token's minter.
func Deploy(c *chain.Chain, founder chain.Address, items ...Item) (b Client, err error) {
	b.Chain = c
	if b.Gold, err = c.Deploy(founder, token.Program(), token.Config{Name: "gold"}); err != nil {
		return Client{}, err
	}
	if b.Shop, err = c.Deploy(founder, shopProgram, ShopConfig{Gold: b.Gold, Items: items}); err != nil {
		return Client{}, err
	}
	b.Arena, err = c.Deploy(founder, arenaProgram, ArenaConfig{Gold: b.Gold, Shop: b.Shop})
	return b, err
}

// Find returns the client for a chain that has a bazaar already, such as a
// loaded world or a fork. It finds the programs by name.
func Find(c *chain.Chain) (Client, error) {
	programs := map[string]chain.Address{}
	for _, account := range c.Accounts() {
		if account.IsProgram {
			programs[account.Name] = account.Address
		}
	}
	for _, name := range []string{"token", "shop", "arena"} {
		if _, ok := programs[name]; !ok {
			return Client{}, fmt.Errorf("bazaar: the chain has no program named %s", name)
		}
	}
	return Client{Chain: c, Gold: programs["token"], Shop: programs["shop"], Arena: programs["arena"]}, nil
}

// Token returns the client for the gold.
func (b Client) Token() token.Client { return token.Client{Chain: b.Chain, Address: b.Gold} }

// Offer sets the price of an item, or takes it off sale with a price of 0.
func (b Client) Offer(owner chain.Address, item string, price uint64) error {
	return b.send(owner, b.Shop, Offer{Item: item, Price: price})
}

// Buy buys an item, if it is for sale at that price.
func (b Client) Buy(buyer chain.Address, item string, price uint64) error {
	if err := b.Token().Approve(buyer, b.Shop, price); err != nil {
		return err
	}
	return b.send(buyer, b.Shop, Buy{Item: item, Price: price})
}

// Items returns every item, by name.
func (b Client) Items() ([]Item, error) { return chain.Ask[[]Item](b.Chain, b.Shop, GetItems{}) }

// Challenge pays a stake into a new duel, and returns the duel's address.
func (b Client) Challenge(challenger, opponent chain.Address, stake uint64) (chain.Address, error) {
	if err := b.Token().Approve(challenger, b.Arena, stake); err != nil {
		return chain.Address{}, err
	}
	return chain.Call[chain.Address](b.Chain, chain.Tx{From: challenger, To: b.Arena, Msg: Challenge{Opponent: opponent, Stake: stake}})
}

// Accept matches the stake of a duel that the arena deployed. The winner is
// drawn in the next block.
func (b Client) Accept(opponent, duel chain.Address) error {
	if genuine, err := chain.Ask[bool](b.Chain, b.Arena, IsDuel{Program: duel}); err != nil {
		return err
	} else if !genuine {
		return fmt.Errorf("bazaar: the arena did not deploy %v", duel)
	}
	t, err := chain.Ask[Terms](b.Chain, duel, GetTerms{})
	if err != nil {
		return err
	}
	if err := b.Token().Approve(opponent, duel, t.Stake); err != nil {
		return err
	}
	return b.send(opponent, duel, Accept{})
}

// Withdraw takes back the stake of a duel that was not accepted.
func (b Client) Withdraw(challenger, duel chain.Address) error {
	return b.send(challenger, duel, Withdraw{})
}

func (b Client) send(from, to chain.Address, msg any) error {
	_, err := b.Chain.Send(chain.Tx{From: from, To: to, Msg: msg})
	return err
}
