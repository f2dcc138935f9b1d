package commitment_test

import (
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/crypto/commitment"
)

func Example() {
	secret, err := commitment.NewSecret(nil, "rock-")
	if err != nil {
		log.Fatal(err)
	}
	hash := commitment.Commit([]byte(secret)) // publish this now, and the secret later

	fmt.Println(commitment.Verify(hash, []byte(secret)))
	fmt.Println(commitment.Verify(hash, []byte("paper-"+secret[len("rock-"):])))
	// Output:
	// true
	// false
}
