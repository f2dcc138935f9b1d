// Market plays a day in a small world of programs that call each other: a token,
// a shop whose items are traded for it, and an arena that deploys a program for
// each duel. It prints the trace, saves the world, and resumes it on the next run.
//
// Usage:
//
//	go run ./examples/market [-world file] [-days number]
//
// The programs are in package bazaar.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gamechain-go/gamechain/chain/trace"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/examples/market/bazaar"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

const (
	usage   = "usage: market [-world file] [-days number]"
	maxDays = 1000
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "market:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout io.Writer) error {
	flags := flag.NewFlagSet("market", flag.ContinueOnError)
	path := flags.String("world", "market.jsonl", "`file` that keeps the world between runs; delete it to start again")
	days := flags.Int("days", 1, "`number` of days to play")
	if goOn, err := demo.ParseFlags(flags, args, usage, stdout); !goOn {
		return err
	}
	switch {
	case *path == "":
		return errors.New("-world is empty, want the name of a file")
	case *days < 1 || *days > maxDays:
		return fmt.Errorf("-days is %d, want 1 to %d", *days, maxDays)
	}

	market, err := open(*path, stdout)
	if err != nil {
		return err
	}
	stopLog := trace.Log(market.Chain, stdout)
	for day := 0; day < *days && err == nil; day++ {
		fmt.Fprintf(stdout, "\nDay %s\n", pretty.Count(today(market.Chain)+1))
		err = playDay(market)
	}
	if err := errors.Join(err, stopLog()); err != nil {
		return err
	}
	table, err := standings(market)
	if err != nil {
		return err
	}
	if err := save(*path, market.Chain); err != nil {
		return fmt.Errorf("saving %s: %w", *path, err)
	}
	_, err = fmt.Fprintf(stdout, "\n%s\nSaved the world in %s. Run again for the next day.\n", table, pretty.Escape(*path))
	return err
}

// open resumes the world in a file, or founds one if there is no such file.
func open(path string, stdout io.Writer) (bazaar.Client, error) {
	market, err := load(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		fmt.Fprintln(stdout, "A new market opens, with a token, a shop and an arena.")
		return found()
	case err != nil:
		return market, fmt.Errorf("loading %s, which is left as it is: %w", path, err)
	}
	fmt.Fprintf(stdout, "The market resumes after %s, with %s still to be fought.\n",
		pretty.Plural(today(market.Chain), "day"), pretty.Plural(uint64(len(market.Chain.Pending())), "duel"))
	return market, nil
}
