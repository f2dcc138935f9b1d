package poker_test

import (
	"slices"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/crypto/commutative"
	"github.com/gamechain-go/gamechain/games/poker"
)

func TestAStallAtAnyStepBlamesThatSeatAlone(t *testing.T) {
	eachTable(t, func(tb *table) {
		for seat := range tb.seats {
			if seat > 0 {
				tb.aside(func() { tb.claim().ends(outcome{Ending: poker.Abandoned, Gains: make([]int64, len(tb.seats))}) })
			}
			tb.step(seat)
		}
		for range []poker.Phase{poker.Shuffling, poker.Dealing, poker.Decrypting} {
			for seat := range tb.seats {
				tb.aside(func() { tb.claim().ends(tb.blamed(poker.Stalled, seat)) })
				tb.step(seat)
			}
		}
		for seat := range tb.seats {
			tb.aside(func() { tb.revealExcept(seat).claim().ends(tb.blamed(poker.Stalled, seat)) })
		}
	})
}

// A tamper changes the message that an honest seat would send, in a way that
// the program cannot see before it has the key.
type tamper func(tb *table, seat int, honest any)

var tampers = map[poker.Phase]map[string]tamper{
	poker.Shuffling: {
		"a plain ace on top": func(tb *table, _ int, m any) { m.(poker.Shuffle).Deck[0] = tb.cipher.Encode(52) },
		"rubbish at the bottom, which nobody is dealt": func(tb *table, _ int, m any) {
			m.(poker.Shuffle).Deck[poker.DeckSize-1] = tb.cipher.Encode(200)
		},
		"no encryption": func(tb *table, _ int, m any) { copy(m.(poker.Shuffle).Deck, tb.game().Deck) },
	},
	poker.Decrypting: {
		"a plain two for the next seat": func(tb *table, seat int, m any) {
			hand := m.(poker.Decrypt).Hands[(seat+1)%len(tb.seats)]
			hand[len(hand)-1] = tb.cipher.Encode(1)
		},
		"its own block everywhere": func(_ *table, seat int, m any) {
			hands := m.(poker.Decrypt).Hands
			for owner := range hands {
				if owner != seat {
					hands[owner] = slices.Repeat(hands[seat][:1], len(hands[seat]))
				}
			}
		},
		"no decryption": func(tb *table, _ int, m any) { copy(m.(poker.Decrypt).Hands, tb.game().Hands) },
	},
}

// cheat sends a tampered message for a seat.
func (tb *table) cheat(seat int, how tamper) *table {
	tb.t.Helper()
	tx := tb.next(seat)
	how(tb, seat, tx.Msg)
	tb.send(tx)
	return tb
}

// The honest seats play on with whatever they are handed, so this also shows
// that no accepted message can leave one of them unable to move.
func TestATamperedMessageBlamesThatSeatAlone(t *testing.T) {
	eachTable(t, func(tb *table) {
		for _, phase := range []poker.Phase{poker.Shuffling, poker.Decrypting} {
			tb.playTo(phase)
			for seat := range tb.seats {
				for name, how := range tampers[phase] {
					tb.t.Logf("seat %d, %v: %s", seat, phase, name)
					tb.aside(func() {
						tb.cheat(seat, how).playTo(poker.Revealing).revealExcept(seat)
						tb.aside(func() { tb.claim().ends(tb.blamed(poker.Stalled, seat)) })
						tb.playTo(poker.Finished).ends(tb.blamed(poker.Cheated, seat))
					})
				}
				tb.step(seat)
			}
		}
	})
}

func TestABlockThatTheNextSeatCouldNotUseIsRefused(t *testing.T) {
	for _, bad := range []block{{}, {1}, block(slices.Repeat([]byte{0xff}, 32))} {
		tb := newTable(t, ristretto, poker.FiveCard(), 3).playTo(poker.Shuffling)
		for seat := range tb.seats {
			for _, place := range []int{0, poker.DeckSize - 1} {
				tx := tb.next(seat)
				tx.Msg.(poker.Shuffle).Deck[place] = bad
				tb.refuses(poker.ErrInvalidBlock, tx)
			}
			tb.step(seat)
		}
		tb.playTo(poker.Decrypting)
		for seat := range tb.seats {
			for owner := range tb.seats {
				tx := tb.next(seat)
				tx.Msg.(poker.Decrypt).Hands[owner][4] = bad
				tb.refuses(poker.ErrInvalidBlock, tx)
			}
			tb.step(seat)
		}
	}
}

func spoilDeck(tb *table, seat int, m any) { m.(poker.Shuffle).Deck[0] = tb.cipher.Encode(100 + seat) }

