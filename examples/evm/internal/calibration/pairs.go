// Package calibration compares the engine's gas with Ethereum's, on pairs of
// small Go and Solidity programs that do the same thing.
package calibration

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
)

// pair is a transaction to measure, and one that prepares the state for it, if any.
type pair struct {
	name         string
	before, call any
}

// pairs is what the default prices are fitted to.
var pairs = []pair{
	{"do nothing", nil, idle{}},
	{"write 32 new words", nil, fill{1, 1}},
	{"change 32 words", fill{1, 1}, fill{2, 1}},
	{"write 32 words unchanged", fill{1, 1}, fill{1, 1}},
	{"clear 32 words", fill{1, 1}, wipe{}},
	{"read 32 words cold", fill{1, 1}, sum{1}},
	{"read 32 words 100 times", fill{1, 1}, sum{100}},
	{"write 32 structs of 4 packed fields", nil, seatAll{1}},
	{"change a field in each of them", seatAll{1}, rescore{2}},
	{"store a string of 31 bytes", nil, setText{letters(31)}},
	{"store a string of 1,000 bytes", nil, setText{letters(1000)}},
	{"shorten it to 31 bytes", setText{letters(1000)}, setText{letters(31)}},
	{"store a slice of 64 `uint64`", nil, setList{sevens(64)}},
	{"add 32 map entries", nil, put{32, 1}},
	{"change 32 map entries", put{32, 1}, put{32, 2}},
	{"read 32 map entries", put{32, 1}, lookUp{32}},
	{"delete 32 map entries", put{32, 1}, remove{32}},
	{"move 32 map entries to new keys", put{32, 1}, move{32}},
	{"add 32 map entries with keys of 264 bytes", nil, putNamed{letters(256), 32}},
	{"walk a map of 32 entries", enrol{32}, walk{}},
	{"pay 32 accounts", nil, pay{funded}},
	{"pay the sender 32 times", nil, pay{slices.Repeat([]chain.Address{sender}, 32)}},
	{"send another program 100 messages", nil, notify{100}},
	{"hash 32 bytes 100 times", nil, digest{[]byte(letters(32)), 100}},
	{"hash 1,024 bytes 100 times", nil, digest{[]byte(letters(1024)), 100}},
	{"emit 100 events of 1 field", nil, emitScored{100}},
	{"emit 100 events of 4 fields", nil, emitWon{100}},
	{"emit 100 events of an array of 8", nil, emitDealt{100}},
	{"draw 100 random numbers", nil, roll{100}},
}

// gaps shows the size of what the model leaves out.
var gaps = []pair{
	{"add up 1,000 numbers", nil, compute{1000}},
	{"read one map entry 100 times", put{1, 1}, lookUpAgain{0, 100}},
	{"change 32 words 4 times over", fill{1, 1}, fill{2, 4}},
	{"read 1 word of an array of 32", fill{1, 1}, peek{7}},
	{"append to a slice of 64 `uint64`", setList{sevens(64)}, push{7}},
	{"add 32 entries to a map that can be walked", nil, enrol{32}},
	{"pay 32 accounts that do not exist yet", nil, pay{unfunded}},
	{"send 1,024 bytes and do nothing", nil, ignore{[]byte(letters(1024))}},
	{"send 64 booleans and do nothing", nil, ignoreFlags{slices.Repeat([]bool{true}, 64)}},
	{"send 64 `uint16` and do nothing", nil, ignoreNumbers{slices.Repeat([]uint16{7}, 64)}},
	{"write zero to 32 new map entries", nil, put{32, 0}},
	{"hash 1,024 zero bytes 10 times", nil, digest{make([]byte, 1024), 10}},
}

var (
	sender   = chain.AddressOf("sender")
	funded   = addresses("funded", 32)
	unfunded = addresses("unfunded", 32)
)

func letters(n int) string { return strings.Repeat("x", n) }

func sevens(n int) []uint64 { return slices.Repeat([]uint64{7}, n) }

func addresses(prefix string, n int) []chain.Address {
	all := make([]chain.Address, n)
	for i := range all {
		all[i] = chain.AddressOf(fmt.Sprint(prefix, i))
	}
	return all
}
