package plain_test

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

func TestDescriptionGivesEachFieldItsKind(t *testing.T) {
	type Suit uint8
	type all struct {
		chain.Amount
		Who   chain.Address
		Hash  chain.Hash
		Data  []byte
		Suits []Suit
		Pair  [2]bool
		When  time.Time
		Wait  time.Duration
		Maybe *string
	}
	d := plain.Describe(reflect.TypeFor[all]())
	var got []plain.Kind
	for f := range d.Fields() {
		got = append(got, f.Kind())
		if f.Embedded != (f.Name == "Amount") || d.Type().Field(f.Index).Type != f.Type() {
			t.Errorf("the field %s is described as %+v", f.Name, f)
		}
	}
	want := []plain.Kind{plain.Amount, plain.Address, plain.Bytes, plain.Bytes, plain.Slice, plain.Array, plain.Time, plain.Int, plain.Pointer}
	if diff := cmp.Diff(want, got); diff != "" || d.Err() != nil {
		t.Errorf("%v (-want +got)\n%s", d.Err(), diff)
	}
	suits, _ := d.Field("Suits")
	if least, most := suits.Elem().Range(); least != 0 || most != math.MaxUint8 {
		t.Errorf("a suit goes from %d to %d", least, most)
	}
}

func TestTypeThatIsNotPlainHasADescriptionAndAnError(t *testing.T) {
	type link struct {
		Next *link
		Odds float64
	}
	d := plain.Describe(reflect.TypeFor[link]())
	next, _ := d.Field("Next")
	odds, _ := d.Field("Odds")
	if d.Err() == nil || next.Elem() != d || odds.Kind() != plain.Other {
		t.Errorf("got the error %v, the fields %+v and %+v", d.Err(), next, odds)
	}
}