func TestWhoIsAtFault(t *testing.T) {
	for _, tc := range []struct {
		rule string
		play func(*table) *table // from the first shuffle, at three seats with stakes of 4000 wei
		want outcome
	}{
		{"every cheat", func(tb *table) *table {
			return tb.cheat(0, spoilDeck).step(1).cheat(2, spoilDeck).playTo(poker.Finished)
		}, outcome{Ending: poker.Cheated, AtFault: []int{0, 2}, Gains: []int64{-4000, 8000, -4000}}},
		{"all cheats, who get their stakes back", func(tb *table) *table {
			return tb.cheat(0, spoilDeck).cheat(1, spoilDeck).cheat(2, spoilDeck).playTo(poker.Finished)
		}, outcome{Ending: poker.Cheated, AtFault: []int{0, 1, 2}, Gains: []int64{0, 0, 0}}},
		{"every missing key", func(tb *table) *table {
			return tb.playTo(poker.Revealing).step(1).claim()
		}, outcome{Ending: poker.Stalled, AtFault: []int{0, 2}, Gains: []int64{-4000, 8000, -4000}}},
		{"all seats if no key comes", func(tb *table) *table {
			return tb.playTo(poker.Revealing).claim()
		}, outcome{Ending: poker.Stalled, AtFault: []int{0, 1, 2}, Gains: []int64{0, 0, 0}}},
		{"a missing key, and a key that shows cheating", func(tb *table) *table {
			return tb.step(0).cheat(1, spoilDeck).playTo(poker.Revealing).revealExcept(0).claim()
		}, outcome{Ending: poker.Stalled, AtFault: []int{0, 1}, Gains: []int64{-4000, -4000, 8000}}},
		{"only the seat to act, before keys are due", func(tb *table) *table {
			return tb.cheat(0, spoilDeck).claim()
		}, outcome{Ending: poker.Stalled, AtFault: []int{1}, Gains: []int64{2000, -4000, 2000}}},
		{"a cheat found by a claim while settling", func(tb *table) *table {
			return tb.cheat(0, spoilDeck).playTo(poker.Settling).claim()
		}, outcome{Ending: poker.Cheated, AtFault: []int{0}, Gains: []int64{-4000, 2000, 2000}}},
		{"a seat that swaps the others' hands", func(tb *table) *table {
			return tb.playTo(poker.Decrypting).cheat(0, func(_ *table, _ int, m any) {
				slices.Reverse(m.(poker.Decrypt).Hands[1:])
			}).playTo(poker.Finished)
		}, outcome{Ending: poker.Cheated, AtFault: []int{0}, Gains: []int64{-4000, 2000, 2000}}},
		{"a seat that plays with another key than it promised", func(tb *table) *table {
			deck, err := rc4.Encrypt(keyOf(9), tb.game().Deck)
			is(tb.t, nil, err)
			is(tb.t, nil, tb.Shuffle(tb.seats[0], id, deck))
			return tb.playTo(poker.Finished)
		}, outcome{Ending: poker.Cheated, AtFault: []int{0}, Gains: []int64{-4000, 2000, 2000}}},
		{"two seats whose changes cancel out", func(tb *table) *table {
			flip := func(_ *table, _ int, m any) { m.(poker.Decrypt).Hands[2][0][0] ^= 1 }
			return tb.playTo(poker.Decrypting).cheat(0, flip).cheat(1, flip).playTo(poker.Finished)
		}, outcome{Ending: poker.Cheated, AtFault: []int{0, 1}, Gains: []int64{-4000, -4000, 8000}}},
	} {
		t.Run(tc.rule, func(t *testing.T) { tc.play(threeSeats(t, poker.Shuffling)).ends(tc.want) })
	}
}

func TestAKeyThatTheCipherRefusesIsAtFault(t *testing.T) {
	refuse := func(key commutative.Key, blocks []block) ([]block, error) {
		if key == keyOf(1) {
			return nil, commutative.ErrInvalidBlock
		}
		return rc4.Encrypt(key, blocks)
	}
	for _, cipher := range []madeCipher{{Cipher: rc4, encrypt: refuse}, {Cipher: rc4, decrypt: refuse}} {
		tb := newTable(t, cipher, poker.HighCard(), 3)
		tb.cipher = rc4 // seat 1 works its messages out regardless
		tb.players[1] = tb.newPlayer(id, 1, keyOf(1))
		tb.playTo(poker.Finished).ends(tb.blamed(poker.Cheated, 1))
	}
}

func TestAFaultyCipherLocksNoMoney(t *testing.T) {
	for name, decode := range map[string]func(block) (int, bool){
		"no card":     func(block) (int, bool) { return 7, false },
		"card 0":      func(block) (int, bool) { return 0, true },
		"a 53rd card": func(block) (int, bool) { return 53, true },
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t, madeCipher{Cipher: rc4, decode: decode}, poker.HighCard(), 3)
			tb.playTo(poker.Finished).ends(outcome{Ending: poker.Misdeal, Gains: []int64{0, 0, 0}})
		})
	}
}

func TestACipherMayWorkInPlace(t *testing.T) {
	inPlace := func(key commutative.Key, blocks []block) ([]block, error) {
		out, err := rc4.Encrypt(key, blocks)
		copy(blocks, out)
		return blocks, err
	}
	tb := newTable(t, madeCipher{Cipher: rc4, encrypt: inPlace, decrypt: inPlace}, poker.HighCard(), 3).playTo(poker.Shuffling)
	game := tb.game()
	_, _, err := tb.players[0].Next(game)
	is(t, nil, err)
	equal(t, "the game that Next was given", tb.game(), game)
	equal(t, "result", threeSeats(t, poker.Finished).game(), tb.playTo(poker.Finished).game())
}

func TestTheLargestTableFitsTheDefaultGasLimit(t *testing.T) {
	tb := newTable(t, ristretto, poker.FiveCard(), 10).playTo(poker.Revealing).revealExcept(9)
	cost := func(msg any) (gas chain.Gas) {
		tb.aside(func() {
			tb.Chain.Advance(timeout)
			var err error
			gas, err = tb.Chain.EstimateGas(tb.tx(tb.stranger, msg))
			is(t, nil, err)
			tb.send(tb.tx(tb.stranger, msg))
		})
		t.Logf("%T while %v needs %d gas", msg, tb.game().Phase, gas)
		return gas
	}
	revealing := cost(poker.ClaimTimeout{GameID: id})
	tb.step(9)
	// Half the limit leaves room for a dearer gas schedule.
	if most := max(revealing, cost(poker.Settle{GameID: id}), cost(poker.ClaimTimeout{GameID: id})); most > 15_000_000 {
		t.Errorf("the audit needs %d gas", most)
	}
}
