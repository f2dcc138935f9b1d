package chain_test

import (
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
)

// checksummed holds test cases of EIP-55.
var checksummed = []string{
	"0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed",
	"0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359",
	"0xdbF03B407c01E7cD3CBea99509d93f8DDDC8C6FB",
	"0xD1220A0cf47c7B9Be7A2E6BA89F429762e7b9aDb",
	"0x52908400098527886E0F7030069857D2E4169EE7",
	"0xde709f2102306220921060314715629080e2fb77",
}

// emptyKeccak is the Keccak-256 of no bytes.
const emptyKeccak = "c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470"

func TestAddressOfIsTheEndOfTheKeccak(t *testing.T) {
	same(t, "address", strings.ToLower(chain.AddressOf("").String()), "0x"+emptyKeccak[24:])
}

func TestAddressReadsAnyCaseAndPrintsItsChecksum(t *testing.T) {
	for _, want := range checksummed {
		for _, text := range []string{want, want[2:], strings.ToLower(want), strings.ToUpper(want), " " + want + "\n"} {
			a, err := chain.ParseAddress(text)
			noError(t, err)
			same(t, text, a.String(), want)
		}
	}
}

var badAddresses = map[string]string{
	"":                                   "needs 40 hex digits, and has 0",
	"alice":                              "needs 40 hex digits, and has 5",
	checksummed[0] + "0":                 "has 41",
	checksummed[0][:41]:                  "has 39",
	checksummed[0][:41] + "D":            "EIP-55",
	checksummed[0][:41] + "g":            `'g' is not a hex digit`,
	checksummed[0][:40] + "é":            `'é' is not a hex digit`,
	"0x0x" + strings.Repeat("0", 38):     `'x' is not a hex digit`,
	strings.Repeat("a", 200) + "the end": `a"...`,
}

func TestParseAddressNamesTheCause(t *testing.T) {
	for text, cause := range badAddresses {
		a, err := chain.ParseAddress(text)
		isError(t, err, nil, "bad address", cause)
		same(t, text, a, chain.Address{})
	}
}

func TestHashReadsAnyCaseAndPrintsLowerCase(t *testing.T) {
	for _, text := range []string{emptyKeccak, "0x" + emptyKeccak, "0X" + strings.ToUpper(emptyKeccak), " C" + emptyKeccak[1:] + " "} {
		h, err := chain.ParseHash(text)
		noError(t, err)
		same(t, text, h.String(), "0x"+emptyKeccak)
	}
}

var badHashes = map[string]string{
	"0x":                      "needs 64 hex digits, and has 0",
	checksummed[0]:            "has 40",
	emptyKeccak + "00":        "has 66",
	emptyKeccak[:63] + "z":    `'z' is not a hex digit`,
	emptyKeccak[:63] + "\xff": "is not a hex digit",
}

func TestParseHashNamesTheCause(t *testing.T) {
	for text, cause := range badHashes {
		h, err := chain.ParseHash(text)
		isError(t, err, nil, "bad hash", cause)
		same(t, text, h, chain.Hash{})
	}
}
