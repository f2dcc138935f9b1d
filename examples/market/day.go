package main

import (
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/examples/market/bazaar"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

const (
	blocksPerDay = 28_800 // of 3 seconds each
	startingGold = 1000
	// The most that a player spends on one item, and on one duel.
	maxPrice, maxStake = 100, 50
)

var players = []string{"alice", "bob", "carl"}

// found makes a new world, in which each player has some gold and two items.
func found() (bazaar.Client, error) {
	c := chain.New()
	founder := c.NewAccount("founder", chain.Ether(1))
	var items []bazaar.Item
	for i, name := range []string{"axe", "bow", "helmet", "shield", "spear", "sword"} {
		items = append(items, bazaar.Item{Name: name, Owner: chain.AddressOf(players[i%len(players)])})
	}
	market, err := bazaar.Deploy(c, founder, items...)
	for i := 0; i < len(players) && err == nil; i++ {
		err = market.Token().Mint(founder, c.NewAccount(players[i], chain.Ether(1000)), startingGold)
	}
	return market, err
}

func today(c *chain.Chain) uint64 { return c.Height() / blocksPerDay }

// playDay lets the night pass, in which yesterday's duel is fought. Then one
// item is sold and a new duel is accepted, so a saved world has a timer pending.
// The players' choices follow from the day's number, and need no saving.
func playDay(market bazaar.Client) error {
	market.Chain.Advance(blocksPerDay)
	dice := demo.NewDice(today(market.Chain))
	if err := trade(market, dice); err != nil {
		return err
	}
	return duel(market, dice)
}

func trade(market bazaar.Client, dice demo.Dice) error {
	items, err := market.Items()
	if err != nil || len(items) == 0 {
		return err
	}
	item := items[dice.IntN(len(items))]
	buyer := anyoneBut(item.Owner, dice)
	price, err := affordable(market, 1+dice.Uint64N(maxPrice), buyer)
	if err != nil || price == 0 {
		return err
	}
	if err := market.Offer(item.Owner, item.Name, price); err != nil {
		return err
	}
	return market.Buy(buyer, item.Name, price)
}

func duel(market bazaar.Client, dice demo.Dice) error {
	challenger := chain.AddressOf(players[dice.IntN(len(players))])
	opponent := anyoneBut(challenger, dice)
	stake, err := affordable(market, 1+dice.Uint64N(maxStake), challenger, opponent)
	if err != nil || stake == 0 {
		return err
	}
	program, err := market.Challenge(challenger, opponent, stake)
	if err != nil {
		return err
	}
	return market.Accept(opponent, program)
}

func anyoneBut(player chain.Address, dice demo.Dice) chain.Address {
	others := slices.DeleteFunc(slices.Clone(players), func(name string) bool { return chain.AddressOf(name) == player })
	return chain.AddressOf(others[dice.IntN(len(others))])
}

// affordable lowers an amount of gold until each of the payers has that much.
func affordable(market bazaar.Client, amount uint64, payers ...chain.Address) (uint64, error) {
	for _, payer := range payers {
		gold, err := market.Token().BalanceOf(payer)
		if err != nil {
			return 0, err
		}
		amount = min(amount, gold)
	}
	return amount, nil
}

// standings is a table of each player's items and gold. The rest of the gold is
// staked in the duel that is still to be fought.
func standings(market bazaar.Client) (string, error) {
	items, err := market.Items()
	if err != nil {
		return "", err
	}
	staked, err := market.Token().TotalSupply()
	if err != nil {
		return "", err
	}
	rows := [][]string{{"", "items", "gold"}}
	for _, name := range players {
		var owned []string
		for _, item := range items {
			if item.Owner == chain.AddressOf(name) {
				owned = append(owned, pretty.Escape(item.Name))
			}
		}
		gold, err := market.Token().BalanceOf(chain.AddressOf(name))
		if err != nil {
			return "", err
		}
		staked -= gold
		rows = append(rows, []string{name, strings.Join(owned, ", "), pretty.Count(gold)})
	}
	return pretty.Table(append(rows, []string{"staked", "", pretty.Count(staked)}), 2), nil
}
