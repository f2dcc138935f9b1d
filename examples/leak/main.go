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
	"strings"
	"text/tabwriter"

	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/examples/internal/demo"
	"github.com/gamechain-go/gamechain/games/poker"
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
	for i, cipher := range []commutative.Cipher{commutative.RC4(), commutative.Ristretto()} {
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
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	chance := func(tries int) float64 { return float64(tries) / poker.DeckSize }
	fmt.Fprintf(w, "Under %s, with %d seats and one card each\n", r.cipher, seats)
	fmt.Fprintf(w, "  A spectator names every card before any key is uploaded.\n")
	fmt.Fprintf(w, "    first game\tnamed %v, dealt %v\n", r.firstNamed, r.firstDealt)
	fmt.Fprintf(w, "    cards named\t%d of %d (chance: %.1f)\n", r.named, r.games*seats, chance(r.games*seats))
	fmt.Fprintf(w, "  The last shuffler stacks the deck to get the ace of spades.\n")
	fmt.Fprintf(w, "    aces dealt\t%d of %d (chance: %.1f)\n", r.aces, r.games, chance(r.games))
	fmt.Fprintf(w, "    audits passed\t%d of %d (any order of the deck passes)\n", r.passed, r.games)
	_ = w.Flush() // a strings.Builder does not fail
	return text.String()
}
