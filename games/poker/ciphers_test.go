package poker_test

import (
	"sync"

	"github.com/gamechain-go/gamechain/crypto/commutative"
)

type (
	block  = commutative.Block
	layerF = func(commutative.Key, []block) ([]block, error)
)

var (
	rc4       = commutative.RC4()
	ristretto = remembering(commutative.Ristretto())
)

// A madeCipher is a user's cipher: another one with some methods replaced.
type madeCipher struct {
	commutative.Cipher
	encode           func(int) block
	decode           func(block) (int, bool)
	valid            func(block) bool
	encrypt, decrypt layerF
}

func (c madeCipher) Encode(card int) block {
	if c.encode != nil {
		return c.encode(card)
	}
	return c.Cipher.Encode(card)
}

func (c madeCipher) Decode(b block) (int, bool) {
	if c.decode != nil {
		return c.decode(b)
	}
	return c.Cipher.Decode(b)
}

func (c madeCipher) Valid(b block) bool {
	if c.valid != nil {
		return c.valid(b)
	}
	return c.Cipher.Valid(b)
}

func (c madeCipher) Encrypt(key commutative.Key, blocks []block) ([]block, error) {
	if c.encrypt != nil {
		return c.encrypt(key, blocks)
	}
	return c.Cipher.Encrypt(key, blocks)
}

func (c madeCipher) Decrypt(key commutative.Key, blocks []block) ([]block, error) {
	if c.decrypt != nil {
		return c.decrypt(key, blocks)
	}
	return c.Cipher.Decrypt(key, blocks)
}

// remembering gives c's own answers, but asks it each question once. The stall
// and tamper tests play hundreds of games that differ in a few blocks.
func remembering(c commutative.Cipher) commutative.Cipher {
	valid := memo(c.Valid)
	byBlock := func(f layerF) layerF {
		type question struct {
			key commutative.Key
			in  block
		}
		type answer struct {
			out []block
			err error
		}
		ask := memo(func(q question) answer {
			out, err := f(q.key, []block{q.in})
			return answer{out, err}
		})
		return func(key commutative.Key, blocks []block) ([]block, error) {
			out := make([]block, len(blocks))
			for i, b := range blocks {
				a := ask(question{key, b})
				if a.err != nil {
					return nil, a.err
				}
				out[i] = a.out[0]
			}
			return out, nil
		}
	}
	return madeCipher{Cipher: c, valid: valid, encrypt: byBlock(c.Encrypt), decrypt: byBlock(c.Decrypt)}
}

func memo[K comparable, V any](f func(K) V) func(K) V {
	var mu sync.Mutex
	known := map[K]V{}
	return func(k K) V {
		mu.Lock()
		defer mu.Unlock()
		v, ok := known[k]
		if !ok {
			v = f(k)
			known[k] = v
		}
		return v
	}
}
