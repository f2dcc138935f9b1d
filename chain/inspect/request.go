package inspect

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
)

// A node is parsed JSON: nil, a bool, a json.Number, a string, a []node or an object.
type node any

type object map[string]node

// readFields returns the fields of a POST's body, or of a GET's query.
func readFields(w http.ResponseWriter, r *http.Request, known []string) (fields object, err error) {
	if r.Method == http.MethodPost {
		fields, err = readBody(http.MaxBytesReader(w, r.Body, maxBody))
	} else {
		fields, err = readQuery(r.URL.RawQuery)
	}
	if err != nil {
		return nil, err
	}
	return fields, fields.only(known)
}

func readQuery(query string) (object, error) {
	values, err := url.ParseQuery(query)
	if err != nil {
		return nil, within("query", err)
	}
	fields := object{}
	for name := range values {
		fields[name] = values.Get(name)
	}
	return fields, nil
}

func readBody(r io.Reader) (object, error) {
	body, err := io.ReadAll(r)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, &refusal{http.StatusRequestEntityTooLarge, "body", fmt.Sprintf("may have at most %d bytes", maxBody)}
	}
	if err != nil {
		return nil, within("body", err)
	}
	if len(body) == 0 {
		return nil, nil
	}
	d := json.NewDecoder(bytes.NewReader(body))
	d.UseNumber()
	root, err := parse(d, 0)
	if _, named := errors.AsType[*refusal](err); named {
		return nil, err
	}
	if err != nil {
		return nil, within("body", err)
	}
	fields, ok := root.(object)
	if _, err := d.Token(); !ok || !errors.Is(err, io.EOF) {
		return nil, within("body", errors.New("want one JSON object"))
	}
	return fields, nil
}

// parse goes token by token, so that even an error of syntax names its field.
func parse(d *json.Decoder, depth int) (node, error) {
	token, err := next(d)
	switch {
	case err != nil:
		return nil, err
	case depth > maxDepth:
		return nil, fmt.Errorf("JSON may nest %d deep", maxDepth)
	case token == json.Delim('['):
		return parseList(d, depth)
	case token == json.Delim('{'):
		return parseObject(d, depth)
	}
	return token, nil
}

func parseList(d *json.Decoder, depth int) (node, error) {
	var list []node
	for d.More() {
		item, err := parse(d, depth+1)
		if err != nil {
			return nil, within(index(len(list)), err)
		}
		list = append(list, item)
	}
	_, err := next(d)
	return list, err
}

func parseObject(d *json.Decoder, depth int) (node, error) {
	fields := object{}
	name := ""
	for {
		token, err := next(d)
		switch {
		case err != nil && name != "":
			return nil, within(name, err) // as in {"value": 1 ether}
		case err != nil:
			return nil, err
		case token == json.Delim('}'):
			return fields, nil
		}
		name, _ = token.(string)
		if _, repeated := fields[name]; repeated {
			return nil, within(name, errors.New("given twice"))
		}
		if fields[name], err = parse(d, depth+1); err != nil {
			return nil, within(name, err)
		}
	}
}

func next(d *json.Decoder) (json.Token, error) {
	token, err := d.Token()
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, fmt.Errorf("bad JSON: %w", err)
	}
	return token, nil
}

// only refuses a field that is not one of the known ones.
func (o object) only(known []string) error {
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if !slices.Contains(known, name) {
			return within(name, fmt.Errorf("no such field; there are %q", known))
		}
	}
	return nil
}

// within lays an error at the door of a field, or of a part of that field if
// the error names one already.
func within(field string, err error) error {
	if field == "" {
		field = `""`
	}
	inner, ok := errors.AsType[*refusal](err)
	switch {
	case !ok:
		return &refusal{http.StatusBadRequest, field, err.Error()}
	case strings.HasPrefix(inner.field, "["):
		return &refusal{inner.status, field + inner.field, inner.reason}
	}
	return &refusal{inner.status, field + "." + inner.field, inner.reason}
}

func index(i int) string { return fmt.Sprintf("[%d]", i) }

// A request hands out its fields as Go values. After the first error it does
// nothing, so a handler reads all its fields and then checks err once.
type request struct {
	fields  object
	decoder decoder
	err     error
}

func newRequest(fields object, address func(string) (chain.Address, error)) *request {
	return &request{fields: fields, decoder: decoder{address: address, memory: maxMemory}}
}

// refuse records an error in a field, if there is one and it is the first.
func (r *request) refuse(field string, err error) {
	if r.err == nil && err != nil {
		r.err = within(field, err)
	}
}

// value returns a field as a value of type t, which is zero if the field is missing.
func (r *request) value(field string, t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	if r.err == nil {
		r.refuse(field, r.decoder.decode(v, r.fields[field]))
	}
	return v
}

func optional[T any](r *request, field string) T {
	value, _ := reflect.TypeAssert[T](r.value(field, reflect.TypeFor[T]()))
	return value
}

func required[T any](r *request, field string) T {
	if r.fields[field] == nil {
		r.refuse(field, errors.New("missing"))
	}
	return optional[T](r, field)
}
