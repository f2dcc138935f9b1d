package codec

import (
	"encoding"
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// Input is the way in which people enter a type, in the Typed dialect. The
// inspector's page knows these names.
type Input string

// The ways to enter a value.
const (
	InputBool     Input = "bool"
	InputInteger  Input = "integer"
	InputString   Input = "string"
	InputAmount   Input = "amount"
	InputAddress  Input = "address"
	InputTime     Input = "time"
	InputDuration Input = "duration"
	InputText     Input = "text" // whatever the type's UnmarshalText reads
	InputBytes    Input = "bytes"
	InputStruct   Input = "struct"
	InputArray    Input = "array"
	InputSlice    Input = "slice"
	InputPointer  Input = "pointer"
)

var inputsByKind = [...]Input{
	plain.Bool: InputBool, plain.Int: InputInteger, plain.Uint: InputInteger, plain.String: InputString,
	plain.Amount: InputAmount, plain.Address: InputAddress, plain.Time: InputTime, plain.Bytes: InputBytes,
	plain.Array: InputArray, plain.Slice: InputSlice, plain.Pointer: InputPointer, plain.Struct: InputStruct,
}

// InputOf returns the way to enter a type of plain data.
func InputOf(t *plain.Description) Input {
	switch kind := t.Kind(); {
	case kind == plain.Amount, kind == plain.Address, kind == plain.Time, kind == plain.Pointer:
	case t.Type() == reflect.TypeFor[time.Duration]():
		return InputDuration
	case readsText(t):
		return InputText
	}
	return inputsByKind[t.Kind()]
}

// isText reports whether the value is entered as one piece of text.
func (i Input) isText() bool {
	return i != InputBool && i != InputStruct && i != InputArray && i != InputSlice && i != InputPointer
}

// readsText reports whether t has an UnmarshalText. One that may come from an
// embedded field does not count, since it would fill only that field.
func readsText(t *plain.Description) bool {
	has := func(t reflect.Type) bool {
		unmarshaler := reflect.TypeFor[encoding.TextUnmarshaler]()
		return t.Implements(unmarshaler) || reflect.PointerTo(t).Implements(unmarshaler)
	}
	for f := range t.Fields() {
		if f.Embedded && has(f.Type()) {
			return false
		}
	}
	return has(t.Type())
}

func (d *Decoder) typedText(n Node, v reflect.Value, t *plain.Description, input Input) error {
	if n.Kind() != String && n.Kind() != Number {
		return errors.New("want a string or a number")
	}
	text := n.Text()
	trimmed := strings.TrimSpace(text)
	switch input {
	case InputString:
		v.SetString(text)
		return nil
	case InputInteger:
		if !setInteger(v, strings.ReplaceAll(trimmed, "_", "")) {
			least, most := t.Range()
			return fmt.Errorf("want a whole number from %d to %d, not %.40q", least, most, trimmed)
		}
		return nil
	case InputBytes:
		data, err := hex.DecodeString(strings.TrimPrefix(trimmed, "0x"))
		if err != nil {
			return fmt.Errorf("want two hex digits for each byte, not %.40q", trimmed)
		}
		return d.setBytes(v, t, data)
	case InputAddress:
		return setParsed(v, d.Address, text)
	case InputTime:
		return setParsed(v, typedTime, trimmed)
	case InputDuration:
		return setParsed(v, time.ParseDuration, trimmed)
	}
	return unmarshalText(v, []byte(text))
}

func setParsed[T any](v reflect.Value, parse func(string) (T, error), text string) error {
	value, err := parse(text)
	v.Set(reflect.ValueOf(value))
	return err
}

// typedTime takes a time with no zone to be in UTC.
func typedTime(text string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("want a time such as 2025-01-31 or 2025-01-31T12:00:00Z, not %.40q", text)
}
