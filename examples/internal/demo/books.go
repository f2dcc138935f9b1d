package demo

import (
	"fmt"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Books track some accounts, and keep their winnings apart from their gas fees.
type Books struct {
	chain    *chain.Chain
	accounts []chain.Address
	funds    map[chain.Address]chain.Amount // what each would have, had it paid no gas and made no bet
	gas      map[chain.Address]chain.Gas
}

// OpenBooks tracks the accounts from now on.
func OpenBooks(c *chain.Chain, accounts ...chain.Address) *Books {
	b := &Books{c, accounts, map[chain.Address]chain.Amount{}, map[chain.Address]chain.Gas{}}
	for _, account := range accounts {
		b.funds[account] = c.Balance(account)
	}
	c.Observe(func(op chain.Op) {
		if op.Kind == chain.OpMint {
			b.funds[op.Address] = b.funds[op.Address].Add(op.Amount)
		}
		for i, receipt := range op.Receipts {
			b.gas[op.Payers[i]] += receipt.GasUsed
		}
	})
	return b
}

// String is a table of each account's winnings, gas and balance, and of the
// money that is in escrow or set aside for timers.
func (b *Books) String() string {
	// The headings are padded so that the columns stay in place as the figures grow.
	rows := [][]string{{fmt.Sprintf("%9s", ""), fmt.Sprintf("%19s", "won or lost"), fmt.Sprintf("%13s", "gas paid"), fmt.Sprintf("%31s", "balance")}}
	reserved := map[chain.Address]chain.Gas{}
	for _, timer := range b.chain.Pending() {
		reserved[timer.Payer] += timer.GasLimit
	}
	for _, account := range b.accounts {
		balance := b.chain.Balance(account)
		withGas := balance.Add(b.chain.Settings().GasPrice.Mul(b.gas[account] + reserved[account]))
		rows = append(rows, []string{"  " + b.chain.Name(account), change(b.funds[account], withGas), pretty.Count(b.gas[account]), balance.String()})
	}
	for _, account := range b.chain.Accounts() {
		if account.IsProgram && !account.Balance.IsZero() {
			rows = append(rows, []string{"  escrow", "", "", account.Balance.String()})
		}
	}
	if held := b.chain.Supply().Held; !held.IsZero() {
		rows = append(rows, []string{"  timer", "", "", held.String()})
	}
	return strings.TrimSuffix(pretty.Table(rows, 1), "\n")
}

func change(before, after chain.Amount) string {
	switch after.Cmp(before) {
	case 1:
		return "+" + after.Sub(before).String()
	case -1:
		return "-" + before.Sub(after).String()
	}
	return "0"
}
