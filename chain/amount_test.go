package chain_test

import (
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/chain"
)

const maxAmountDigits = "115792089237316195423570985008687907853269984665640564039457584007913129639935"

func decimal(digits string) chain.Amount { return chain.FromUint256(uint256.MustFromDecimal(digits)) }

func TestUnitsNeverOverflow(t *testing.T) {
	same(t, "amounts",
		[]chain.Amount{chain.Wei(0), chain.Wei(math.MaxUint64), chain.Gwei(math.MaxUint64), chain.Ether(math.MaxUint64)},
		[]chain.Amount{{}, decimal("18446744073709551615"), decimal("18446744073709551615000000000"), decimal("18446744073709551615000000000000000000")})
}

func TestUint256CrossesByCopy(t *testing.T) {
	n := uint256.NewInt(7)
	a := chain.FromUint256(n)
	n.SetUint64(8)
	a.Uint256().SetUint64(9)
	same(t, "amount", a, chain.Wei(7))
	same(t, "nil", chain.FromUint256(nil), chain.Amount{})
}

func TestArithmeticAgreesWithBigIntegers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	limb := func() uint64 { return []uint64{0, 0, 1, math.MaxUint64, rng.Uint64()}[rng.IntN(5)] }
	draw := func() (chain.Amount, *big.Int) {
		var n uint256.Int
		for i := range rng.IntN(5) {
			n[i] = limb()
		}
		return chain.FromUint256(&n), n.ToBig()
	}
	divide := func(a, b *big.Int) *big.Int {
		if b.Sign() == 0 {
			return big.NewInt(-1)
		}
		return new(big.Int).Div(a, b)
	}
	for range 2000 {
		a, x := draw()
		b, y := draw()
		c, z := draw()
		n := limb()
		check := func(op string, want *big.Int, f func() chain.Amount) {
			var got chain.Amount
			err := panicOf(func() { got = f() })
			if want.Sign() < 0 || want.BitLen() > 256 {
				isError(t, err, chain.ErrOverflow, a.String())
			} else if err != nil || got.Uint256().ToBig().Cmp(want) != 0 {
				t.Fatalf("%s with a=%v b=%v c=%v n=%d: got %v, %v, want %v", op, x, y, z, n, got, err, want)
			}
		}
		check("a+b", new(big.Int).Add(x, y), func() chain.Amount { return a.Add(b) })
		check("a-b", new(big.Int).Sub(x, y), func() chain.Amount { return a.Sub(b) })
		check("a×n", new(big.Int).Mul(x, new(big.Int).SetUint64(n)), func() chain.Amount { return a.Mul(n) })
		check("a/n", divide(x, new(big.Int).SetUint64(n)), func() chain.Amount { return a.Div(n) })
		check("a×b/c", divide(new(big.Int).Mul(x, y), z), func() chain.Amount { return a.MulDiv(b, c) })
		same(t, "Cmp", a.Cmp(b), x.Cmp(y))
		same(t, "Equal, == and IsZero", [3]bool{a.Equal(b), a == b, a.IsZero()}, [3]bool{x.Cmp(y) == 0, x.Cmp(y) == 0, x.Sign() == 0})
	}
}

func TestOverflowInAHandlerFailsItsMessage(t *testing.T) {
	w := newWorld(t)
	r := w.try(w.tx(setCounter(1), act(func(ctx *chain.Context) { ctx.Balance().Sub(chain.Wei(1)) })))
	isError(t, r.Err, chain.ErrOverflow, "0 wei - 1 wei")
	same(t, "storage", w.stored(w.home), nil)
}

var goodAmounts = map[string]chain.Amount{
	"1.5 ether":                  chain.Gwei(1_500_000_000),
	"0.001ETH":                   chain.Gwei(1_000_000),
	"20 gwei":                    chain.Gwei(20),
	"20 GWei":                    chain.Gwei(20),
	"1_000":                      chain.Wei(1000),
	"1e18 wei":                   chain.Ether(1),
	"1ether":                     chain.Ether(1),
	"1.5E+3gwei":                 chain.Gwei(1500),
	"1e-18 ether":                chain.Wei(1),
	"1200e-2":                    chain.Wei(12),
	" \t7 wei\n":                 chain.Wei(7),
	".5 gwei":                    chain.Wei(500_000_000),
	"2. eth":                     chain.Ether(2),
	"007":                        chain.Wei(7),
	"1.000":                      chain.Wei(1),
	"0.000_000_001 gwei":         chain.Wei(1),
	"0.000000000000000001 ether": chain.Wei(1),
	"0":                          {},
	"0e99999999999999999999":     {},
	maxAmountDigits:              maxAmount,
}

