package browsertest

import (
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/inspect"
	"github.com/gamechain-go/gamechain/games/tictactoe"
)

type (
	Item struct {
		Owner chain.Address
		Price chain.Amount
	}
	Order struct {
		Serial uint64
		Rush   bool
		When   time.Time
		Tag    [2]byte
		Board  tictactoe.Board
		Pair   [2]int8
		Items  []Item
		Tip    *uint32
		Note   *string
		Grid   [200]uint64
	}
	Fill     struct{ Slots int }
	Forward  struct{ Hops int }
	Tick     struct{}
	GetOrder struct{}
)

var (
	order = chain.NewVar[Order]("order")
	shelf = chain.NewMap[int, int]("shelf")

	shop = chain.NewProgram("shop",
		chain.OnMessage(func(ctx *chain.Context, m Order) error {
			order.Set(ctx, m)
			return nil
		}).Payable(),
		chain.OnMessage(func(ctx *chain.Context, m Fill) error {
			for i := range m.Slots {
				shelf.Set(ctx, i, i*i)
			}
			return ctx.Send(chain.Message{To: ctx.Self(), Msg: Tick{}, Delay: 5, GasLimit: 50_000})
		}),
		chain.OnMessage(func(ctx *chain.Context, m Forward) error {
			if m.Hops == 0 {
				return errors.New("end of the line")
			}
			ctx.Emit(m)
			return ctx.Send(chain.Message{To: ctx.Self(), Msg: Forward{m.Hops - 1}})
		}),
		chain.OnMessage(func(*chain.Context, Tick) error { return nil }).SelfOnly(),
		chain.OnQuery(func(v *chain.View, _ GetOrder) (Order, error) { return order.Get(v), nil }),
	)
)

// openShop opens the inspector of a chain that has the shop, under a deep path.
func openShop(t *testing.T) (tab, *inspect.Inspector, chain.Address) {
	t.Helper()
	needBrowser(t)
	c := chain.New()
	in := inspect.New(c)
	c.NewAccount("bob", chain.Ether(1))
	address, err := c.Deploy(c.NewAccount("alice", chain.Ether(10)), shop, nil)
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/my/tools/", in)
	return open(t, serve(t, mux)+"my/tools/"), in, address
}

// serve serves h until the test ends, and returns its URL.
func serve(t *testing.T, h http.Handler) string {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	announced, out := io.Pipe()
	done := make(chan error, 1)
	go func() { done <- errors.Join(inspect.Serve(ctx, "127.0.0.1:0", h, out), out.Close()) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return announcedURL(t, announced)
}

func TestGeneratedFormSendsAnyPlainData(t *testing.T) {
	b, in, address := openShop(t)
	b.openForm("shop", "send Order")
	b.fill(b.field("Serial", 0), "184467440737")
	// A change to the chain redraws the page, and leaves the typing alone.
	in.Do(func(c *chain.Chain) { c.Advance(7) })
	b.see("#now", "Block 7")
	b.press("09551615")

	b.click(b.field("Rush", 0))
	b.fill(b.field("When", 0), "2030-02-03 04:05")
	b.fill(b.field("Tag", 0), "0xbeef")
	b.fill(b.field("Board", 0), "X...O....")
	b.fill(b.field("[1]", 0), "-128")
	for _, owner := range []string{"nobody", "bob", "shop"} {
		b.click("#form .add")
		b.press(owner)
	}
	b.click("#form .remove")
	b.click(b.field("Set", 0))
	b.wait(b.field("Grid", 0), `e.value = "[9007199254740993" + ",0".repeat(199) + "]"`)
	b.fill(b.field("Value", 0), "1.5 eth")

	*b.refusals = 1
	price := b.field("Price", 1)
	b.fill(price, "lots\r")
	b.see("#form .result", "args.Items[1].Price: ")
	b.wait(price, `e.ariaInvalid === "true"`)
	b.look("inspector-form")
	b.fill(price, "20 gwei\r")
	b.see("#form .result", "with 1.5 ether")

	want := Order{
		Serial: math.MaxUint64, Rush: true, When: time.Date(2030, 2, 3, 4, 5, 0, 0, time.UTC), Tag: [2]byte{0xbe, 0xef},
		Board: tictactoe.Board{0: tictactoe.X, 4: tictactoe.O}, Pair: [2]int8{0, -128},
		Items: []Item{{Owner: chain.AddressOf("bob")}, {address, chain.Gwei(20)}},
		Tip:   new(uint32), Grid: [200]uint64{1<<53 + 1},
	}
	var got Order
	var err error
	in.Do(func(c *chain.Chain) { got, err = chain.Ask[Order](c, address, GetOrder{}) })
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("the stored order (-want +got): %v\n%s", err, diff)
	}

	b.openForm("shop", "ask GetOrder")
	b.click("#form .primary")
	b.see("#form .result", "Serial: 18446744073709551615")
	b.openForm("shop", "send Order")
	b.wait(price, `e.value === "20 gwei"`)
}

