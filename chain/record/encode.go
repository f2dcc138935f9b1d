package record

import (
	"encoding/hex"
	"fmt"
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/gamechain-go/gamechain/chain"
)

// The types that are not written by their kind. No other type's methods or tags
// have a say, since nothing makes them keep a value whole.
var (
	addressType = reflect.TypeFor[chain.Address]()
	amountType  = reflect.TypeFor[chain.Amount]()
	timeType    = reflect.TypeFor[time.Time]()
	replyType   = reflect.TypeFor[chain.Reply]()
	byteType    = reflect.TypeFor[byte]()
)

const (
	// maxExact is the largest integer that survives tools which read JSON
	// numbers as floats. Larger ones are written as strings.
	maxExact = 1<<53 - 1

	// The Unix times of the years 1 to 9999, which RFC 3339 can write.
	firstSecond, lastSecond = -62135596800, 253402300799
)

// appendTyped writes a value whose type the reader cannot know, as an object
// with the type's name for its one key.
func appendTyped(b []byte, name string, value any) []byte {
	return append(appendValue(appendKey(append(b, '{'), name), reflect.ValueOf(value)), '}')
}

// appendAny is appendTyped under the type's usual name, or null for nil.
func appendAny(b []byte, value any) []byte {
	if value == nil {
		return append(b, "null"...)
	}
	return appendTyped(b, reflect.TypeOf(value).String(), value)
}

// appendValue writes plain data or a chain.Reply. It leaves lists unfinished
// once b is longer than a line may be.
func appendValue(b []byte, v reflect.Value) []byte {
	switch t := v.Type(); {
	case t == addressType, t == amountType:
		return appendQuoted(b, v.Interface().(fmt.Stringer).String())
	case t == timeType:
		return appendTime(b, v.Interface().(time.Time))
	case t == replyType:
		return appendReply(b, v.Interface().(chain.Reply))
	case v.CanInt():
		return appendInt(b, v.Int())
	case v.CanUint():
		return appendUint(b, v.Uint())
	}
	switch v.Kind() {
	case reflect.Bool:
		return strconv.AppendBool(b, v.Bool())
	case reflect.String:
		return appendString(b, v.String())
	case reflect.Array, reflect.Slice:
		return appendList(b, v)
	case reflect.Pointer:
		return appendPointer(b, v)
	}
	b = append(b, '{')
	for field, value := range v.Fields() {
		b = appendValue(appendKey(b, field.Name), value)
	}
	return append(b, '}')
}

func appendInt(b []byte, n int64) []byte {
	if n < -maxExact || n > maxExact {
		return appendQuoted(b, strconv.FormatInt(n, 10))
	}
	return strconv.AppendInt(b, n, 10)
}

func appendUint(b []byte, n uint64) []byte {
	if n > maxExact {
		return appendQuoted(b, strconv.FormatUint(n, 10))
	}
	return strconv.AppendUint(b, n, 10)
}

func appendString(b []byte, s string) []byte {
	if utf8.ValidString(s) {
		return appendQuoted(b, s)
	}
	return append(appendHex(append(b, `{"bytes":`...), []byte(s)), '}')
}

func appendHex(b, data []byte) []byte {
	return append(hex.AppendEncode(append(b, `"0x`...), data), '"')
}

func appendTime(b []byte, t time.Time) []byte {
	if seconds := t.Unix(); seconds < firstSecond || seconds > lastSecond {
		return appendValue(b, reflect.ValueOf(unixTime{seconds, uint32(t.Nanosecond())}))
	}
	return appendQuoted(b, t.UTC().Format(time.RFC3339Nano))
}

// unixTime is the form of a time outside the years 1 to 9999.
type unixTime struct {
	Unix       int64
	Nanosecond uint32
}

func appendList(b []byte, v reflect.Value) []byte {
	if v.Type().Elem() == byteType {
		data := make([]byte, v.Len())
		reflect.Copy(reflect.ValueOf(data), v)
		return appendHex(b, data)
	}
	b = append(b, '[')
	for i := 0; i < v.Len() && len(b) <= maxLine; i++ {
		b = appendValue(appendComma(b), v.Index(i))
	}
	return append(b, ']')
}

func appendPointer(b []byte, v reflect.Value) []byte {
	switch {
	case v.IsNil():
		return append(b, "null"...)
	case v.Elem().Kind() == reflect.Pointer: // brackets tell which of the two is nil
		return append(appendValue(append(b, '['), v.Elem()), ']')
	}
	return appendValue(b, v.Elem())
}

func appendReply(b []byte, r chain.Reply) []byte {
	b = appendString(append(b, `{"Key":`...), r.Key)
	b = append(appendAny(append(b, `,"Value":`...), r.Value), `,"Err":`...)
	if r.Err == nil {
		return append(b, "null}"...)
	}
	return append(appendQuoted(b, causeOf(r.Err)), '}')
}
