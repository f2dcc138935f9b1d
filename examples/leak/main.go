// Leak attacks mental poker in two ways, under RC4 and then under Ristretto, and
// counts how often each attack works.
//
// First a spectator, with nothing but the public game, names every player's card
// before any key is uploaded. Then the last shuffler deals themself the ace of
// spades, and passes the audit.
//
// Usage:
//
//	go run ./examples/leak [-n games] [-seed number]
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/games/poker"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

const (
	usage    = "usage: leak [-n games] [-seed number]"
	maxGames = 100_000
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "leak:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout io.Writer) error {
	flags := flag.NewFlagSet("leak", flag.ContinueOnError)
	games := flags.Int("n", 104, "number of `games` for each attack under each cipher")
	seed := flags.Uint64("seed", 0, "`number` that the keys and shuffles follow from")
	if goOn, err := demo.ParseFlags(flags, args, usage, stdout); !goOn {
		return err
	}
	if *games < 1 || *games > maxGames {
		return fmt.Errorf("-n is %d, want 1 to %d", *games, maxGames)
	}
	ciphers := catalog.PokerCiphers.All()
	slices.Reverse(ciphers) // the broken one first
	for i, cipher := range ciphers {
		result, err := attack(cipher, *games, *seed)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprint(stdout, strings.Repeat("\n", i), result); err != nil {
			return err
		}
	}
	return nil
}

// String is the report for one cipher.
func (r result) String() string {
	againstChance := func(hits, tries int) string {
		return fmt.Sprintf("%d of %d (chance: %.1f)", hits, tries, float64(tries)/poker.DeckSize)
	}
	return fmt.Sprintf("Under %s, with %d seats and one card each\n", r.cipher, seats) +
		"  A spectator names every card before any key is uploaded.\n" +
		pretty.Table([][]string{
			{"    first game", fmt.Sprintf("named %v, dealt %v", r.firstNamed, r.firstDealt)},
			{"    cards named", againstChance(r.named, r.games*seats)},
		}, 2) +
		"  The last shuffler stacks the deck to get the ace of spades.\n" +
		pretty.Table([][]string{
			{"    aces dealt", againstChance(r.aces, r.games)},
			{"    audits passed", fmt.Sprintf("%d of %d (any order of the deck passes)", r.passed, r.games)},
		}, 2)
}
