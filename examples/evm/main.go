// Command evm compares the engine with go-ethereum: what the same programs
// cost in gas, and how long a round of Morra takes.
//
//	go run . [-time 3s]
//
// It is a module of its own, which keeps go-ethereum out of the library's
// dependencies. Its tests give both sides the same random games of Morra and the
// same random trees of calls, and compare the default gas prices with Ethereum's.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/gamechain-go/gamechain/internal/pretty"
)

func main() {
	duration := flag.Duration("time", 3*time.Second, "how long to time Morra rounds for")
	flag.Parse()
	if flag.NArg() > 0 || *duration <= 0 {
		fmt.Fprintln(os.Stderr, "evm: takes no arguments, and a -time above zero")
		flag.Usage()
		os.Exit(2)
	}
	if err := run(context.Background(), os.Stdout, *duration); err != nil {
		fmt.Fprintln(os.Stderr, "evm:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, w io.Writer, duration time.Duration) error {
	for _, section := range sections {
		rows, err := section.measure(ctx)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(w, "%s\n\n%s\n", section.title, pretty.Table(rows, section.textColumns)); err != nil {
			return err
		}
	}
	speeds, err := speedTable(ctx, duration)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "Time for a Morra round of six transactions\n\n%s", pretty.Table(speeds, 1))
	return err
}
