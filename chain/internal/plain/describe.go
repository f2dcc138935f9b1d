package plain

import (
	"iter"
	"math"
	"reflect"
	"slices"
	"sync"
	"time"
)

// Kind says what sort of data a type holds.
type Kind uint8

// The kinds of plain data, and Other for the rest.
const (
	Other Kind = iota // a float, map, interface, function or channel
	Bool
	Int  // signed, of any width
	Uint // unsigned, of any width
	String
	Amount  // chain.Amount
	Address // chain.Address
	Time    // time.Time
	Bytes   // any other array or slice of byte
	Array
	Slice
	Pointer
	Struct
)

// Description says what a type is made of. The tools read it to print, encode,
// decode and generate values. It is read-only, and safe for concurrent use.
type Description struct {
	typ    reflect.Type
	kind   Kind
	plan   *Plan // nil if there is an err
	err    error
	elem   *Description
	fields []Field
	byName map[string]int
}

// Field is a field of a struct. An embedded struct is one field, named for its type.
type Field struct {
	Name     string
	Index    int // for reflect.Value.Field
	Embedded bool
	*Description
}

var (
	descriptions sync.Map // reflect.Type to *Description
	enginePlans  *Cache
	addressType  reflect.Type
)

// Register gives this package the engine's types, which it cannot import.
// Package chain calls it when it is initialized.
func Register(plans *Cache, address reflect.Type) { enginePlans, addressType = plans, address }

// Describe returns the description of any type. If the type is not plain data,
// [Description.Err] says why, and the description may contain itself.
func Describe(t reflect.Type) *Description {
	if d, ok := descriptions.Load(t); ok {
		return d.(*Description)
	}
	d, _ := descriptions.LoadOrStore(t, describe(t, map[reflect.Type]*Description{}))
	return d.(*Description)
}

func describe(t reflect.Type, seen map[reflect.Type]*Description) *Description {
	if d := seen[t]; d != nil {
		return d
	}
	d := &Description{typ: t, kind: kindOf(t)}
	seen[t] = d
	d.plan, d.err = enginePlans.Of(t)
	switch d.kind {
	case Bytes, Array, Slice, Pointer:
		d.elem = describe(t.Elem(), seen)
	case Struct:
		d.byName = map[string]int{}
		for i := range t.NumField() {
			f := t.Field(i)
			d.fields = append(d.fields, Field{f.Name, i, f.Anonymous, describe(f.Type, seen)})
			d.byName[f.Name] = i
		}
	}
	return d
}

func kindOf(t reflect.Type) Kind {
	switch k := t.Kind(); {
	case t == enginePlans.Amount:
		return Amount
	case t == addressType:
		return Address
	case t == reflect.TypeFor[time.Time]():
		return Time
	case k >= reflect.Int && k <= reflect.Int64:
		return Int
	case k >= reflect.Uint && k <= reflect.Uintptr:
		return Uint
	case (k == reflect.Array || k == reflect.Slice) && t.Elem() == reflect.TypeFor[byte]():
		return Bytes
	}
	return otherKinds[t.Kind()]
}

var otherKinds = map[reflect.Kind]Kind{
	reflect.Bool: Bool, reflect.String: String, reflect.Array: Array,
	reflect.Slice: Slice, reflect.Pointer: Pointer, reflect.Struct: Struct,
}

// Type returns the type that is described.
func (d *Description) Type() reflect.Type { return d.typ }

// Kind returns the type's kind.
func (d *Description) Kind() Kind { return d.kind }

// Err says why the type is not plain data. It is nil for plain data.
func (d *Description) Err() error { return d.err }

// Detach is [Plan.Detach] for a settable value of the type, which must be plain data.
func (d *Description) Detach(v reflect.Value) { d.plan.Detach(v.Addr().UnsafePointer()) }

// Elem describes the elements of an Array, a Slice or Bytes, or the target of a
// Pointer. It is nil for other kinds.
func (d *Description) Elem() *Description { return d.elem }

// Len returns the length of an array, which may be of bytes. For any other type,
// fixed is false.
func (d *Description) Len() (n int, fixed bool) {
	if d.typ.Kind() != reflect.Array {
		return 0, false
	}
	return d.typ.Len(), true
}

// Range returns the smallest and the largest value of an Int or a Uint.
func (d *Description) Range() (least int64, most uint64) {
	spare := 64 - d.typ.Bits()
	if d.kind == Int {
		return int64(math.MinInt64) >> spare, uint64(math.MaxInt64) >> spare
	}
	return 0, uint64(math.MaxUint64) >> spare
}

// Fields yields the fields of a Struct in order, and nothing for other kinds.
func (d *Description) Fields() iter.Seq[Field] { return slices.Values(d.fields) }

// NumFields returns the number of fields that Fields yields.
func (d *Description) NumFields() int { return len(d.fields) }

// Field returns the field with that name. It does not look inside embedded structs.
func (d *Description) Field(name string) (Field, bool) {
	if i, ok := d.byName[name]; ok {
		return d.fields[i], true
	}
	return Field{}, false
}