var badAmounts = map[string]string{
	"":                            "empty",
	"  ":                          "empty",
	"-1":                          "sign",
	"+1 ether":                    "sign",
	"1,000":                       "comma",
	"1,5 ether":                   "comma",
	"0.5":                         "fraction of a wei",
	"1.0000000001 gwei":           "fraction of a wei",
	"1e-19 ether":                 "fraction of a wei",
	"1e-99999999999999999999":     "fraction of a wei",
	"0.0000000000000000001 ether": "fraction of a wei",
	"ether":                       "does not start with a number",
	".":                           "does not start with a number",
	"_1":                          "does not start with a number",
	"e5":                          "does not start with a number",
	"1 finney":                    `"finney" is not a unit`,
	"0x10":                        "not a unit",
	"1 000":                       "not a unit",
	"1__0":                        "not a unit",
	"1.2.3":                       "not a unit",
	"1 \x1b[2J":                   `\x1b`,
	"1e78":                        "256 bits",
	"1e99999999999999999999":      "256 bits",
	maxAmountDigits[:77] + "6":    "256 bits",
	strings.Repeat("0", 1001):     "longer than 1000 bytes",
}

func TestParseAmountReadsExactly(t *testing.T) {
	for text, want := range goodAmounts {
		got, err := chain.ParseAmount(text)
		noError(t, err)
		same(t, text, got, want)
	}
}

func TestParseAmountNamesTheCauseAndNeverRounds(t *testing.T) {
	for text, cause := range badAmounts {
		got, err := chain.ParseAmount(text)
		var target error
		if cause == "256 bits" {
			target = chain.ErrOverflow
		}
		isError(t, err, target, cause)
		same(t, text, got, chain.Amount{})
	}
}

func TestAmountPrintsExactlyInAReadableUnit(t *testing.T) {
	for want, a := range map[string]chain.Amount{
		"0 wei":                      {},
		"999999999 wei":              chain.Wei(999_999_999),
		"1 gwei":                     chain.Gwei(1),
		"999999.999999999 gwei":      chain.Wei(1e15 - 1),
		"0.001 ether":                chain.Wei(1e15),
		"1.000000000000000001 ether": chain.Wei(1e18 + 1),
		"100 ether":                  chain.Ether(100),
		maxAmountDigits[:60] + "." + maxAmountDigits[60:] + " ether": maxAmount,
	} {
		same(t, "text", a.String(), want)
		back, err := chain.ParseAmount(want)
		noError(t, err)
		same(t, "read back", back, a)
	}
}

func TestValuesMarshalAsText(t *testing.T) {
	type values struct {
		Paid map[chain.Address]chain.Amount
		Hash chain.Hash
	}
	address, err := chain.ParseAddress(checksummed[0])
	noError(t, err)
	want := values{map[chain.Address]chain.Amount{address: chain.Gwei(20)}, chain.Hash{0xAB}}
	text, err := json.Marshal(want)
	noError(t, err)
	same(t, "JSON", string(text), `{"Paid":{"`+checksummed[0]+`":"20 gwei"},"Hash":"0xab`+strings.Repeat("0", 62)+`"}`)
	var got values
	noError(t, json.Unmarshal(text, &got))
	same(t, "read back", got, want)
}

func TestBadTextLeavesAValueAsItWas(t *testing.T) {
	amount, address, hash := chain.Wei(1), chain.Address{1}, chain.Hash{1}
	isError(t, amount.UnmarshalText([]byte("?")), nil, "bad amount")
	isError(t, address.UnmarshalText([]byte("?")), nil, "bad address")
	isError(t, hash.UnmarshalText([]byte("?")), nil, "bad hash")
	same(t, "values", []any{amount, address, hash}, []any{chain.Wei(1), chain.Address{1}, chain.Hash{1}})
}
