// Package faulttest has a program that makes any tree of calls, for the tests of
// the tools that read receipts.
package faulttest

import (
	"errors"
	"fmt"

	"github.com/gamechain-go/gamechain/chain"
)

// Script is what a handler does, as words with a script in brackets after some:
// "try(invoke(refuse)) gas". It is a message and an init message.
//
//	invoke(s), send(s), timer(s)  run s in this program, in that way
//	deploy(s)                     run s as the Init of a new program, with 1 wei if there is one
//	read                          read a query that panics
//	try(s)                        run s here, and ignore its error
//	wrap(s), must(s)              run s here, and wrap its error or panic with it
//	pay, gas                      give Origin 1 wei by a call; use 1,000 gas
//	refuse, panic, burn           fail with ErrRefused, a panic, or for lack of gas
type Script string

// The errors of the words refuse and wrap.
var (
	ErrRefused = errors.New("refused")
	ErrWrapped = errors.New("wrapped")
)

// Peek is the query that panics.
type Peek struct{}

// Program returns a program with that name, which runs scripts. Those that it
// deploys are called "child".
func Program(name string) chain.Program {
	return chain.NewProgram(name,
		chain.OnInit(run).Payable(),
		chain.OnMessage(run).Payable(),
		chain.OnQuery(func(*chain.View, Peek) (int, error) { panic("peek") }),
	)
}

func run(ctx *chain.Context, s Script) error {
	for s != "" {
		var word, inner Script
		word, inner, s = s.next()
		if err := do(ctx, word, inner); err != nil {
			return err
		}
	}
	return nil
}

// next splits off the first word, and what is in its brackets.
func (s Script) next() (word, inner, rest Script) {
	depth, open := 0, 0
	for i, c := range s + " " {
		switch {
		case c == '(':
			if depth++; depth == 1 {
				open = i
			}
		case c == ')':
			depth--
		case c == ' ' && depth == 0 && open == 0:
			return s[:i], "", s[min(i+1, len(s)):]
		case c == ' ' && depth == 0:
			return s[:open], s[open+1 : i-1], s[min(i+1, len(s)):]
		}
	}
	panic("the brackets do not match in " + s)
}

func do(ctx *chain.Context, word, inner Script) (err error) {
	switch word {
	case "invoke":
		_, err = chain.Invoke[any](ctx, chain.Message{To: ctx.Self(), Msg: inner})
	case "send":
		err = ctx.Send(chain.Message{To: ctx.Self(), Msg: inner})
	case "timer":
		err = ctx.Send(chain.Message{To: ctx.Self(), Msg: inner, Delay: 1, GasLimit: 100_000})
	case "deploy":
		value := chain.Wei(1)
		if ctx.Balance().IsZero() {
			value = chain.Wei(0)
		}
		_, err = ctx.Deploy(Program("child"), inner, value)
	case "read":
		_, err = chain.Read[int](ctx, ctx.Self(), Peek{})
	case "try":
		_ = run(ctx, inner)
	case "wrap":
		err = fmt.Errorf("%w: %w", ErrWrapped, run(ctx, inner))
	case "must":
		panic(run(ctx, inner))
	case "pay":
		_, err = chain.Invoke[any](ctx, chain.Message{To: ctx.Origin(), Value: chain.Wei(1)})
	case "gas":
		ctx.UseGas(1000)
	case "refuse":
		err = ErrRefused
	case "burn":
		ctx.UseGas(chain.DefaultGasLimit)
	default:
		panic(word)
	}
	return err
}
