package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/morra"
)

var seeds = flag.Uint64("seeds", 40, "how many random histories the differential test plays (a quarter of them with -short)")

const callsPerSeed = 250

func TestContractAndGameAgreeOnRandomCalls(t *testing.T) {
	histories := *seeds
	if testing.Short() {
		histories /= 4
	}
	var refusals []error
	seen := map[string]int{}
	for seed := range histories {
		evm, engine := newOnEVM(t, chain.Ether(1000)), newOnEngine(t, chain.Ether(1000))
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), secrets: map[chain.Hash]string{}}
		for n := range callsPerSeed {
			before, err := engine.Game()
			check(t, err)
			c := g.next(before.Seats, engine.accounts)
			want, evmErr := evm.play(t, c)
			got, engineErr := engine.play(t, c)
			if got != want {
				t.Fatalf("seed %d, call %d: %s sends %#v with %v\nEVM: %v\nengine: %v\n(-EVM +engine)\n%s",
					seed, n, accountNames[c.From], c.Msg, c.Value, evmErr, engineErr, cmp.Diff(want, got))
			}
			if engineErr != nil {
				refusals = append(refusals, engineErr)
			} else if m, ok := c.Msg.(morra.RevealMove); ok {
				noteReveal(seen, m.Secret, before.Seats, got)
			}
		}
	}

	// Agreement means little unless the calls reached every rule.
	t.Logf("%d calls, %d refused; %v", histories*callsPerSeed, len(refusals), seen)
	for _, want := range []error{
		morra.ErrBetTooLow, morra.ErrTableFull, morra.ErrAlreadyJoined, morra.ErrNotPlayer, morra.ErrNoOpponent,
		morra.ErrAlreadyCommitted, morra.ErrZeroHash, morra.ErrNotCommitted, morra.ErrAlreadyRevealed,
		morra.ErrWrongSecret, morra.ErrBadMove, chain.ErrNotPayable, chain.ErrInsufficientFunds,
	} {
		if !slices.ContainsFunc(refusals, func(err error) bool { return errors.Is(err, want) }) {
			t.Errorf("no call was refused with %q", want)
		}
	}
	for _, want := range []string{"player 1 wins", "player 2 wins", "a copy wins", "a secret that is not UTF-8"} {
		if seen[want] == 0 {
			t.Errorf("never seen: %s", want)
		}
	}
}

// noteReveal counts what was notable in a reveal that was accepted.
func noteReveal(seen map[string]int, secret string, before [2]morra.Seat, after outcome) {
	if !utf8.ValidString(secret) {
		seen["a secret that is not UTF-8"]++
	}
	if !after.Escrow.IsZero() {
		return
	}
	first := before[slices.IndexFunc(before[:], func(s morra.Seat) bool { return s.Revealed })]
	switch {
	case before[0].Hash == before[1].Hash:
		seen["a copy wins"]++
	case int(first.Move) == after.Reply:
		seen["player 2 wins"]++
	default:
		seen["player 1 wins"]++
	}
}

// generator makes calls that mostly move the game on, and often do not.
type generator struct {
	*rand.Rand
	secrets map[chain.Hash]string
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) next(seats [2]morra.Seat, accounts []chain.Address) call {
	const betting, committing, revealing = 0, 1, 2
	phase := revealing
	switch {
	case g.IntN(5) == 0:
		phase = g.IntN(3)
	case !seats[1].Taken():
		phase = betting
	case !seats[0].Committed() || !seats[1].Committed():
		phase = committing
	}
	seat := g.IntN(2)
	me, other := seats[seat], seats[1-seat]
	c := call{From: slices.Index(accounts, me.Player)}
	if c.From < 0 || phase == betting || g.IntN(8) == 0 {
		c.From = g.IntN(len(accounts))
	}
	if phase == betting || g.IntN(25) == 0 {
		c.Value = g.bet(seats[0].Bet)
	}
	switch phase {
	case betting:
		c.Msg = morra.Initialize{}
	case committing:
		c.Msg = morra.CommitMove{Hash: g.hash(other.Hash)}
	case revealing:
		mine := g.secrets[me.Hash]
		c.Msg = morra.RevealMove{Secret: pick(g, mine, mine, mine, mine, g.secrets[other.Hash], mine+"\x00", g.secret())}
	}
	return c
}

// bet lies on or next to a limit, more often than not.
func (g generator) bet(first chain.Amount) chain.Amount {
	least, wei := chain.Gwei(1_000_000), chain.Wei(1)
	if first.IsZero() {
		first = least
	}
	return pick(g, chain.Amount{}, least, least.Add(wei), first.Sub(wei), first, first, first.Add(wei),
		chain.Wei(g.Uint64()), chain.Ether(20), chain.Ether(5000))
}

func (g generator) hash(others chain.Hash) chain.Hash {
	secret := g.secret()
	if g.IntN(60) == 0 {
		// No move comes first, which locks the table for the rest of the history.
		secret = pick(g, "", "6-abc", "/-abc", "-3", " 3", "\x003", "٣-abc")
	}
	hash := morra.Commitment(secret)
	g.secrets[hash] = secret
	return pick(g, hash, hash, hash, hash, hash, hash, others, chain.Hash{})
}

func (g generator) secret() string {
	return fmt.Sprint(g.IntN(6)) + pick(g, "", "-abc", "5-abc", "-密码", "\x00", "-abc\x80\x00\x00(", "-\xff\xfe",
		fmt.Sprintf("-%x", g.Uint64()), strings.Repeat("x", 29+g.IntN(5)), strings.Repeat("y", g.IntN(3000)))
}
