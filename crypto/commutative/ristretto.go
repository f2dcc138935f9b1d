package commutative

import (
	"crypto/sha512"
	"fmt"
	"sync"

	"github.com/gtank/ristretto255"
)

// The labels keep the two uses of SHA-512 apart. Changing one changes every
// block, so no recorded game would replay.
const (
	cardLabel = "gamechain/commutative/ristretto255/v1/card"
	keyLabel  = "gamechain/commutative/ristretto255/v1/key"
)

// Ristretto returns a cipher that hides cards for as long as the decisional
// Diffie-Hellman problem is hard in the group ristretto255 (RFC 9496).
//
// A card is the element derived from the SHA-512 of the label
// "gamechain/commutative/ristretto255/v1/card" and the card's number as one
// byte, so nobody knows one card as a multiple of another. A key is the scalar
// reduced from the SHA-512 of "gamechain/commutative/ristretto255/v1/key" and
// the key's bytes. Encrypting multiplies by that scalar, and decrypting by its
// inverse.
//
// A block is valid if it is the canonical encoding of an element other than
// the identity, which no key would change.
func Ristretto() Cipher { return ristrettoCipher{} }

type ristrettoCipher struct{}

func (ristrettoCipher) Name() string { return "ristretto" }

func (ristrettoCipher) Encode(card int) Block {
	if card < 1 || card > maxCard {
		return Block{}
	}
	return cards().blocks[card]
}

func (ristrettoCipher) Decode(b Block) (int, bool) {
	card, ok := cards().numbers[b]
	return card, ok
}

func (ristrettoCipher) Valid(b Block) bool {
	return setElement(new(ristretto255.Element), b)
}

func (ristrettoCipher) Encrypt(key Key, blocks []Block) ([]Block, error) {
	return multiply(scalarOf(key), blocks)
}

func (ristrettoCipher) Decrypt(key Key, blocks []Block) ([]Block, error) {
	s := scalarOf(key)
	return multiply(s.Invert(s), blocks)
}

// scalarOf does not test for zero, which has no inverse: finding such a key
// takes about 2^252 hashes, and all it makes is the identity, which is not
// valid and so is never accepted from anyone.
func scalarOf(key Key) *ristretto255.Scalar {
	sum := sha512.Sum512(append([]byte(keyLabel), key[:]...))
	s, _ := ristretto255.NewScalar().SetUniformBytes(sum[:]) // fails only for a length other than 64
	return s
}

func multiply(s *ristretto255.Scalar, blocks []Block) ([]Block, error) {
	out := make([]Block, len(blocks))
	var e ristretto255.Element
	for i, b := range blocks {
		if !setElement(&e, b) {
			return nil, fmt.Errorf("%w: block %d, %v, is the identity or no ristretto255 element", ErrInvalidBlock, i, b)
		}
		out[i] = Block(e.ScalarMult(s, &e).Bytes())
	}
	return out, nil
}

// setElement reports whether b is valid, and if so sets e to its element.
func setElement(e *ristretto255.Element, b Block) bool {
	if b == (Block{}) { // the identity's one encoding
		return false
	}
	// Decoding costs a tenth of a multiplication, and every game starts from
	// the plain cards. Blocks are public, so the shortcut gives nothing away.
	table := cards()
	if card, ok := table.numbers[b]; ok {
		e.Set(&table.elements[card])
		return true
	}
	_, err := e.SetCanonicalBytes(b[:])
	return err == nil
}

// A cardTable holds every card's element and block.
type cardTable struct {
	elements [maxCard + 1]ristretto255.Element
	blocks   [maxCard + 1]Block
	numbers  map[Block]int
}

// cards builds the table on first use, so that importing the package is free.
var cards = sync.OnceValue(func() *cardTable {
	t := &cardTable{numbers: make(map[Block]int, maxCard)}
	for card := 1; card <= maxCard; card++ {
		sum := sha512.Sum512(append([]byte(cardLabel), byte(card)))
		e, _ := t.elements[card].SetUniformBytes(sum[:]) // fails only for a length other than 64
		t.blocks[card] = Block(e.Bytes())
		t.numbers[t.blocks[card]] = card
	}
	return t
})
