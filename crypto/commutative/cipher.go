package commutative

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
)

// maxCard is the highest card that a cipher encodes.
const maxCard = 255

// ErrInvalidBlock is the error for a block that a cipher cannot work with.
var ErrInvalidBlock = errors.New("commutative: invalid block")

// A Block is one card under any number of layers of encryption. As text it is
// 0x and 64 hex digits.
type Block [32]byte

// A Key makes and removes one layer. Any 32 bytes are a key; draw them from
// crypto/rand. As text it is 0x and 64 hex digits.
type Key [32]byte

// A Cipher encrypts cards in layers that come off in any order.
//
// For every key, Encrypt must map the valid blocks one to one onto the valid
// blocks, and Decrypt must undo it. The same arguments must always give the
// same result, and several goroutines may call at once.
type Cipher interface {
	// Name is a short lower-case name, such as "ristretto".
	Name() string
	// Encode returns the unencrypted block of a card from 1 to 255. For any
	// other number it returns a block that Decode rejects.
	Encode(card int) Block
	// Decode returns the card whose unencrypted block is b, if there is one.
	Decode(b Block) (card int, ok bool)
	// Valid reports whether b can be encrypted and decrypted.
	Valid(b Block) bool
	// Encrypt adds key's layer to each block by itself, and returns the
	// results in the same order in a new slice. A block that is not valid is
	// an error.
	Encrypt(key Key, blocks []Block) ([]Block, error)
	// Decrypt is like Encrypt, but takes key's layer off.
	Decrypt(key Key, blocks []Block) ([]Block, error)
}

// String returns 0x and 64 lower-case hex digits.
func (b Block) String() string { return "0x" + hex.EncodeToString(b[:]) }

// MarshalText returns what String does.
func (b Block) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads 64 hex digits in any case, with or without 0x.
func (b *Block) UnmarshalText(text []byte) error { return parseHex((*[32]byte)(b), "block", text) }

// String returns 0x and 64 lower-case hex digits.
func (k Key) String() string { return Block(k).String() }

// MarshalText returns what String does.
func (k Key) MarshalText() ([]byte, error) { return Block(k).MarshalText() }

// UnmarshalText reads 64 hex digits in any case, with or without 0x.
func (k *Key) UnmarshalText(text []byte) error { return parseHex((*[32]byte)(k), "key", text) }

// parseHex leaves dst alone on an error, and keeps text out of the error
// because it may be most of a secret key.
func parseHex(dst *[32]byte, what string, text []byte) error {
	digits := strings.TrimSpace(string(text))
	if strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0X") {
		digits = digits[2:]
	}
	if want := hex.EncodedLen(len(dst)); len(digits) != want {
		return fmt.Errorf("commutative: a %s is %d hex digits, got %d bytes", what, want, len(digits))
	}
	raw, err := hex.DecodeString(digits)
	if err != nil {
		return fmt.Errorf("commutative: reading a %s: %w", what, err)
	}
	*dst = [32]byte(raw)
	return nil
}
