package record_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
)

type Double struct{ N int }

func doubler(double func(int) int) chain.Program {
	return chain.NewProgram("doubler",
		chain.OnCall(func(_ *chain.Context, m Double) (int, error) { return double(m.N), nil }))
}

func Example() {
	right := doubler(func(n int) int { return n + n })
	wrong := doubler(func(n int) int { return n * n })

	var file bytes.Buffer
	c := chain.New()
	stop, err := record.Start(c, &file)
	if err != nil {
		log.Fatal(err)
	}
	alice := c.NewAccount("alice", chain.Ether(1))
	address, err := c.Deploy(alice, right, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, n := range []int{2, 3} {
		if _, err := c.Send(chain.Tx{From: alice, To: address, Msg: Double{n}}); err != nil {
			log.Fatal(err)
		}
	}
	if err := stop(); err != nil {
		log.Fatal(err)
	}

	_, err = record.Replay(bytes.NewReader(file.Bytes()), right)
	fmt.Println(err)
	_, err = record.Replay(bytes.NewReader(file.Bytes()), wrong)
	fmt.Println(err)
	// Output:
	// <nil>
	// record: line 5: reply.int differs: recorded 6, replayed 9
}
