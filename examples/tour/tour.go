package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
)

// plain keeps the output the same in a terminal, a pipe and a file.
const plain demo.Colour = false

// tour holds the chain, the players' accounts and the output.
type tour struct {
	*chain.Chain
	host, alice, bob, carl chain.Address
	dice                   demo.Dice
	out                    *bufio.Writer

	last         chain.Receipt // of the latest transaction
	transactions int
}

func narrate(c *chain.Chain, w io.Writer) error {
	settings, funds := c.Settings(), chain.Ether(10)
	t := &tour{
		Chain: c, dice: demo.NewDice(settings.Seed), out: bufio.NewWriter(w),
		host: c.NewAccount("host", funds), alice: c.NewAccount("alice", funds),
		bob: c.NewAccount("bob", funds), carl: c.NewAccount("carl", funds),
	}
	c.Observe(func(op chain.Op) {
		if op.Kind == chain.OpSend || op.Kind == chain.OpDeploy {
			t.last = op.Receipts[0]
			t.transactions++
		}
	})

	t.say("A tour of gamechain (seed %d)\n", settings.Seed)
	t.say("Three games, on a blockchain that is just a Go value: no node, no network.")
	t.say("Everyone starts with %v. Each line that ends in gas is a transaction,", funds)
	t.say("and its sender pays %v for each unit of gas.", settings.GasPrice)
	for _, game := range []func() error{t.morra, t.poker, t.tictactoe} {
		if err := game(); err != nil {
			return errors.Join(err, t.out.Flush())
		}
	}
	t.farewell()
	return t.out.Flush()
}

func (t *tour) farewell() {
	supply := t.Supply()
	t.chapter("The end")
	t.say("That was %d transactions and a timer. Every wei is accounted for:\n", t.transactions)
	t.say("  %v minted = %v in accounts + %v in fees\n", supply.Minted, supply.Accounts, supply.Fees)
	t.say("The same seed always ends in the same state:\n\n  %v\n", t.StateHash())
	t.say("Next, in a checkout of gamechain:\n")
	t.say("  go run ./examples/tour -seed %-6d other moves and other cards", t.Settings().Seed%1000+1)
	t.say("  go run ./examples/play tictactoe    play it yourself; or morra, or poker")
	t.say("  go doc ./chain                      write a game of your own")
}

func (t *tour) say(format string, args ...any) { fmt.Fprintf(t.out, format+"\n", args...) }

func (t *tour) chapter(title string) {
	t.say("\n\n══ %s %s\n", title, strings.Repeat("═", 74-len(title)))
}

// did prints a line for the latest transaction.
func (t *tour) did(format string, args ...any) {
	t.say("%s", plain.Action(t.Name(t.last.From), fmt.Sprintf(format, args...), t.last.GasUsed))
}

// note adds a line under a transaction.
func (t *tour) note(format string, args ...any) { t.say("        "+format, args...) }

// person returns an account's name with a capital letter.
func (t *tour) person(account chain.Address) string {
	name := t.Name(account)
	return strings.ToUpper(name[:1]) + name[1:]
}
