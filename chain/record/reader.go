package record

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/gamechain-go/gamechain/chain/internal/codec"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// maxValueMemory is enough for any value that fits in a line. The worst case is a
// list of empty slices, which take 3 bytes to write and 24 to hold.
const maxValueMemory = 8 * maxLine

var (
	errLongLine = errors.New("the line is over the limit of 16 MiB")
	errUTF16    = errors.New("the file is UTF-16 or UTF-32; save it as UTF-8")
	bom         = []byte("\ufeff")
)

// reader goes through the lines of a recording that are not blank.
type reader struct {
	in     *bufio.Reader
	buffer []byte
	tree   codec.Tree
	number int64     // of the last line read
	sum    *checksum // of the lines so far, or nil if nothing will verify it
}

// recorded is one line of a recording.
type recorded struct {
	number int64
	text   []byte     // valid until the next line is read
	object codec.Node // likewise
	err    error      // the first error in reading its members
}

func lineError(number int64, err error) error {
	return fmt.Errorf("record: line %d: %w", number, err)
}

// next returns the next line. At the end of the input, or of a last line that
// stops short, the error wraps ErrCutOff.
func (r *reader) next() (*recorded, error) {
	text, err := r.nextText()
	switch {
	case errors.Is(err, io.EOF) && r.number == 0:
		return nil, fmt.Errorf("%w before line 1: the file is empty", ErrCutOff)
	case errors.Is(err, io.EOF):
		return nil, fmt.Errorf("%w after line %d", ErrCutOff, r.number)
	case err != nil:
		return nil, err
	}
	l := &recorded{number: r.number, text: text}
	if l.object, err = parseLine(&r.tree, text); err == nil {
		if r.sum != nil {
			r.sum.add(l.object)
		}
		return l, nil
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		if _, err := r.nextText(); errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("%w in line %d", ErrCutOff, l.number)
		}
		err = errors.New("the JSON object does not end on this line; each needs exactly one line")
	}
	return nil, lineError(l.number, err)
}

// nextText returns the next line that is not blank, or io.EOF.
func (r *reader) nextText() ([]byte, error) {
	for {
		text, err := r.readLine()
		if errors.Is(err, io.EOF) {
			return nil, err
		}
		if r.number++; err != nil {
			return nil, lineError(r.number, err)
		}
		if text = bytes.TrimSpace(text); len(text) > 0 {
			return text, nil
		}
	}
}

// readLine stops reading soon after the limit, however long the line is.
func (r *reader) readLine() ([]byte, error) {
	r.buffer = r.buffer[:0]
	for {
		part, err := r.in.ReadSlice('\n')
		if len(part) > cap(r.buffer)-len(r.buffer) {
			r.buffer = slices.Grow(r.buffer, len(r.buffer)+len(part)) // doubling leaves less garbage than append
		}
		r.buffer = append(r.buffer, part...)
		text := bytes.TrimSuffix(bytes.TrimSuffix(r.buffer, []byte("\n")), []byte("\r"))
		if r.number == 0 {
			if text = bytes.TrimPrefix(text, bom); bytes.IndexByte(text[:min(len(text), 4)], 0) >= 0 && bytes.IndexByte(text, '{') >= 0 {
				return nil, errUTF16
			}
		}
		switch {
		case len(text) > maxLine:
			return nil, errLongLine
		case err == nil, err == io.EOF && len(r.buffer) > 0:
			return text, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return nil, err
		}
	}
}

// parseLine parses a line that is not blank. If the line stops before the end of
// its object, the error wraps io.ErrUnexpectedEOF.
func parseLine(tree *codec.Tree, text []byte) (codec.Node, error) {
	if text[0] != '{' {
		return codec.Node{}, fmt.Errorf("want a JSON object, and the line is %s", codec.Quote(string(text[:min(len(text), 1000)])))
	}
	object, err := tree.Parse(text, codec.MaxDepth)
	if inner, ok := errors.AsType[*codec.Error](err); ok {
		inner.Path = pretty.Escape(codec.Clip(inner.Path, 200)) // it is made of the file's keys
	}
	switch {
	case errors.Is(err, codec.ErrTrailing):
		err = errors.New("there is more after the JSON object; each needs a line of its own")
	case err == nil && !utf8.Valid(text):
		err = errors.New("the line is not valid UTF-8")
	}
	return object, err
}

// decode fills in v, which must be zero.
func decode(dialect codec.Dialect, n codec.Node, v reflect.Value) error {
	d := codec.Decoder{Dialect: dialect, MaxMemory: maxValueMemory}
	return d.Decode(n, v)
}

// decodeAs returns a value of type t.
func decodeAs(dialect codec.Dialect, n codec.Node, t reflect.Type) (any, error) {
	v := reflect.New(t).Elem()
	err := decode(dialect, n, v)
	return v.Interface(), err
}

// message returns the line's message and the name of its type, if it has one.
func (l *recorded) message() (name string, value codec.Node, found bool) {
	typed := l.object.Get("msg")
	if typed.Kind() == codec.Object && typed.Len() == 1 {
		only := typed.SortedMembers(nil)[0]
		return string(only.Key), only.Value, true
	}
	if !typed.IsNil() {
		l.fail(codec.Within("msg", codec.Want("an object with the message's type for its one key", typed)))
	}
	return "", value, false
}

func (l *recorded) op() string {
	return l.object.Get("op").Text()
}

// get decodes the member with that key, if there is one, into a pointer to a
// zero value.
func (l *recorded) get(key string, into any) (found bool) {
	n := l.object.Get(key)
	if n.Kind() == codec.Absent {
		return false
	}
	l.fail(codec.Within(key, decode(codec.Exact, n, reflect.ValueOf(into).Elem())))
	return true
}

// require is get for a member that must be there.
func (l *recorded) require(key string, into any) {
	if !l.get(key, into) {
		l.fail(fmt.Errorf("%q is missing", key))
	}
}

// fail keeps the line's first error.
func (l *recorded) fail(err error) {
	if l.err == nil && err != nil {
		l.err = lineError(l.number, err)
	}
}
