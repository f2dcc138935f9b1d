package record_test

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
)

// echo is a hand-written program that takes one type, and replies and emits what
// it gets.
type echo struct{ takes reflect.Type }

func echoOf(msg any) echo { return echo{reflect.TypeOf(msg)} }

func (e echo) Metadata() chain.Metadata {
	return chain.Metadata{Name: "echo", Messages: []chain.Signature{{In: e.takes, Out: e.takes}}}
}
func (echo) Init(*chain.Context, any) error      { return nil }
func (echo) Query(*chain.View, any) (any, error) { return nil, nil }
func (echo) Handle(ctx *chain.Context, msg any) (any, error) {
	ctx.Emit(msg)
	return msg, nil
}

// roundTrip checks that replay sends the message that was recorded, and returns
// the recording.
func roundTrip(t *testing.T, msg any) string {
	t.Helper()
	var sent, replayed any
	program := echoOf(msg)
	text := recordRun(t, func(c *chain.Chain) {
		address, _ := c.Deploy(chain.Address{}, program, nil)
		receipt, err := c.Send(chain.Tx{To: address, Msg: msg, GasLimit: 1 << 40})
		if sent = receipt.Msg; err != nil {
			t.Fatal(err)
		}
	}, chain.WithGasPrice(chain.Amount{}))
	watch := func(c *chain.Chain) { c.Observe(func(op chain.Op) { replayed = op.Tx.Msg }) }
	if _, err := record.ReplayWith(strings.NewReader(rewrite(t, text)), watch, program); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(sent, replayed); diff != "" {
		t.Fatalf("(-sent +replayed)\n%s", diff)
	}
	return text
}

