package record

import (
	"encoding"
	"encoding/hex"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// decode is the inverse of appendValue. It fills in v, which must be zero, and
// begins its errors with the path below v, such as ".Deck[3]: ".
//
// It wants every field and element, so what it allocates is bounded by the
// length of the line.
func decode(n node, v reflect.Value) error {
	switch t := v.Type(); {
	case t == addressType, t == amountType:
		return decodeText(n, v.Addr().Interface().(encoding.TextUnmarshaler))
	case t == timeType:
		return decodeTime(n, v.Addr().Interface().(*time.Time))
	case v.CanInt(), v.CanUint():
		return decodeInteger(n, v)
	}
	switch v.Kind() {
	case reflect.Bool:
		b, ok := n.(bool)
		v.SetBool(b)
		return expect(ok, "true or false", n)
	case reflect.String:
		return decodeString(n, v)
	case reflect.Array, reflect.Slice:
		if v.Type().Elem() == byteType {
			return decodeBytes(n, v)
		}
		return decodeList(n, v)
	case reflect.Pointer:
		return decodePointer(n, v)
	case reflect.Struct:
		return decodeStruct(n, v)
	}
	return fmt.Errorf(": %v is not plain data", v.Type())
}

func expect(ok bool, what string, n node) error {
	if ok {
		return nil
	}
	return fmt.Errorf(": want %s, and it is %s", what, quote(n))
}

// within puts a step before the path of an error.
func within(step string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s%w", step, err)
}

func decodeText(n node, into encoding.TextUnmarshaler) error {
	s, ok := n.(string)
	if !ok {
		return expect(false, "a string", n)
	}
	return within(": ", into.UnmarshalText([]byte(s)))
}

func decodeTime(n node, into *time.Time) error {
	if _, ok := n.(object); ok {
		var t unixTime
		err := decode(n, reflect.ValueOf(&t).Elem())
		*into = time.Unix(t.Unix, int64(t.Nanosecond)).UTC()
		return err
	}
	s, _ := n.(string)
	t, err := time.Parse(time.RFC3339Nano, strings.Replace(s, " ", "T", 1)) // RFC 3339 allows a space
	*into = t.UTC()
	return expect(err == nil, `a time such as "2025-01-01T00:00:00Z"`, n)
}

func decodeInteger(n node, v reflect.Value) (err error) {
	digits, _ := asText(n).(string)
	if v.CanInt() {
		var i int64
		i, err = strconv.ParseInt(digits, 10, v.Type().Bits())
		v.SetInt(i)
	} else {
		var u uint64
		u, err = strconv.ParseUint(digits, 10, v.Type().Bits())
		v.SetUint(u)
	}
	if err != nil {
		return expect(false, "an integer that fits in "+v.Kind().String(), n)
	}
	return nil
}

func decodeString(n node, v reflect.Value) error {
	if o, ok := n.(object); ok && len(o) == 1 && o["bytes"] != nil {
		data, err := parseHex(o["bytes"])
		v.SetString(string(data))
		return within(".bytes", err)
	}
	s, ok := n.(string)
	v.SetString(s)
	return expect(ok, "a string", n)
}

func parseHex(n node) ([]byte, error) {
	s, _ := n.(string)
	digits, prefixed := strings.CutPrefix(s, "0x")
	data, err := hex.DecodeString(digits)
	return data, expect(prefixed && err == nil, "0x and pairs of hex digits", n)
}

func decodeBytes(n node, v reflect.Value) error {
	data, err := parseHex(n)
	switch {
	case err != nil:
		return err
	case v.Kind() == reflect.Slice:
		v.SetBytes(data)
	case len(data) != v.Len():
		return fmt.Errorf(": want %d bytes, and it has %d", v.Len(), len(data))
	default:
		copy(v.Bytes(), data)
	}
	return nil
}

func decodeList(n node, v reflect.Value) error {
	list, ok := n.([]node)
	switch {
	case !ok:
		return expect(false, "a list", n)
	case v.Kind() == reflect.Array && len(list) != v.Len():
		return fmt.Errorf(": want %d elements, and it has %d", v.Len(), len(list))
	}
	for i, element := range list {
		if v.Kind() == reflect.Slice {
			v.Grow(1)
			v.SetLen(i + 1)
		}
		if err := decode(element, v.Index(i)); err != nil {
			return within("["+strconv.Itoa(i)+"]", err)
		}
	}
	return nil
}

func decodePointer(n node, v reflect.Value) error {
	if n == nil {
		return nil
	}
	target := v.Type().Elem()
	if target.Kind() == reflect.Pointer {
		list, _ := n.([]node)
		if len(list) != 1 {
			return expect(false, "null or a list of one pointer", n)
		}
		n = list[0]
	}
	v.Set(reflect.New(target))
	return decode(n, v.Elem())
}

func decodeStruct(n node, v reflect.Value) error {
	o, ok := n.(object)
	if !ok {
		return expect(false, "an object", n)
	}
	if err := checkFields(o, v.Type()); err != nil {
		return err
	}
	for field, value := range v.Fields() {
		member, ok := o[field.Name]
		if !ok {
			return fmt.Errorf(": the field %s is missing", field.Name)
		}
		if err := decode(member, value); err != nil {
			return within("."+field.Name, err)
		}
	}
	return nil
}

// checkFields makes sure that a struct has a field for each key.
func checkFields(o object, t reflect.Type) error {
	for _, key := range sortedKeys(o) {
		if field, ok := t.FieldByName(key); !ok || len(field.Index) > 1 {
			return fmt.Errorf(": %v has no field %s", t, quote(key))
		}
	}
	return nil
}
