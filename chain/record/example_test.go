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

// A program gains a field and a query, and takes over the world that its earlier
// version was saved in.
func ExampleLoad() {
	type Hero struct{ Level int }
	heroes := chain.NewMap[string, Hero]("heroes")
	guild := chain.NewProgram("guild", chain.Stores(heroes),
		chain.OnInit(func(ctx *chain.Context, name string) error {
			heroes.Set(ctx, name, Hero{Level: 3})
			return nil
		}))

	c := chain.New()
	address, err := c.Deploy(c.NewAccount("alice", chain.Ether(1)), guild, "Ann")
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := record.Save(&file, c); err != nil {
		log.Fatal(err)
	}

	type RichHero struct{ Level, Gold int }
	richHeroes := chain.NewMap[string, RichHero]("heroes")
	patched := chain.NewProgram("guild", chain.Stores(richHeroes),
		chain.OnQuery(func(v *chain.View, name string) (RichHero, error) {
			hero, _ := richHeroes.Get(v, name)
			return hero, nil
		}))
	if c, err = record.Load(bytes.NewReader(file.Bytes()), patched); err != nil {
		log.Fatal(err)
	}
	hero, err := chain.Ask[RichHero](c, address, "Ann")
	fmt.Printf("%+v %v\n", hero, err)

	// A patch that would lose data is refused.
	type PoorHero struct{ Gold int }
	_, err = record.Load(bytes.NewReader(file.Bytes()), chain.NewProgram("guild", chain.Stores(chain.NewMap[string, PoorHero]("heroes"))))
	fmt.Println(err)
	// Output:
	// {Level:3 Gold:0} <nil>
	// record: line 5: program "guild", storage "heroes": value: record_test.PoorHero has no field "Level"
}
