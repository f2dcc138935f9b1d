package commutative_test

import (
	"crypto/sha512"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/gtank/ristretto255"

	"github.com/gamechain-go/gamechain/crypto/commutative"
)

var ciphers = []commutative.Cipher{commutative.RC4(), commutative.Ristretto()}

func eachCipher(t *testing.T, f func(*testing.T, commutative.Cipher)) {
	t.Helper()
	for _, c := range ciphers {
		t.Run(c.Name(), func(t *testing.T) { f(t, c) })
	}
}

func block(t testing.TB, text string) commutative.Block {
	t.Helper()
	var b commutative.Block
	if err := b.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return b
}

func TestNames(t *testing.T) {
	if diff := cmp.Diff([]string{"rc4", "ristretto"}, []string{ciphers[0].Name(), ciphers[1].Name()}); diff != "" {
		t.Errorf("names (-want +got):\n%s", diff)
	}
}

func TestEveryCardEncodesToAValidBlockAndBack(t *testing.T) {
	eachCipher(t, func(t *testing.T, c commutative.Cipher) {
		for card := 1; card <= 255; card++ {
			b := c.Encode(card)
			if got, ok := c.Decode(b); got != card || !ok || !c.Valid(b) {
				t.Errorf("card %d: Decode = %d, %t and Valid = %t", card, got, ok, c.Valid(b))
			}
		}
	})
}

func TestOtherNumbersEncodeToNoCard(t *testing.T) {
	eachCipher(t, func(t *testing.T, c commutative.Cipher) {
		for _, n := range []int{math.MinInt, -1, 0, 256, 257, math.MaxInt} {
			if card, ok := c.Decode(c.Encode(n)); card != 0 || ok {
				t.Errorf("Decode(Encode(%d)) = %d, %t; want 0, false", n, card, ok)
			}
		}
	})
}

func TestAChangedByteMakesNoCard(t *testing.T) {
	eachCipher(t, func(t *testing.T, c commutative.Cipher) {
		for i := range 31 {
			b := c.Encode(7)
			b[i] ^= 2
			if card, ok := c.Decode(b); card != 0 || ok {
				t.Errorf("byte %d changed: Decode = %d, %t; want 0, false", i, card, ok)
			}
		}
	})
}

// The key and its stream are from RFC 6229, section 2.
func TestRC4XORsEveryBlockWithTheStartOfTheStream(t *testing.T) {
	c := commutative.RC4()
	key := commutative.Key(block(t, "0102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f20"))
	got, err := c.Encrypt(key, []commutative.Block{{}, c.Encode(1)})
	if err != nil {
		t.Fatal(err)
	}
	want := []commutative.Block{
		block(t, "eaa6bd25880bf93d3f5d1e4ca2611d91cfa45c9f7e714b54bdfa80027cb14380"),
		block(t, "eaa6bd25880bf93d3f5d1e4ca2611d91cfa45c9f7e714b54bdfa80027cb14381"),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("blocks (-want +got):\n%s", diff)
	}
}

func TestRistrettoIsBuiltAsDocumented(t *testing.T) {
	key := commutative.Key{1, 2, 3}
	cardSum := sha512.Sum512([]byte("gamechain/commutative/ristretto255/v1/card\x34"))
	keySum := sha512.Sum512(append([]byte("gamechain/commutative/ristretto255/v1/key"), key[:]...))
	e, errElement := ristretto255.NewIdentityElement().SetUniformBytes(cardSum[:])
	s, errScalar := ristretto255.NewScalar().SetUniformBytes(keySum[:])

	c := commutative.Ristretto()
	got, err := c.Encrypt(key, []commutative.Block{c.Encode(52)})
	if err := errors.Join(errElement, errScalar, err); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]commutative.Block{commutative.Block(e.ScalarMult(s, e).Bytes())}, got); diff != "" {
		t.Errorf("encrypted card (-want +got):\n%s", diff)
	}
}

func TestRistrettoRefusesWhatIsNoUsableElement(t *testing.T) {
	c := commutative.Ristretto()
	highBit := c.Encode(1)
	highBit[31] |= 0x80
	for name, bad := range map[string]commutative.Block{
		"the identity":            {},
		"the identity plus p":     block(t, "ed"+strings.Repeat("ff", 30)+"7f"),
		"all ones":                block(t, strings.Repeat("ff", 32)),
		"a negative number":       {1},
		"a card with the top bit": highBit,
	} {
		t.Run(name, func(t *testing.T) {
			if c.Valid(bad) {
				t.Errorf("%v is valid", bad)
			}
			for _, f := range []layer{c.Encrypt, c.Decrypt} {
				out, err := f(commutative.Key{}, []commutative.Block{c.Encode(1), bad})
				if out != nil || !errors.Is(err, commutative.ErrInvalidBlock) || !strings.Contains(err.Error(), "block 1") {
					t.Errorf("got %v, %v; want ErrInvalidBlock for block 1", out, err)
				}
			}
		})
	}
}

func TestBlocksAndKeysMarshalAsHex(t *testing.T) {
	type pair struct {
		Block commutative.Block
		Key   commutative.Key
	}
	want := pair{commutative.Block{0xab}, commutative.Key{31: 0xcd}}
	zeros := strings.Repeat("00", 31)
	text, err := json.Marshal(want)
	if diff := cmp.Diff(`{"Block":"0xab`+zeros+`","Key":"0x`+zeros+`cd"}`, string(text)); err != nil || diff != "" {
		t.Errorf("error %v, JSON (-want +got):\n%s", err, diff)
	}
	var got pair
	if err := json.Unmarshal(text, &got); err != nil || got != want {
		t.Errorf("read back %v, %v; want %v", got, err, want)
	}
	if diff := cmp.Diff("0x"+zeros+"cd", want.Key.String()); diff != "" {
		t.Errorf("String (-want +got):\n%s", diff)
	}
}

func TestHexIsReadAsPeopleTypeIt(t *testing.T) {
	digits := strings.Repeat("ab", 32)
	want := commutative.Block(slices.Repeat([]byte{0xab}, 32))
	for _, text := range []string{digits, "0x" + digits, "0X" + strings.ToUpper(digits), " 0x" + digits + "\n"} {
		if got := block(t, text); got != want {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

func TestBadHexIsRefusedAndChangesNothing(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                "a key is 64 hex digits, got 0",
		"0x" + strings.Repeat("a", 63):    "got 63",
		strings.Repeat("a", 66):           "got 66",
		strings.Repeat("a", 63) + "g":     "'g'",
		"0x0x" + strings.Repeat("ab", 31): "'x'",
	} {
		key := commutative.Key{7}
		err := key.UnmarshalText([]byte(text))
		if err == nil || !strings.Contains(err.Error(), cause) || key != (commutative.Key{7}) {
			t.Errorf("%q: error %v and key %v; want %q and no change", text, err, key, cause)
		}
	}
}

func BenchmarkEncryptDeck(b *testing.B) {
	for _, c := range ciphers {
		deck := make([]commutative.Block, 52)
		for i := range deck {
			deck[i] = c.Encode(i + 1)
		}
		b.Run(c.Name(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := c.Encrypt(commutative.Key{1}, deck); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
