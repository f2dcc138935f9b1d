package poker_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/chaintest"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

func TestRecordedGamesOfTheOriginal(t *testing.T) {
	file, err := os.ReadFile("testdata/poker-rc4.jsonl")
	is(t, nil, err)

	games := 0
	for lines := json.NewDecoder(bytes.NewReader(file)); lines.More(); games++ {
		var recorded struct {
			Keys         []commutative.Key
			Decks        [][]block
			AfterDecrypt [][]block `json:"after_decrypt"`
			Cards        []int
			Winner       int
		}
		is(t, nil, lines.Decode(&recorded))

		tb := threeSeats(t, poker.Joining)
		for seat, from := range tb.seats {
			tb.players[seat] = tb.newPlayer(id, seat, recorded.Keys[seat])
			is(t, nil, tb.Join(from, id, poker.KeyHash(recorded.Keys[seat]), poker.Stake(3, ante)))
		}
		for seat, from := range tb.seats {
			is(t, nil, tb.Shuffle(from, id, recorded.Decks[seat]))
		}
		for _, from := range tb.seats {
			is(t, nil, tb.Deal(from, id))
		}
		for seat, from := range tb.seats {
			hands := slices.Collect(slices.Chunk(recorded.AfterDecrypt[seat], 1))
			equal(t, "a Player's decryption", hands, tb.next(seat).Msg.(poker.Decrypt).Hands)
			is(t, nil, tb.Decrypt(from, id, hands))
		}
		var cards [][]poker.Card
		for seat, from := range tb.seats {
			cards = append(cards, []poker.Card{poker.Card(recorded.Cards[seat])})
			is(t, nil, tb.UploadKey(from, id, recorded.Keys[seat]))
		}
		is(t, nil, tb.Settle(tb.stranger, id))

		equal(t, "cards", cards, tb.game().Cards)
		gains := []int64{-1000, -1000, -1000}
		gains[recorded.Winner] = 2000
		tb.ends(outcome{Ending: poker.Showdown, Winners: []int{recorded.Winner}, Gains: gains})
	}
	equal(t, "games", 15, games)
}

func TestTheProgramIsNamedForItsCipherAndRules(t *testing.T) {
	equal(t, "name", "poker/rc4/high-card", poker.Program(rc4, poker.HighCard()).Metadata().Name)
	equal(t, "name", "poker/ristretto/five-card", poker.Program(ristretto, poker.FiveCard()).Metadata().Name)
}

func TestKeyHashIsSHA256(t *testing.T) {
	equal(t, "hash of the zero key", "0x66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925", poker.KeyHash(commutative.Key{}).String())
}

