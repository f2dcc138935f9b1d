package second

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/flaws/kit"
)

// Wrap buys a gift card, Scratch spends one, and Reclaim takes back one that has lapsed.
type (
	Wrap    struct{ Lock chain.Hash }
	Scratch struct{ Code uint64 }
	Reclaim struct{ Lock chain.Hash }
)

// GiftCard pays whoever sends a card's code, which anyone can read while it
// waits. The cure is to lock the card with the code and its owner's address.
func GiftCard(fixed bool) kit.Case {
	type card struct {
		Giver  chain.Address
		Sum    chain.Amount
		Lapses time.Time
	}
	c := chain.New()
	lou, mia := c.NewAccount("lou", chain.Ether(1)), c.NewAccount("mia", kit.Ether("0.1"))
	cards := chain.NewMap[chain.Hash, card]("cards")
	lock := func(owner chain.Address, code uint64) chain.Hash {
		data := binary.BigEndian.AppendUint64(nil, code)
		if fixed {
			data = append(data, owner[:]...)
		}
		return sha256.Sum256(data)
	}
	kiosk := kit.Deploy(c, lou, "kiosk",
		chain.OnMessage(func(ctx *chain.Context, m Wrap) error {
			if _, used := cards.Get(ctx, m.Lock); used || ctx.Value().IsZero() {
				return errors.New("a card needs money and a new code")
			}
			cards.Set(ctx, m.Lock, card{ctx.Sender(), ctx.Value(), ctx.Now().Add(30 * 24 * time.Hour)})
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Scratch) error {
			key := lock(ctx.Sender(), m.Code)
			k, ok := cards.Get(ctx, key)
			if !ok {
				return errors.New("no card has that code")
			}
			cards.Delete(ctx, key)
			return ctx.Transfer(ctx.Sender(), k.Sum)
		}),
		chain.OnMessage(func(ctx *chain.Context, m Reclaim) error {
			k, _ := cards.Get(ctx, m.Lock)
			if k.Giver != ctx.Sender() || ctx.Now().Before(k.Lapses) {
				return errors.New("a giver reclaims a card after 30 days")
			}
			cards.Delete(ctx, m.Lock)
			return ctx.Transfer(k.Giver, k.Sum)
		}))
	const code = 4929_1073_5566_2018
	return kit.Case{Name: "GiftCard", Start: c, Kinds: kit.Shows(fixed, "FrontRun"), Honest: kit.Script(
		kit.Pay(lou, kiosk, Wrap{lock(mia, code)}, kit.Ether("0.45")),
		kit.Wait(700),
		kit.Say(mia, kiosk, Scratch{code}),
	)}
}