func TestInspectorPagesAdvancesAndGoesBack(t *testing.T) {
	b, _, _ := openShop(t)
	b.click("#snapshot")
	b.see("#notice", "Took snapshot 1")
	b.openForm("shop", "send Fill")
	b.fill(b.field("Slots", 0), "120\r")
	b.see("#storage", "1–50 of 120")
	b.click("#storage .next")
	b.see("#storage", "51–100 of 120")
	b.click("#storage .next")
	b.see("#storage", "shelf[119]")

	b.openForm("shop", "send Forward")
	b.fill(b.field("Hops", 0), "2\r")
	b.see("#receipts .children .children", "end of the line")
	b.see("#timers", "in 5 blocks")
	b.look("inspector-lists")

	b.fill("#advance input", "5\r")
	b.see("#notice", "Advanced 5 blocks, and 1 message ran")
	b.see("#receipts li", "Tick{}")
	*b.refusals = 1
	b.fill("#advance input", "99999999999999\r")
	b.see("#notice", "year 9999")

	b.click("#go-back")
	b.see("#now", "Block 0")
	b.see("#storage", "Nothing is stored")
	b.count("#receipts .receipt", 1)
}

func TestPageFollowsARestartedServer(t *testing.T) {
	needBrowser(t)
	var current atomic.Pointer[inspect.Inspector]
	restart := func(route chain.Route) {
		c := chain.New()
		if _, err := c.Deploy(c.NewAccount("alice", chain.Ether(1)), chain.NewProgram("draft", route), nil); err != nil {
			t.Fatal(err)
		}
		current.Store(inspect.New(c))
	}
	restart(chain.OnMessage(func(*chain.Context, Fill) error { return nil }))
	b := open(t, serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { current.Load().ServeHTTP(w, r) })))
	b.see("#form", "Slots")
	restart(chain.OnMessage(func(*chain.Context, Forward) error { return nil }))
	b.see("#form", "Hops")
}

func TestNarrowInspectorShowsOnePanelAtATime(t *testing.T) {
	b, _, _ := openShop(t)
	narrow := func(panel string) {
		t.Helper()
		b.do(chromedp.EmulateViewport(phone.width, phone.height))
		b.click(`[aria-controls="` + panel + `"]`)
		b.wait("main", script(`[...e.querySelectorAll("section")].filter((s) => s.checkVisibility()).map((s) => s.id).join() === %s`, panel))
	}
	narrow("send")
	b.pick("#send-program", "none: a plain transfer")
	b.fill(b.field("To", 0), "bob")
	b.fill(b.field("Value", 0), "2 ether\r")
	b.see("#form .result", "transfer with 2 ether")
	b.look("inspector-transfer")

	narrow("accounts")
	b.see("#accounts", "3 ether")
	b.look("inspector-accounts")
	narrow("accounts")
	b.click(`#accounts [href="#account=shop"]`)
	b.see("#storage", "Nothing is stored")
	b.see("#concern", "shop")
}