func TestGameAndEventsFollowEachStep(t *testing.T) {
	tb := deploy(t, rc4, allTie(2), 3)
	want := poker.Game{GameID: id, Cipher: "rc4", Rules: "tie", HandSize: 2, Seats: 3, Ante: ante, Timeout: timeout}
	accepts := func(tx chain.Tx, event any) {
		t.Helper()
		tb.Chain.Advance(1)
		want.LastMove++
		tb.send(tx).Emits(event)
		equal(t, "game", want, tb.game())
	}
	round := func(order []int, change func(seat int, msg any)) {
		t.Helper()
		phase := want.Phase
		for i, seat := range order {
			tx := tb.next(seat)
			change(seat, tx.Msg)
			if i == len(order)-1 {
				want.Phase, want.Turn = phase+1, 0
			} else if phase != poker.Joining && phase != poker.Revealing {
				want.Turn++
			}
			accepts(tx, poker.Moved{GameID: id, Phase: phase, Seat: seat, Player: tb.seats[seat]})
		}
	}
	inOrder := []int{0, 1, 2}

	for card := 1; card <= 52; card++ {
		want.Deck = append(want.Deck, block{31: byte(card)})
	}
	accepts(tb.tx(tb.seats[2], poker.Create{GameID: id, Ante: ante}), poker.Created{GameID: id, Seats: 3, Ante: ante, Timeout: timeout})
	round(inOrder, func(seat int, _ any) {
		want.Players = append(want.Players, tb.seats[seat])
		want.KeyHashes = append(want.KeyHashes, poker.KeyHash(keyOf(seat)))
		want.Keys = append(want.Keys, nil)
	})
	round(inOrder, func(seat int, msg any) {
		want.Deck = msg.(poker.Shuffle).Deck
		if seat == 2 {
			want.Hands = make([][]block, 3)
		}
	})
	round(inOrder, func(seat int, _ any) { want.Hands[seat] = want.Deck[2*seat : 2*seat+2] })
	round(inOrder, func(_ int, msg any) { want.Hands = msg.(poker.Decrypt).Hands })
	round([]int{2, 0, 1}, func(seat int, _ any) {
		want.Keys[seat] = new(keyOf(seat))
	})

	for seat, hand := range want.Hands {
		plain, err := rc4.Decrypt(keyOf(seat), hand)
		is(t, nil, err)
		want.Cards = append(want.Cards, []poker.Card{poker.Card(plain[0][31]), poker.Card(plain[1][31])})
	}
	want.Phase, want.Deck, want.Hands = poker.Finished, nil, nil
	want.Ending, want.Winners, want.Payouts = poker.Showdown, inOrder, slices.Repeat([]chain.Amount{chain.Wei(4000)}, 3)
	accepts(tb.tx(tb.stranger, poker.Settle{GameID: id}), poker.Ended{GameID: id, Ending: poker.Showdown, Winners: inOrder, Payouts: want.Payouts})
}

func TestAClaimPaysAtOnceAndSaysWhoIsAtFault(t *testing.T) {
	tb := threeSeats(t, poker.Dealing).step(0)
	tb.Chain.Advance(timeout)
	want := poker.Ended{GameID: id, Ending: poker.Stalled, AtFault: []int{1}, Payouts: []chain.Amount{chain.Wei(6000), {}, chain.Wei(6000)}}
	tb.send(tb.tx(tb.seats[1], poker.ClaimTimeout{GameID: id})).Emits(want).Moves(
		chaintest.Loss(tb.Address, chain.Wei(12_000)),
		chaintest.Gain(tb.seats[0], chain.Wei(6000)),
		chaintest.Gain(tb.seats[2], chain.Wei(6000)),
	)
}

func TestTheBestHandWinsAnHonestGame(t *testing.T) {
	eachTable(t, func(tb *table) {
		before := tb.playTo(poker.Revealing).game()
		var hands [][]poker.Card
		for _, p := range tb.players {
			hand, err := p.Hand(before)
			is(tb.t, nil, err)
			hands = append(hands, hand)
		}
		dealt := slices.Sorted(slices.Values(slices.Concat(hands...)))
		equal(tb.t, "distinct cards", before.Seats*before.HandSize, len(slices.Compact(dealt)))

		compare := map[int]poker.Rules{1: poker.HighCard(), 5: poker.FiveCard()}[before.HandSize].Compare
		best := slices.MaxFunc(hands, compare)
		winner := slices.IndexFunc(hands, func(h []poker.Card) bool { return compare(h, best) == 0 })
		want := outcome{Ending: poker.Showdown, Winners: []int{winner}, Gains: slices.Repeat([]int64{-1000}, before.Seats)}
		want.Gains[winner] += 1000 * int64(before.Seats)

		tb.playTo(poker.Settling)
		tb.aside(func() { tb.claim().ends(want) }) // a claim while settling settles
		tb.playTo(poker.Finished).ends(want)
		equal(tb.t, "cards", hands, tb.game().Cards)
	})
}

