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

// pairs are functions of Pairs.sol, to which prices were fitted.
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

// callPairs are functions of Calls.sol, which were used in choosing the prices.
var callPairs = []pair{
	{"invoke another program 100 times", nil, invokeIdle{100}},
	{"invoke it 100 times with 8 fields", nil, invokeWide{100}},
	{"invoke it 32 times to change an entry and reply", invokeAdd{32}, invokeAdd{32}},
	{"read another program 100 times", nil, readOne{100}},
	{"deploy 10 empty programs", nil, deployEmpty{10}},
	{"Keccak of 32 bytes 100 times", nil, keccak{[]byte(letters(32)), 100}},
	{"Keccak of 1,024 bytes 1,000 times", nil, keccak{[]byte(letters(1024)), 1000}},
	{"read the balances of 32 cold addresses", nil, balancesOfRange{32}},
	{"look for programs at 32 cold addresses", nil, programsInRange{32}},
}

// heldOut are functions of Calls.sol that test the prices. Never fit a price to them.
var heldOut = []pair{
	{"invoke 32 times with value", nil, invokePaying{32}},
	{"invoke 32 times, and carry on after a refusal", nil, invokeRefused{32}},
	{"call back and forth 8 deep, then store a word", nil, bounce{8}},
	{"read 32 entries of another program", invokeAdd{32}, readScores{32}},
	{"deploy 10 programs with value and a stored word", nil, deployFunded{10}},
	{"Keccak of 256 bytes 200 times", nil, keccak{[]byte(letters(256)), 200}},
	{"check the origin, and change a word", countIfDirect{}, countIfDirect{}},
	{"check a block's hash, and change a word", countIfDirect{}, countIfRecent{height - 1}},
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

// callGaps is the same for the functions of Calls.sol.
var callGaps = []pair{
	{"add up the balances of 32 accounts in a message", nil, balances{funded}},
	{"invoke 100 times for a reply, and do nothing else", nil, invokeOne{100}},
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