// rewrite passes each line through a tool that sorts keys, escapes in its own
// way, and reads numbers as floats.
func rewrite(t testing.TB, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		var parsed any
		if err := errors.Join(json.Unmarshal([]byte(line), &parsed), json.NewEncoder(&out).Encode(parsed)); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

type (
	lossy   uint8
	Inner   struct{ N int8 }
	Awkward struct {
		Inner
		*Put
		N       int8
		Dropped string `json:"-"`
		Renamed string `json:"N,omitempty"`
	}
	Stamped struct {
		time.Time // its MarshalJSON would hide the other field
		Note      string
	}
	pair[A, B any] struct {
		A A
		B B
	}
)

func (lossy) MarshalText() ([]byte, error) { return []byte("?"), nil }

func TestPlainDataSurvivesExactly(t *testing.T) {
	most, _ := chain.ParseAmount("115792089237316195423570985008687907853269984665640564039457584007913129639935")
	alice := chain.AddressOf("alice")
	for _, tc := range []struct {
		value any
		want  string
	}{
		{true, `true`},
		{"", `""`},
		{"é<\"\\\n\x1b\u0085\u202e\ufffd🂡", `"é<\"\\\u000a\u001b\u0085\u202e` + "\ufffd" + `🂡"`},
		{"a\x80", `{"bytes":"0x6180"}`},
		{"\xed\xa0\x80", `{"bytes":"0xeda080"}`},
		{int64(1<<53 - 1), `9007199254740991`},
		{int64(-1 << 53), `"-9007199254740992"`},
		{int64(math.MinInt64), `"-9223372036854775808"`},
		{uint64(math.MaxUint64), `"18446744073709551615"`},
		{uintptr(7), `7`},
		{time.Second, `1000000000`},
		{chain.Gwei(1_500_000_000), `"1.5 ether"`},
		{most, `"115792089237316195423570985008687907853269984665640564039457.584007913129639935 ether"`},
		{alice, `"` + alice.String() + `"`},
		{chain.Hash{0xab}, `"0xab` + strings.Repeat("0", 62) + `"`},
		{[]byte{0, 255}, `"0x00ff"`},
		{[]byte(nil), `"0x"`},
		{json.RawMessage("{"), `"0x7b"`},
		{[0]int{}, `[]`},
		{[][]int{nil, {1}}, `[[],[1]]`},
		{lossy(3), `3`},
		{[]lossy{1, 2}, `[1,2]`},
		{struct{}{}, `{}`},
		{[]struct{}{{}, {}}, `[{},{}]`},
		{&struct{}{}, `{}`},
		{&Put{"x"}, `{"Note":"x"}`},
		{(*Put)(nil), `null`},
		{new([]int(nil)), `[]`},
		{[]***int{nil, new((**int)(nil)), new(new((*int)(nil))), new(new(new(0)))}, `[null,[null],[[null]],[[0]]]`},
		{time.Time{}, `"0001-01-01T00:00:00Z"`},
		{time.Date(2025, 1, 1, 1, 0, 0, 1, time.FixedZone("", 3601)), `"2024-12-31T23:59:59.000000001Z"`},
		{time.Date(9999, 12, 31, 23, 59, 59, 999_999_999, time.UTC), `"9999-12-31T23:59:59.999999999Z"`},
		{time.Date(10000, 1, 1, 0, 0, 0, 5, time.UTC), `{"Unix":253402300800,"Nanosecond":5}`},
		{time.Time{}.Add(-1), `{"Unix":-62135596801,"Nanosecond":999999999}`},
		{time.Unix(math.MaxInt64, 0), `{"Unix":"9223372036854775807","Nanosecond":0}`},
		{time.Unix(math.MinInt64, 0), `{"Unix":"-9223372036854775808","Nanosecond":0}`},
		{Awkward{Inner{1}, &Put{"p"}, 2, "d", "r"}, `{"Inner":{"N":1},"Put":{"Note":"p"},"N":2,"Dropped":"d","Renamed":"r"}`},
		{pair[Stamped, int]{Stamped{Note: "n"}, 1}, `{"A":{"Time":"0001-01-01T00:00:00Z","Note":"n"},"B":1}`},
	} {
		t.Run(reflect.TypeOf(tc.value).String(), func(t *testing.T) {
			if text := roundTrip(t, tc.value); strings.Count(text, `":`+tc.want+`}`) < 3 {
				t.Errorf("want %s as the message, the reply and the event in\n%s", tc.want, text)
			}
		})
	}
}

func TestLargestStringSurvives(t *testing.T) {
	skipIfShort(t)
	size := scaled(1 << 20) // and each byte takes six to write
	text := recordRun(t, func(c *chain.Chain) {
		newTable(c, jar).send(Pass{Notes: []string{strings.Repeat("\x00", size-len(chain.Address{}))}})
	})
	if mustReplay(t, text, jar); len(text) < 5*size {
		t.Errorf("the recording has only %d bytes", len(text))
	}
}

type Mixed struct {
	Flag    bool
	Small   int8
	Signed  int64
	Wide    []uint64
	Text    string
	Raw     string
	Data    [][]byte
	Fixed   [3]byte
	Address chain.Address
	Deep    []**[]*uint16
	Times   []time.Time
}

func mixed(seed int) Mixed {
	return rapid.Custom(func(t *rapid.T) Mixed {
		times := rapid.Map(rapid.Make[[2]int64](), func(n [2]int64) time.Time { return time.Unix(n[0], n[1]%1e9) })
		return Mixed{
			rapid.Bool().Draw(t, ""), rapid.Int8().Draw(t, ""), rapid.Int64().Draw(t, ""), rapid.Make[[]uint64]().Draw(t, ""),
			rapid.String().Draw(t, ""), string(rapid.Make[[]byte]().Draw(t, "")), rapid.Make[[][]byte]().Draw(t, ""),
			rapid.Make[[3]byte]().Draw(t, ""), rapid.Make[[20]byte]().Draw(t, ""), rapid.Make[[]**[]*uint16]().Draw(t, ""),
			rapid.SliceOf(times).Draw(t, ""),
		}
	}).Example(seed)
}

func TestRandomPlainDataSurvivesExactly(t *testing.T) {
	for seed := range scaled(100) {
		roundTrip(t, mixed(seed))
	}
}

func TestMessagesWithNoRouteReplay(t *testing.T) {
	text := recordRun(t, func(c *chain.Chain) {
		table := newTable(c, jar)
		for seed := range 20 {
			table.send(mixed(seed))
		}
		for _, msg := range []any{nil, struct{}{}, &Put{"a pointer"}, (*Put)(nil), Open{}, make([]byte, scaled(1<<20))} {
			table.send(msg)
			_, _ = c.Send(chain.Tx{From: table.alice, To: table.jar, Msg: msg, GasLimit: 21_250})
			_, _ = c.Deploy(table.alice, jar, msg)
			_, _ = c.Deploy(table.alice, echoOf(0), msg)
		}
	})
	mustReplay(t, text, jar, echoOf(0))
}

func TestTypesOfOneNameStayApart(t *testing.T) {
	route := func(reply string) (any, chain.Route) {
		type Twin struct{ N int }
		return Twin{1}, chain.OnCall(func(*chain.Context, Twin) (string, error) { return reply, nil })
	}
	first, firstRoute := route("first")
	type Twin struct{ S string }
	program := jarWith(put, firstRoute, chain.OnCall(func(*chain.Context, Twin) (string, error) { return "second", nil }))
	text := recordRun(t, func(c *chain.Chain) {
		table := newTable(c, program)
		table.send(Twin{"s"})
		table.send(first)
		type Twin struct{ Unrouted bool }
		table.send(Twin{})
	})
	for _, want := range []string{`"record_test.Twin":{"N"`, `"record_test.Twin#2":{"S"`, `"record_test.Twin#3":{"Unrouted"`} {
		if !strings.Contains(text, want) {
			t.Errorf("want %s in\n%s", want, text)
		}
	}
	mustReplay(t, text, program)
}