// stacked has the last seat put the given cards on top, which RC4 allows.
func (tb *table) stacked(top []poker.Card) *table {
	tb.t.Helper()
	last := len(tb.seats) - 1
	tb.playTo(poker.Shuffling)
	for seat := range last {
		tb.step(seat)
	}
	return tb.cheat(last, func(_ *table, _ int, m any) {
		deck := m.(poker.Shuffle).Deck
		for place, card := range top {
			want := []block{rc4.Encode(int(card))}
			for seat := range tb.seats {
				var err error
				want, err = rc4.Encrypt(keyOf(seat), want)
				is(tb.t, nil, err)
			}
			from := slices.Index(deck, want[0])
			deck[place], deck[from] = deck[from], deck[place]
		}
	})
}

func TestEqualHandsSplitTheAntesAndTheLowestWinnerGetsTheOddWei(t *testing.T) {
	tb := deploy(t, rc4, poker.FiveCard(), 5)
	is(t, nil, tb.Create(tb.stranger, poker.Create{GameID: id, Seats: 5, Ante: chain.Wei(1)}))
	tb.stacked(cards(t, "2d 2c 3h 4s 7d  9d Tc Jh Qs Kd  Ad Ac Ah 5s 6d  9c Th Js Qd Kc  9h Ts Jd Qc Kh"))
	tb.playTo(poker.Finished).ends(outcome{Ending: poker.Showdown, Winners: []int{1, 3, 4}, Gains: []int64{-1, 2, -1, 0, 0}})
}

func TestTheLowestSeatPaidGetsTheOddWeiOfLostStakes(t *testing.T) {
	tb := deploy(t, rc4, poker.HighCard(), 5)
	is(t, nil, tb.Create(tb.stranger, poker.Create{GameID: id, Seats: 5, Ante: chain.Wei(1)}))
	tb.playTo(poker.Revealing).revealExcept(0, 2).claim()
	tb.ends(outcome{Ending: poker.Stalled, AtFault: []int{0, 2}, Gains: []int64{-16, 12, -16, 10, 10}})
}

func TestStakeIsTheAntePlusADeposit(t *testing.T) {
	for seats, antes := range map[int]uint64{0: 4, 2: 1, 3: 4, 4: 9, 10: 81, 1: 1, -5: 1} {
		equal(t, "stake", ante.Mul(antes), poker.Stake(seats, ante))
	}
}

func TestTheLowestAndHighestAntesPlayOut(t *testing.T) {
	for _, ante := range []chain.Amount{{}, mostWei.Sub(funds.Mul(4)).Div(12)} {
		tb := deploy(t, rc4, allTie(1), 3)
		stake := poker.Stake(3, ante)
		for _, account := range tb.seats {
			tb.Chain.Mint(account, stake)
		}
		is(t, nil, tb.Create(tb.stranger, poker.Create{GameID: id, Ante: ante}))
		tb.playTo(poker.Revealing).step(0)
		tb.aside(func() { equal(t, "payouts", []chain.Amount{stake.Mul(3), {}, {}}, tb.claim().game().Payouts) })
		equal(t, "payouts", []chain.Amount{stake, stake, stake}, tb.playTo(poker.Finished).game().Payouts)
	}
}

func TestAUsersRulesMayDealTheWholeDeckAndSortTheirHands(t *testing.T) {
	lowest := poker.Rules{HandSize: 26, Compare: func(a, b []poker.Card) int {
		slices.Sort(a)
		slices.Sort(b)
		return 1000 * (int(b[0]) - int(a[0]))
	}}
	deck := deckOfCards()
	slices.Reverse(deck)
	tb := newTable(t, rc4, lowest, 2).stacked(deck).playTo(poker.Finished)
	tb.ends(outcome{Ending: poker.Showdown, Winners: []int{1}, Gains: []int64{-1000, 1000}})
	equal(t, "cards, in the order dealt", [][]poker.Card{deck[:26], deck[26:]}, tb.game().Cards)
}

func TestRulesThatAreNoOrderStillPaySomeone(t *testing.T) {
	allLose := poker.Rules{HandSize: 1, Compare: func(_, _ []poker.Card) int { return -1 }}
	tb := newTable(t, rc4, allLose, 3).playTo(poker.Finished)
	tb.ends(outcome{Ending: poker.Showdown, Winners: []int{0}, Gains: []int64{2000, -1000, -1000}})
}

