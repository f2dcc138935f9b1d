package demo

import (
	"fmt"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
)

// Books follow some accounts, to tell their winnings from their fees.
type Books struct {
	chain    *chain.Chain
	accounts []chain.Address
	funds    map[chain.Address]chain.Amount // what each would have, had it paid no gas and made no bet
	gas      map[chain.Address]chain.Gas
}

// OpenBooks follows accounts from now on.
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
	const row = "  %-7s %20s %14s %32s"
	lines := []string{fmt.Sprintf(row, "", "won or lost", "gas paid", "balance")}
	reserved := map[chain.Address]chain.Gas{}
	for _, timer := range b.chain.Pending() {
		reserved[timer.Payer] += timer.GasLimit
	}
	for _, account := range b.accounts {
		balance := b.chain.Balance(account)
		withGas := balance.Add(b.chain.Settings().GasPrice.Mul(b.gas[account] + reserved[account]))
		lines = append(lines, fmt.Sprintf(row, b.chain.Name(account), change(b.funds[account], withGas), Number(b.gas[account]), balance))
	}
	for _, account := range b.chain.Accounts() {
		if account.IsProgram && !account.Balance.IsZero() {
			lines = append(lines, fmt.Sprintf(row, "escrow", "", "", account.Balance))
		}
	}
	if held := b.chain.Supply().Held; !held.IsZero() {
		lines = append(lines, fmt.Sprintf(row, "timer", "", "", held))
	}
	return strings.Join(lines, "\n")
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
