// Package show writes plain data for people: as in Go, but with accounts by
// name, amounts in ether, and nothing that a terminal would act on.
package show

import (
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Namer names addresses. A *chain.Chain is one.
type Namer interface{ Name(chain.Address) string }

// Value cuts long values down to so much.
const (
	mostElements = 10
	mostBytes    = 128
)

// Call writes who sends what to whom: alice → morra: Initialize{} with 1 ether.
func Call(names Namer, tx chain.Tx) string {
	what := "transfer of " + tx.Value.String()
	if tx.Msg != nil {
		if what = Value(names, tx.Msg); !tx.Value.IsZero() {
			what += " with " + tx.Value.String()
		}
	}
	return pretty.Escape(names.Name(tx.From)) + " → " + pretty.Escape(names.Name(tx.To)) + ": " + what
}

// Sent is Call for the message of a receipt.
func Sent(names Namer, r chain.Receipt) string {
	return Call(names, chain.Tx{From: r.From, To: r.To, Msg: r.Msg, Value: r.Value})
}

// Stack returns the lines of a panic's stack, and nothing for any other error.
func Stack(err error) (lines []string) {
	if panicked, ok := errors.AsType[*chain.PanicError](err); ok {
		for line := range strings.Lines(panicked.Stack) {
			lines = append(lines, pretty.Escape(strings.Replace(strings.TrimSuffix(line, "\n"), "\t", "    ", 1)))
		}
	}
	return lines
}

// TypeName returns the name of a message's type without its package, or
// "(transfer)" for nil.
func TypeName(t reflect.Type) string {
	switch {
	case t == nil:
		return "(transfer)"
	case t.Name() != "":
		return t.Name()
	case t.Kind() == reflect.Pointer:
		return "*" + TypeName(t.Elem())
	}
	return t.String()
}

// Value writes plain data or a chain.Reply on one line. It cuts long strings
// and lists short, and says so.
func Value(names Namer, value any) string {
	p := printer{names: names, brief: true}
	p.value(reflect.ValueOf(value), true)
	return p.String()
}

// Whole is Value with nothing cut.
func Whole(names Namer, value any) string {
	p := printer{names: names}
	p.value(reflect.ValueOf(value), true)
	return p.String()
}

type printer struct {
	strings.Builder
	names Namer
	brief bool
}

// value writes v. Only an outermost struct is given its type's name.
func (p *printer) value(v reflect.Value, outermost bool) {
	kind := v.Kind()
	switch {
	case !v.IsValid() || (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil():
		p.WriteString("nil")
	case kind == reflect.Interface:
		p.value(v.Elem(), true)
	case v.CanInterface() && p.special(v):
	case kind == reflect.Pointer:
		if outermost && v.Elem().Kind() == reflect.Struct { // as a message, *T is not T
			p.WriteString("&")
		}
		p.value(v.Elem(), outermost)
	case kind == reflect.String:
		text, rest := p.cut(v.Len(), mostBytes)
		p.WriteString(strconv.Quote(v.String()[:text]) + rest)
	case kind == reflect.Struct:
		p.structure(v, outermost)
	case kind == reflect.Slice || kind == reflect.Array:
		p.list(v)
	default:
		p.WriteString(pretty.Escape(fmt.Sprint(v)))
	}
}

// special writes a value that has a text of its own, and reports whether it has.
func (p *printer) special(v reflect.Value) bool {
	var text string
	switch value := v.Interface().(type) {
	case error:
		text = fmt.Sprint(value)
	case chain.Address:
		text = p.names.Name(value)
	case time.Time:
		text = value.Format(time.RFC3339Nano)
	case fmt.Stringer:
		if v.Kind() == reflect.Pointer || embeds(v.Type()) {
			return false // the method may be that of a part
		}
		text = fmt.Sprint(value) // which survives a String that panics
	default:
		return false
	}
	p.WriteString(pretty.Escape(text))
	return true
}

func embeds(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if field.Anonymous {
				return true
			}
		}
	}
	return false
}

func (p *printer) structure(v reflect.Value, outermost bool) {
	if outermost {
		p.WriteString(v.Type().Name())
	}
	p.WriteString("{")
	for i := range v.NumField() {
		if i > 0 {
			p.WriteString(", ")
		}
		p.WriteString(v.Type().Field(i).Name + ": ")
		p.value(v.Field(i), false)
	}
	p.WriteString("}")
}

func (p *printer) list(v reflect.Value) {
	if v.Type().Elem() == reflect.TypeFor[byte]() {
		n, rest := p.cut(v.Len(), mostBytes/2)
		data := make([]byte, n)
		for i := range data {
			data[i] = byte(v.Index(i).Uint())
		}
		p.WriteString("0x" + hex.EncodeToString(data) + rest)
		return
	}
	most := mostElements
	if v.Type().Elem().Size() >= 32 && v.Len() > mostElements {
		most = 2 // such as a deck of encrypted cards
	}
	n, rest := p.cut(v.Len(), most)
	p.WriteString("[")
	for i := range n {
		if i > 0 {
			p.WriteString(", ")
		}
		p.value(v.Index(i), false)
	}
	p.WriteString(rest + "]")
}

// cut returns how many of n parts to write, and a note on the others.
func (p *printer) cut(n, most int) (int, string) {
	if !p.brief || n <= most {
		return n, ""
	}
	return most, " … " + pretty.Count(uint64(n-most)) + " more"
}
