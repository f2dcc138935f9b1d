package chain_test

import (
	"encoding/hex"
	"math/big"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/gamechain-go/gamechain/chain"
)

func seedWith[V any](f *testing.F, table map[string]V) {
	for text := range table {
		f.Add(text)
	}
}

// printable checks that an error about any text is short, and safe to print.
func printable(t *testing.T, err error) {
	t.Helper()
	if text := err.Error(); len(text) > 800 || strings.ContainsFunc(text, unicode.IsControl) {
		t.Errorf("the error is not fit to print: %q", text)
	}
}

// wellFormed matches the amounts whose exponents math/big can afford.
var wellFormed = regexp.MustCompile(`^((?:\d+(?:_\d+)*(?:\.(?:\d+(?:_\d+)*)?)?|\.\d+(?:_\d+)*)(?:e[+-]?0*\d{1,4})?)\s*(|wei|gwei|eth|ether)$`)

func FuzzParseAmount(f *testing.F) {
	seedWith(f, goodAmounts)
	seedWith(f, badAmounts)
	units := map[string]int64{"": 1, "wei": 1, "gwei": 1e9, "eth": 1e18, "ether": 1e18}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := chain.ParseAmount(text)
		if err != nil {
			printable(t, err)
		} else {
			back, err := chain.ParseAmount(got.String())
			noError(t, err)
			same(t, "read back", back, got)
		}

		parts := wellFormed.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
		if parts == nil || len(text) > 1000 {
			return
		}
		want, _ := new(big.Rat).SetString(strings.ReplaceAll(parts[1], "_", ""))
		want.Mul(want, big.NewRat(units[parts[2]], 1))
		fits := want.IsInt() && want.Num().BitLen() <= 256
		if fits != (err == nil) || fits && got.Uint256().ToBig().Cmp(want.Num()) != 0 {
			t.Errorf("ParseAmount(%q) = %v, %v, and it is %v wei", text, got, err, want)
		}
	})
}

// hexDigits returns the digits of text, and whether they are size bytes in hex.
func hexDigits(text string, size int) (string, bool) {
	digits := strings.TrimSpace(text)
	if len(digits) >= 2 && strings.EqualFold(digits[:2], "0x") {
		digits = digits[2:]
	}
	data, err := hex.DecodeString(digits)
	return digits, err == nil && len(data) == size
}

func FuzzParseAddress(f *testing.F) {
	seedWith(f, badAddresses)
	for _, text := range checksummed {
		f.Add(text)
		f.Add(strings.ToUpper(text[2:]))
	}
	f.Fuzz(func(t *testing.T, text string) {
		digits, ok := hexDigits(text, 20)
		var want chain.Address
		if ok {
			_, _ = hex.Decode(want[:], []byte(digits))
			ok = !strings.ContainsAny(digits, "abcdef") || !strings.ContainsAny(digits, "ABCDEF") || "0x"+digits == want.String()
		}
		got, err := chain.ParseAddress(text)
		if ok != (err == nil) || ok && got != want {
			t.Fatalf("ParseAddress(%q) = %v, %v", text, got, err)
		}
		if err != nil {
			printable(t, err)
		}
	})
}

func FuzzParseHash(f *testing.F) {
	seedWith(f, badHashes)
	f.Add(emptyKeccak)
	f.Add(" 0X" + strings.ToUpper(emptyKeccak))
	f.Fuzz(func(t *testing.T, text string) {
		digits, ok := hexDigits(text, 32)
		got, err := chain.ParseHash(text)
		if ok != (err == nil) || ok && got.String() != "0x"+strings.ToLower(digits) {
			t.Fatalf("ParseHash(%q) = %v, %v", text, got, err)
		}
		if err != nil {
			printable(t, err)
		}
	})
}
