package inspect

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
)

// A kind is a way in which people enter a value.
type kind string

const (
	kindBool     kind = "bool"
	kindInteger  kind = "integer"
	kindString   kind = "string"
	kindAmount   kind = "amount"
	kindAddress  kind = "address"
	kindTime     kind = "time"
	kindDuration kind = "duration"
	kindText     kind = "text" // whatever the type's UnmarshalText reads
	kindBytes    kind = "bytes"
	kindStruct   kind = "struct"
	kindArray    kind = "array"
	kindSlice    kind = "slice"
	kindPointer  kind = "pointer"
)

var (
	kindsByType = map[reflect.Type]kind{
		reflect.TypeFor[chain.Amount]():  kindAmount,
		reflect.TypeFor[chain.Address](): kindAddress,
		reflect.TypeFor[time.Time]():     kindTime,
		reflect.TypeFor[time.Duration](): kindDuration,
	}
	kindsByKind = map[reflect.Kind]kind{
		reflect.Bool:    kindBool,
		reflect.String:  kindString,
		reflect.Struct:  kindStruct,
		reflect.Array:   kindArray,
		reflect.Slice:   kindSlice,
		reflect.Pointer: kindPointer,
	}
)

// kindOf takes a type of plain data.
func kindOf(t reflect.Type) kind {
	if k, ok := kindsByType[t]; ok {
		return k
	}
	switch k, ok := kindsByKind[t.Kind()]; {
	case readsText(t):
		return kindText
	case !ok:
		return kindInteger
	case (k == kindArray || k == kindSlice) && t.Elem() == reflect.TypeFor[byte]():
		return kindBytes
	default:
		return k
	}
}

// readsText reports whether t has an UnmarshalText. One that may come from an
// embedded field does not count, since it would fill only that field.
func readsText(t reflect.Type) bool {
	has := func(t reflect.Type) bool {
		unmarshaler := reflect.TypeFor[encoding.TextUnmarshaler]()
		return t.Implements(unmarshaler) || reflect.PointerTo(t).Implements(unmarshaler)
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Anonymous && has(f.Type) {
				return false
			}
		}
	}
	return t.Kind() != reflect.Pointer && has(t)
}

// A shape tells the page what inputs a type needs.
type shape struct {
	Kind   kind    `json:"kind"`
	Type   string  `json:"type"`
	Name   string  `json:"name,omitempty"`   // of a struct's field
	Fields []shape `json:"fields,omitempty"` // of a struct
	Elem   *shape  `json:"elem,omitempty"`   // of an array, slice or pointer
	Length int     `json:"length,omitempty"` // of an array, of bytes too
}

func shapeOf(t reflect.Type) shape {
	s := shape{Kind: kindOf(t), Type: show.TypeName(t)}
	switch s.Kind {
	case kindStruct:
		for f := range t.Fields() {
			field := shapeOf(f.Type)
			field.Name = f.Name
			s.Fields = append(s.Fields, field)
		}
	case kindArray, kindSlice, kindPointer:
		s.Elem = new(shapeOf(t.Elem()))
	}
	if t.Kind() == reflect.Array && s.Kind != kindText && s.Kind != kindAddress {
		s.Length = t.Len()
	}
	return s
}

// integerRange says which numbers an integer type holds.
func integerRange(v reflect.Value) string {
	spare := 64 - v.Type().Bits()
	if v.CanInt() {
		return fmt.Sprintf("%d to %d", int64(math.MinInt64)>>spare, int64(math.MaxInt64)>>spare)
	}
	return fmt.Sprintf("0 to %d", uint64(math.MaxUint64)>>spare)
}
