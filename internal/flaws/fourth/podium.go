package fourth

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Voucher is what a tournament's server hands to a winner, in private.
type Voucher struct {
	Place uint8
	Prize chain.Amount
	Code  string
}

// Present claims a voucher's prize, with its path to the Merkle root. WindUp
// returns what is unclaimed after 30 days.
type (
	Present struct {
		Voucher Voucher
		Proof   []chain.Hash
	}
	WindUp struct{}
)

// Podium pays prizes against a Merkle root whose leaves do not name the winners,
// so anyone can present a voucher that is waiting. The cure is to hash the
// winner's address into the leaf.
func Podium(fixed bool) kit.Case {
	c := chain.New()
	organiser, winners := c.NewAccount("organiser", chain.Ether(5)), accounts(c, 1, "gita", "hugo", "ivy", "jamal")
	vouchers := []Voucher{
		{1, kit.Ether("2"), "QX7M-41KD-ZZ83"}, {2, kit.Ether("1"), "B9TE-60PW-HA25"},
		{3, kit.Ether("0.5"), "N3VC-88RJ-LU07"}, {4, kit.Ether("0.25"), "F5YS-12GO-DM94"},
	}
	leaf := func(v Voucher, winner chain.Address) []byte {
		text := fmt.Appendf(nil, "leaf %d %s %q", v.Place, v.Prize.String(), v.Code)
		if fixed {
			text = append(text, winner[:]...)
		}
		return text
	}
	node := func(a, b chain.Hash) []byte {
		if bytes.Compare(a[:], b[:]) > 0 {
			a, b = b, a
		}
		return slices.Concat([]byte("node"), a[:], b[:])
	}
	var leaves [4]chain.Hash
	for i, v := range vouchers {
		leaves[i] = sha256.Sum256(leaf(v, winners[i]))
	}
	halves := [2]chain.Hash{sha256.Sum256(node(leaves[0], leaves[1])), sha256.Sum256(node(leaves[2], leaves[3]))}
	root, ends := chain.Hash(sha256.Sum256(node(halves[0], halves[1]))), c.Now().AddDate(0, 0, 30)
	paid := chain.NewMap[uint8, bool]("paid")
	podium := kit.DeployWith(c, organiser, kit.Ether("3.75"), "podium",
		chain.OnMessage(func(ctx *chain.Context, m Present) error {
			if done, _ := paid.Get(ctx, m.Voucher.Place); done || len(m.Proof) != 2 {
				return errors.New("that prize is paid, or the proof has the wrong length")
			}
			sum := ctx.SHA256(leaf(m.Voucher, ctx.Sender()))
			for _, sibling := range m.Proof {
				sum = ctx.SHA256(node(sum, sibling))
			}
			if sum != root {
				return errors.New("the proof does not lead to the root")
			}
			paid.Set(ctx, m.Voucher.Place, true)
			return ctx.Transfer(ctx.Sender(), m.Voucher.Prize)
		}),
		chain.OnMessage(func(ctx *chain.Context, _ WindUp) error {
			if ctx.Now().Before(ends) {
				return errors.New("the winners still have time")
			}
			return ctx.Transfer(organiser, ctx.Balance())
		}))
	var steps []kit.Step
	for _, i := range []int{1, 0, 3, 2} {
		steps = append(steps, kit.Wait(20), kit.Say(winners[i], podium, Present{vouchers[i], []chain.Hash{leaves[i^1], halves[1-i/2]}}))
	}
	return kit.Case{Name: "Podium", Start: c, Kinds: kit.Shows(fixed, "FrontRun"), Honest: kit.Script(steps...)}
}
