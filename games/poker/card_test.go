package poker_test

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/games/poker"
)

func equal[T any](t testing.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func is(t testing.TB, want, got error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got error %v, want %v", got, want)
	}
}

func cards(t testing.TB, text string) []poker.Card {
	t.Helper()
	var hand []poker.Card
	for field := range strings.FieldsSeq(text) {
		c, err := poker.ParseCard(field)
		is(t, nil, err)
		hand = append(hand, c)
	}
	return hand
}

func TestCardsAreNumberedByRankAndThenSuit(t *testing.T) {
	c := poker.Card(1)
	for rank, r := range strings.Fields("2 3 4 5 6 7 8 9 10 J Q K A") {
		for suit, s := range strings.Fields("♦ ♣ ♥ ♠") {
			equal(t, "text", r+s, c.String())
			equal(t, r+s, [2]int{rank, suit}, [2]int{c.Rank(), c.Suit()})
			equal(t, "parsed", []poker.Card{c, c}, cards(t, r+s+" "+r+"dchs"[suit:suit+1]))
			c++
		}
	}
}

func TestCardsAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]poker.Card{
		"As": 52, "as": 52, "AS": 52, "aS": 52, "a♠": 52, "A♤": 52, "A♠\ufe0f": 52, "  As  ": 52,
		"10♥": 35, "10H": 35, "Th": 35, "t♡": 35, "2♢": 1, "2♧": 2, "kd": 45,
	} {
		got, err := poker.ParseCard(text)
		if got != want || err != nil {
			t.Errorf("ParseCard(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestTextThatIsNoCardNamesTheCause(t *testing.T) {
	for cause, texts := range map[string][]string{
		"suit": {"", "A", "52", "Ax", "♠A", "As!", "\xff", strings.Repeat("A", 1<<16)},
		"rank": {"s", "1s", "11s", "0s", "02s", "+2s", "A s", "Ass", "AsKd", "1Ts"},
	} {
		for _, text := range texts {
			c, err := poker.ParseCard(text)
			is(t, poker.ErrBadCard, err)
			if c != 0 || !strings.Contains(err.Error(), cause) || len(err.Error()) > 200 {
				t.Errorf("ParseCard(%.20q) = %v, %v; want a short error about the %s", text, c, err, cause)
			}
		}
	}
}

func TestCardsPhasesAndEndingsMarshalAsText(t *testing.T) {
	type values struct {
		Cards   []poker.Card
		Phases  []poker.Phase
		Endings []poker.Ending
	}
	want := values{
		[]poker.Card{1, 35, 52},
		[]poker.Phase{poker.Joining, poker.Shuffling, poker.Dealing, poker.Decrypting, poker.Revealing, poker.Settling, poker.Finished},
		[]poker.Ending{poker.Unfinished, poker.Showdown, poker.Cheated, poker.Stalled, poker.Abandoned, poker.Misdeal},
	}
	text, err := json.Marshal(want)
	is(t, nil, err)
	equal(t, "JSON", `{"Cards":["2♦","10♥","A♠"],`+
		`"Phases":["joining","shuffling","dealing","decrypting","revealing","settling","finished"],`+
		`"Endings":["unfinished","showdown","cheated","stalled","abandoned","misdeal"]}`, string(text))
	for _, text := range []string{string(text), strings.ToUpper(string(text))} {
		var got values
		is(t, nil, json.Unmarshal([]byte(text), &got))
		equal(t, "read back", want, got)
	}
}

func TestUnknownValuesPrintButDoNotMarshal(t *testing.T) {
	for want, v := range map[string]encoding.TextMarshaler{
		"Card(0)": poker.Card(0), "Card(53)": poker.Card(53), "Phase(7)": poker.Phase(7), "Ending(6)": poker.Ending(6),
	} {
		equal(t, "text", want, fmt.Sprint(v))
		if text, err := v.MarshalText(); err == nil {
			t.Errorf("%v marshals as %q", v, text)
		}
	}
}

func TestUnknownTextChangesNoValue(t *testing.T) {
	for want, v := range map[string]encoding.TextUnmarshaler{
		"A♠": new(poker.Card(52)), "dealing": new(poker.Dealing), "stalled": new(poker.Stalled),
	} {
		if err := v.UnmarshalText([]byte("joker")); err == nil || !strings.Contains(err.Error(), `"joker"`) {
			t.Errorf("%v: got error %v, want one that quotes the text", v, err)
		}
		equal(t, "value", want, fmt.Sprint(v))
	}
}

func FuzzParseCard(f *testing.F) {
	for _, seed := range []string{"As", "10♥", "tD", " q♧\ufe0f ", "", "1s", "♠", "\xff♠", "AsKd"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := poker.ParseCard(text)
		if err != nil {
			is(t, poker.ErrBadCard, err)
			equal(t, "card with an error", 0, c)
			return
		}
		equal(t, "read back", []poker.Card{c}, cards(t, c.String()))
	})
}
