package commutative_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/crypto/commutative"
)

// A layer is a cipher's Encrypt or Decrypt.
type layer = func(commutative.Key, []commutative.Block) ([]commutative.Block, error)

func random32(r *rand.Rand) (b [32]byte) {
	for i := range b {
		b[i] = byte(r.Uint32())
	}
	return b
}

func apply(t *testing.T, f layer, key commutative.Key, in []commutative.Block) []commutative.Block {
	t.Helper()
	before := slices.Clone(in)
	out, err := f(key, in)
	if err != nil {
		t.Fatalf("key %v: %v", key, err)
	}
	if !slices.Equal(before, in) {
		t.Fatalf("key %v: the input was changed", key)
	}
	return out
}

func TestLayersComeOffInAnyOrder(t *testing.T) {
	eachCipher(t, func(t *testing.T, c commutative.Cipher) {
		r := rand.New(rand.NewPCG(1, 1))
		for round := range 40 {
			plain := make([]commutative.Block, r.IntN(5))
			for i := range plain {
				plain[i] = c.Encode(1 + r.IntN(255))
			}
			keys := make([]commutative.Key, 1+r.IntN(10))
			blocks := plain
			for i := range keys {
				keys[i] = random32(r)
				blocks = apply(t, c.Encrypt, keys[i], blocks)
			}
			for _, i := range r.Perm(len(keys)) {
				for _, b := range blocks {
					if _, ok := c.Decode(b); ok || !c.Valid(b) {
						t.Fatalf("round %d: encrypted block %v is readable or not valid", round, b)
					}
				}
				blocks = apply(t, c.Decrypt, keys[i], blocks)
			}
			if diff := cmp.Diff(plain, blocks); diff != "" {
				t.Fatalf("round %d (-want +got):\n%s", round, diff)
			}
		}
	})
}

func TestEachBlockIsEncryptedByItself(t *testing.T) {
	eachCipher(t, func(t *testing.T, c commutative.Cipher) {
		key := commutative.Key{} // a key like any other
		in := []commutative.Block{c.Encode(9), c.Encode(200), c.Encode(9)}
		var want []commutative.Block
		for i := range in {
			want = append(want, apply(t, c.Encrypt, key, in[i:i+1])...)
		}
		if diff := cmp.Diff(want, apply(t, c.Encrypt, key, in)); diff != "" {
			t.Errorf("blocks (-one at a time +together):\n%s", diff)
		}
		if want[0] == in[0] || want[0] == want[1] {
			t.Errorf("%v encrypts to %v", in, want)
		}
	})
}

// checkBlock holds a cipher to its promise for any block: a valid one stays
// valid and comes back in either order, and any other is an error.
func checkBlock(t *testing.T, c commutative.Cipher, key commutative.Key, b commutative.Block) {
	t.Helper()
	in := []commutative.Block{b}
	for _, order := range [][2]layer{{c.Encrypt, c.Decrypt}, {c.Decrypt, c.Encrypt}} {
		if !c.Valid(b) {
			if _, err := order[0](key, in); !errors.Is(err, commutative.ErrInvalidBlock) {
				t.Fatalf("%s, invalid block %v: error %v, want ErrInvalidBlock", c.Name(), b, err)
			}
			continue
		}
		there := apply(t, order[0], key, in)
		if back := apply(t, order[1], key, there); !c.Valid(there[0]) || back[0] != b {
			t.Fatalf("%s, key %v: %v became %v and then %v", c.Name(), key, b, there[0], back[0])
		}
	}
	if card, ok := c.Decode(b); ok && c.Encode(card) != b {
		t.Fatalf("%s: %v decodes to card %d, whose block is %v", c.Name(), b, card, c.Encode(card))
	}
}

func TestAnyBlockWorksOrIsAnError(t *testing.T) {
	eachCipher(t, func(t *testing.T, c commutative.Cipher) {
		r := rand.New(rand.NewPCG(2, 2))
		valid := 0
		for range 1000 {
			b := random32(r)
			checkBlock(t, c, random32(r), b)
			if c.Valid(b) {
				valid++
			}
		}
		// One 32-byte string in 16 is a ristretto255 element.
		if want := map[string][2]int{"rc4": {1000, 1000}, "ristretto": {35, 95}}[c.Name()]; valid < want[0] || valid > want[1] {
			t.Errorf("%d of 1000 random blocks are valid, want %d to %d", valid, want[0], want[1])
		}
	})
}

func FuzzBlock(f *testing.F) {
	for _, c := range ciphers {
		card := c.Encode(52)
		f.Add([]byte("key"), card[:])
	}
	f.Add([]byte{}, []byte{})
	f.Add(slices.Repeat([]byte{0xff}, 32), slices.Repeat([]byte{0xff}, 32))
	f.Fuzz(func(t *testing.T, rawKey, rawBlock []byte) {
		var key commutative.Key
		var b commutative.Block
		copy(key[:], rawKey)
		copy(b[:], rawBlock)
		for _, c := range ciphers {
			checkBlock(t, c, key, b)
		}
	})
}

func FuzzUnmarshalText(f *testing.F) {
	for _, seed := range []string{"", "0x", " 0Xzz ", commutative.Block{1, 0xff}.String()} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var b commutative.Block
		var key commutative.Key
		blockErr, keyErr := b.UnmarshalText(text), key.UnmarshalText(text)
		if (blockErr == nil) != (keyErr == nil) || b != commutative.Block(key) {
			t.Fatalf("%q reads as block %v, %v but as key %v, %v", text, b, blockErr, key, keyErr)
		}
		if again := block(t, b.String()); again != b {
			t.Fatalf("%v reads back as %v", b, again)
		}
	})
}
