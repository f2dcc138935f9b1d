package inspect_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/inspect"
	"github.com/gamechain-go/gamechain/chain/internal/show"
)

// Leave takes a member out of a rival club.
type Leave struct{}

// rival has the club's storage names, with other types.
var rival = func() chain.Program {
	members, youngest := chain.NewMap[chain.Address, bool]("members"), chain.NewMap[int, int]("youngest")
	return chain.NewProgram("club",
		chain.OnMessage(func(ctx *chain.Context, m Enrol) error {
			members.Set(ctx, m.Friend, true)
			members.Set(ctx, ctx.Sender(), false)
			youngest.Set(ctx, members.Len(ctx), 1)
			return nil
		}),
		chain.OnMessage(func(ctx *chain.Context, _ Leave) error {
			members.Delete(ctx, ctx.Sender())
			return nil
		}),
	)
}()

func TestListsAfterManyChangesAreThoseOfANewInspector(t *testing.T) {
	s, first := newClub(t, 40)
	// Going back leaves this address to a program of either kind, or to none.
	second, _ := s.chain.Fork().Deploy(s.alice, club, nil)
	for _, player := range []chain.Address{second, {1}} {
		s.must(chain.Tx{From: s.alice, To: first, Msg: Pair{0, player}})
	}
	random, saved := rand.New(rand.NewPCG(1, 2)), []chain.Snapshot{s.chain.Snapshot()}
	for range 400 {
		name := fmt.Sprint("guest", random.IntN(20))
		guest, to := chain.AddressOf(name), []chain.Address{first, second}[random.IntN(2)]
		switch n := random.IntN(20); {
		case n < 2:
			s.chain.Revert(saved[random.IntN(len(saved))])
		case n == 2:
			saved = append(saved, s.chain.Snapshot())
		case n == 3:
			s.chain.Advance(600)
		case n < 6 && s.chain.Name(second) == second.String():
			s.deploy([]chain.Program{club, rival}[n%2])
		case n < 9 && s.chain.Name(guest) != name:
			s.chain.NewAccount(name, chain.Ether(1))
		default:
			s.chain.Mint(guest, chain.Ether(1))
			msg := []any{Enrol{Friend: chain.AddressOf(fmt.Sprint("guest", n))}, Enrol{Friend: second}, Pair{n % 2, guest}, Leave{}}[n%4]
			_, _ = s.chain.Send(chain.Tx{From: guest, To: to, Msg: msg}) // no program takes them all
		}
		if random.IntN(3) > 0 {
			continue
		}
		fresh := inspect.New(s.chain.Fork())
		for _, list := range []string{"accounts", "timers", "holders", "storage&program=club", "storage&program=club%232"} {
			for _, ask := range []string{"", "&offset=40", "&search=guest1", "&search=club", "&search=1.9", "&account=GUEST7"} {
				if target := "/api/list?of=" + list + ask; random.IntN(4) == 0 {
					equal(t, serve(fresh, http.MethodGet, target, "").Body.String(), serve(s, http.MethodGet, target, "").Body.String())
				}
			}
		}
	}
}

func TestKeysWithNoAddressAreInTheChainsOrder(t *testing.T) {
	type Key struct {
		Flag   bool
		Text   string
		Signed int8
		Tag    [2]byte
		Price  chain.Amount
		Sizes  [2]uint64
	}
	keys := chain.NewMap[Key, bool]("keys")
	s := newSite(t)
	address := s.deploy(chain.NewProgram("keeper", chain.OnMessage(func(ctx *chain.Context, k Key) error {
		keys.Set(ctx, k, true)
		return nil
	})))
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		s.must(chain.Tx{From: s.alice, To: address, Msg: Key{
			random.IntN(2) == 0, []string{"", "\x00", "\x00\x00", "\x01", "a", "a\x00"}[random.IntN(6)], int8(random.IntN(3) - 1),
			[2]byte{0, byte(random.IntN(2))}, []chain.Amount{chain.Wei(255), chain.Ether(256)}[random.IntN(2)], [2]uint64{1, random.Uint64()},
		}})
	}
	slots, _ := s.chain.Storage(address)
	var want, got []string
	for i, slot := range slots {
		if want = append(want, "keys "+show.Value(s.chain, slot.Key)); i%50 == 0 {
			got = append(got, s.rows(fmt.Sprint("of=storage&program=keeper&offset=", i))...)
		}
	}
	equal(t, want, got)
}
