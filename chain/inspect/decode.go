package inspect

import (
	"encoding"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/gamechain-go/gamechain/chain"
)

// A decoder turns JSON into plain data.
type decoder struct {
	address func(nameOrHex string) (chain.Address, error)
	memory  uint64 // bytes left, since a short list of nulls can stand for huge values
}

// decode fills in v, which is zero. Null leaves it so.
func (d *decoder) decode(v reflect.Value, n node) error {
	if n == nil {
		return nil
	}
	switch k := kindOf(v.Type()); k {
	case kindPointer:
		if err := d.reserve(v.Type().Elem(), 1); err != nil {
			return err
		}
		v.Set(reflect.New(v.Type().Elem()))
		return d.decode(v.Elem(), n)
	case kindStruct:
		return d.structure(v, n)
	case kindArray, kindSlice:
		return d.list(v, n)
	case kindBool:
		b, ok := n.(bool)
		if !ok {
			return errors.New("want true or false")
		}
		v.SetBool(b)
		return nil
	default:
		switch text := n.(type) {
		case string:
			return d.scalar(v, k, text)
		case json.Number:
			return d.scalar(v, k, text.String())
		}
		return errors.New("want a string or a number")
	}
}

func (d *decoder) reserve(t reflect.Type, count int) error {
	size := uint64(t.Size())
	if count > 0 && size > d.memory/uint64(count) {
		return fmt.Errorf("the message would take up more than %d bytes", maxMemory)
	}
	d.memory -= size * uint64(count)
	return nil
}

func (d *decoder) structure(v reflect.Value, n node) error {
	fields, ok := n.(object)
	if !ok {
		return errors.New("want an object")
	}
	var names []string
	for f := range v.Type().Fields() {
		names = append(names, f.Name)
	}
	if err := fields.only(names); err != nil {
		return err
	}
	for i, name := range names {
		if err := d.decode(v.Field(i), fields[name]); err != nil {
			return within(name, err)
		}
	}
	return nil
}

func (d *decoder) list(v reflect.Value, n node) error {
	items, ok := n.([]node)
	if !ok {
		return errors.New("want a list")
	}
	if err := d.resize(v, len(items), "items"); err != nil {
		return err
	}
	for i, item := range items {
		if err := d.decode(v.Index(i), item); err != nil {
			return within(index(i), err)
		}
	}
	return nil
}

// resize gives a slice that length, and checks that an array has it.
func (d *decoder) resize(v reflect.Value, length int, unit string) error {
	if v.Kind() == reflect.Array {
		if length != v.Len() {
			return fmt.Errorf("want %d %s, not %d", v.Len(), unit, length)
		}
		return nil
	}
	if err := d.reserve(v.Type().Elem(), length); err != nil {
		return err
	}
	v.Set(reflect.MakeSlice(v.Type(), length, length))
	return nil
}

func (d *decoder) scalar(v reflect.Value, k kind, text string) error {
	trimmed := strings.TrimSpace(text)
	switch k {
	case kindString:
		v.SetString(text)
		return nil
	case kindInteger:
		return setInteger(v, trimmed)
	case kindBytes:
		return d.bytes(v, trimmed)
	case kindAddress:
		return set(v, d.address, text)
	case kindTime:
		return set(v, parseTime, trimmed)
	case kindDuration:
		return set(v, time.ParseDuration, trimmed)
	}
	return v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
}

func set[T any](v reflect.Value, parse func(string) (T, error), text string) error {
	value, err := parse(text)
	v.Set(reflect.ValueOf(value))
	return err
}

// setInteger reads decimal digits, which underscores may group.
func setInteger(v reflect.Value, text string) error {
	digits, bits := strings.ReplaceAll(text, "_", ""), v.Type().Bits()
	if v.CanInt() {
		if n, err := strconv.ParseInt(digits, 10, bits); err == nil {
			v.SetInt(n)
			return nil
		}
	} else if n, err := strconv.ParseUint(digits, 10, bits); err == nil {
		v.SetUint(n)
		return nil
	}
	return fmt.Errorf("want a whole number from %s, not %.40q", integerRange(v), text)
}

func (d *decoder) bytes(v reflect.Value, text string) error {
	data, err := hex.DecodeString(strings.TrimPrefix(text, "0x"))
	if err != nil {
		return fmt.Errorf("want two hex digits for each byte, not %.40q", text)
	}
	if err := d.resize(v, len(data), "bytes"); err != nil {
		return err
	}
	copy(v.Bytes(), data)
	return nil
}

// parseTime takes a time with no zone to be in UTC.
func parseTime(text string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("want a time such as 2025-01-31 or 2025-01-31T12:00:00Z, not %.40q", text)
}
