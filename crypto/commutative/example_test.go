package commutative_test

import (
	"crypto/rand"
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/crypto/commutative"
)

// Alice's layer goes on first, and comes off first too.
func Example() {
	cipher := commutative.Ristretto()
	var alice, bob commutative.Key
	rand.Read(alice[:])
	rand.Read(bob[:])

	blocks := []commutative.Block{cipher.Encode(52)}
	apply := func(what string, f func(commutative.Key, []commutative.Block) ([]commutative.Block, error), key commutative.Key) {
		var err error
		if blocks, err = f(key, blocks); err != nil {
			log.Fatal(err)
		}
		card, ok := cipher.Decode(blocks[0])
		fmt.Println(what, card, ok)
	}
	apply("alice encrypts:", cipher.Encrypt, alice)
	apply("bob encrypts:", cipher.Encrypt, bob)
	apply("alice decrypts:", cipher.Decrypt, alice)
	apply("bob decrypts:", cipher.Decrypt, bob)
	// Output:
	// alice encrypts: 0 false
	// bob encrypts: 0 false
	// alice decrypts: 0 false
	// bob decrypts: 52 true
}