func TestEachAcceptedMessageRestartsTheTimeout(t *testing.T) {
	tb := deploy(t, rc4, poker.HighCard(), 2)
	is(t, nil, tb.Create(tb.stranger, poker.Create{GameID: id, Seats: 2, Ante: ante, Timeout: 20}))
	claim := tb.tx(tb.stranger, poker.ClaimTimeout{GameID: id})
	for move := range 10 {
		tb.step(move % 2)
		tb.Chain.Advance(19)
		tb.refuses(poker.ErrTooEarly, claim)
		tb.aside(func() {
			tb.Chain.Advance(1)
			tb.send(claim)
		})
	}
}

func TestLateMoveCountsUntilClaimed(t *testing.T) {
	tb := threeSeats(t, poker.Shuffling)
	for move := range 13 {
		tb.Chain.Advance(2 * timeout)
		tb.step(move % 3)
	}
	equal(t, "ending", poker.Showdown, tb.game().Ending)
}

func TestATimedOutTableTakesNoMorePlayersIfSomeoneWaits(t *testing.T) {
	tb := threeSeats(t, poker.Joining)
	tb.Chain.Advance(10 * timeout)
	tb.step(0) // nobody was waiting
	tb.Chain.Advance(timeout)
	tb.refuses(poker.ErrTimedOut, tb.next(1))
}

func TestDeadlinesDoNotOverflow(t *testing.T) {
	c := chain.New(chain.WithBlockTime(time.Nanosecond))
	alice := c.NewAccount("alice", funds)
	client, err := poker.Deploy(c, alice, rc4, poker.HighCard())
	is(t, nil, err)
	c.Advance(math.MaxUint64 - 10)
	is(t, nil, client.Create(alice, poker.Create{GameID: id}))
	is(t, nil, client.Join(alice, id, chain.Hash{}, chain.Amount{}))
	c.Advance(5)
	is(t, poker.ErrTooEarly, client.ClaimTimeout(alice, id))
}

func TestBlocksLeftCountsDownToZero(t *testing.T) {
	g := poker.Game{LastMove: 50, Timeout: 20}
	for height, want := range map[uint64]uint64{0: 20, 50: 20, 51: 19, 69: 1, 70: 0, math.MaxUint64: 0} {
		equal(t, "blocks left", want, g.BlocksLeft(height))
	}
}

func TestOneGameNeverTouchesAnother(t *testing.T) {
	tb := threeSeats(t, poker.Decrypting).step(0)
	before := tb.game()
	tb.Chain.Advance(timeout - 1)

	var players []*poker.Player
	for seat := range tb.seats {
		players = append(players, tb.newPlayer(id+id, seat, keyOf(10+seat)))
	}
	other, err := tb.Play(chain.Gwei(7), players...)
	is(t, nil, err)
	equal(t, "the other game's ending", poker.Showdown, other.Ending)
	equal(t, "game", before, tb.game())
	equal(t, "escrow", chain.Wei(12_000), tb.Chain.Balance(tb.Address))

	tb.Chain.Advance(1)
	is(t, nil, tb.ClaimTimeout(tb.stranger, id))
	equal(t, "escrow", chain.Amount{}, tb.Chain.Balance(tb.Address))
}

func TestChecksAndTheAuditPayForTheirWork(t *testing.T) {
	tb := newTable(t, rc4, poker.FiveCard(), 3)
	for _, tc := range []struct {
		phase poker.Phase
		want  chain.Gas
	}{
		{poker.Shuffling, 52 * 600},
		{poker.Decrypting, 15 * 600},
		{poker.Settling, 3*(52+10+5)*6000 + 15*200},
	} {
		tx := tb.playTo(tc.phase).next(0)
		receipt, err := tb.Chain.Fork(chain.WithGasSchedule(chain.GasSchedule{})).Send(tx)
		is(t, nil, err)
		equal(t, "gas with all else free", tc.want, receipt.GasUsed)
	}
}
