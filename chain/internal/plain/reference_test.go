package plain_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"reflect"
	"time"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// The functions here do by reflection, as simply as can be, what a Plan does
// through offsets.

// amount stands for the engine's Amount: four limbs, lowest first.
type amount struct{ Limbs [4]uint64 }

var (
	amountType = reflect.TypeFor[amount]()
	timeType   = reflect.TypeFor[time.Time]()
)

// scalarWidth returns the bytes of a type that has no parts, or 0.
func scalarWidth(t reflect.Type) int {
	switch v := reflect.Zero(t); {
	case t == amountType:
		return 32
	case t == timeType, t.Kind() == reflect.Int, t.Kind() == reflect.Uint, t.Kind() == reflect.Uintptr:
		return 8
	case v.CanInt(), v.CanUint(), t.Kind() == reflect.Bool:
		return int(t.Size())
	}
	return 0
}

func isRunOfBytes(t reflect.Type) bool {
	return t.Kind() == reflect.String || t.Kind() != reflect.Struct && t.Elem().Kind() == reflect.Uint8
}

// partsOf returns the fields or elements of a value. A pointer has one or none.
func partsOf(v reflect.Value) (parts []reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			parts = append(parts, field)
		}
	case reflect.Pointer:
		if !v.IsNil() {
			parts = append(parts, v.Elem())
		}
	default:
		for i := range v.Len() {
			parts = append(parts, v.Index(i))
		}
	}
	return parts
}

func hasLength(t reflect.Type) bool { return t.Kind() != reflect.Struct && t.Kind() != reflect.Array }

func copyOf(v reflect.Value) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	switch {
	case v.Type() == timeType:
		t := v.Interface().(time.Time)
		out.Set(reflect.ValueOf(time.Unix(t.Unix(), int64(t.Nanosecond())).UTC()))
		return out
	case scalarWidth(v.Type()) > 0, v.Kind() == reflect.String:
		out.Set(v)
		return out
	case v.Kind() == reflect.Slice && v.Len() > 0:
		out.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
	case v.Kind() == reflect.Pointer && !v.IsNil():
		out.Set(reflect.New(v.Type().Elem()))
	}
	into := partsOf(out)
	for i, part := range partsOf(v) {
		into[i].Set(copyOf(part))
	}
	return out
}

func sizeOf(v reflect.Value) (size plain.Size) {
	if width := scalarWidth(v.Type()); width > 0 {
		return plain.Size{Bytes: int64(width), Words: 1}
	}
	if hasLength(v.Type()) {
		size.Words = 2
	}
	parts := partsOf(v)
	if isRunOfBytes(v.Type()) {
		return plain.Size{Bytes: int64(len(parts)), Words: size.Words + int64(len(parts)+31)/32}
	}
	for _, part := range parts {
		s := sizeOf(part)
		if v.Kind() != reflect.Struct {
			s.Bytes = max(s.Bytes, 1)
		}
		size.Bytes, size.Words = size.Bytes+s.Bytes, size.Words+s.Words
	}
	return size
}

func encode(out []byte, v reflect.Value) []byte {
	switch {
	case v.Type() == timeType:
		t := v.Interface().(time.Time)
		return binary.AppendUvarint(binary.AppendVarint(out, t.Unix()+62_135_596_800), uint64(t.Nanosecond()))
	case v.Kind() == reflect.Bool && v.Bool():
		return append(out, 1)
	case v.Kind() == reflect.Bool:
		return append(out, 0)
	case v.CanInt():
		return binary.AppendVarint(out, v.Int())
	case v.CanUint():
		return binary.AppendUvarint(out, v.Uint())
	}
	parts := partsOf(v)
	if hasLength(v.Type()) {
		out = binary.AppendUvarint(out, uint64(len(parts)))
	}
	for _, part := range parts {
		if isRunOfBytes(v.Type()) {
			out = append(out, byte(part.Uint()))
		} else {
			out = encode(out, part)
		}
	}
	return out
}

func compare(a, b reflect.Value) (order int) {
	switch {
	case a.Kind() == reflect.Bool:
		return bytes.Compare(encode(nil, a), encode(nil, b))
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.Type() == amountType:
		for i := range 4 {
			order = cmp.Or(compare(a.Field(0).Index(i), b.Field(0).Index(i)), order)
		}
		return order
	}
	others := partsOf(b)
	for i, part := range partsOf(a) {
		order = cmp.Or(order, compare(part, others[i]))
	}
	return order
}

// storage is a value's words as Solidity would lay them out, by a name for each
// place. A word lists those of its fields that are not zero.
type storage map[string]string

// packedWidth returns the bytes of a type that may share a word, or 0.
func packedWidth(t reflect.Type) int {
	if t.Kind() == reflect.Array && isRunOfBytes(t) && t.Len() <= 32 {
		return t.Len()
	}
	return scalarWidth(t)
}

func storageOf(v reflect.Value) storage {
	s := storage{}
	if v.IsValid() {
		s.pack("", []reflect.Value{v})
	}
	return s
}

func (s storage) pack(at string, values []reflect.Value) {
	var word string
	room := 0
	for i, v := range values {
		here := string(binary.AppendUvarint([]byte(at+"."), uint64(i)))
		width := packedWidth(v.Type())
		switch {
		case v.Type().Size() == 0:
			continue
		case width == 0:
			room = 0
			s.spread(here, v)
			continue
		case width > room:
			word, room = here, 32
			s[word] = ""
		}
		if room -= width; !v.IsZero() {
			s[word] = string(encode([]byte(s[word]+here), v))
		}
	}
}

// spread lays out a value that has words of its own.
func (s storage) spread(at string, v reflect.Value) {
	parts := partsOf(v)
	if hasLength(v.Type()) {
		short := isRunOfBytes(v.Type()) && v.Kind() != reflect.Pointer && len(parts) < 32
		switch {
		case len(parts) == 0:
			s[at] = ""
		case short:
			s[at] = string(encode([]byte("short"), v))
			return
		default:
			s[at] = string(binary.AppendUvarint(nil, uint64(len(parts))))
		}
	}
	s.pack(at, parts)
}

func changeOf(before, after storage) (c plain.Change) {
	count := func(was, is string) {
		switch {
		case was == "" && is == "":
			c.Blank++
		case was == is:
			c.Kept++
		case was == "":
			c.Fresh++
		case is == "":
			c.Cleared++
		default:
			c.Changed++
		}
	}
	for at, was := range before {
		count(was, after[at])
	}
	for at, is := range after {
		if _, counted := before[at]; !counted {
			count("", is)
		}
	}
	return c
}
