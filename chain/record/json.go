package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// node is parsed JSON: nil, a bool, a json.Number, a string, a []node or an object.
type node = any

type object = map[string]node

// parseObject reads one line. For a line that stops short of its end, the error
// is io.ErrUnexpectedEOF.
func parseObject(text []byte) (object, error) {
	if !bytes.HasPrefix(text, []byte("{")) {
		return nil, fmt.Errorf("want a JSON object, and the line is %s", quote(string(text)))
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var o object
	switch err := decoder.Decode(&o); {
	case err != nil:
		return nil, fmt.Errorf("bad JSON: %w", err)
	case decoder.InputOffset() != int64(len(text)):
		return nil, errors.New("there is more after the JSON object; each needs a line of its own")
	case !utf8.Valid(text):
		// The decoder has put U+FFFD for the bad bytes, which would change the run.
		return nil, errors.New("the line is not valid UTF-8")
	}
	return o, nil
}

// asText turns a number into a string, since an integer may come in either form.
func asText(n node) node {
	if number, ok := n.(json.Number); ok {
		return number.String()
	}
	return n
}

func stopsShort(err error) bool { return errors.Is(err, io.ErrUnexpectedEOF) }

// appendQuoted writes valid UTF-8 as a JSON string. What it escapes is a fixed
// list, so that the bytes do not depend on Go's Unicode tables.
func appendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"', r == '\\':
			b = append(b, '\\', byte(r))
		case r < 0x20, r >= 0x7f && r <= 0x9f, // control characters
			r == 0x61c, r == 0x200e, r == 0x200f, r >= 0x2028 && r <= 0x202e, r >= 0x2066 && r <= 0x2069, // line and direction marks
			r == 0xfeff:
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

// appendKey begins a member of the object that b has open.
func appendKey(b []byte, key string) []byte {
	return append(appendQuoted(appendComma(b), key), ':')
}

// appendComma begins an element of the list or object that b has open.
func appendComma(b []byte) []byte {
	if last := b[len(b)-1]; last == '{' || last == '[' {
		return b
	}
	return append(b, ',')
}

// appendNode writes parsed JSON, with its keys in order.
func appendNode(b []byte, n node) []byte {
	switch n := n.(type) {
	case nil:
		return append(b, "null"...)
	case string:
		return appendQuoted(b, n)
	case []node:
		b = append(b, '[')
		for _, element := range n {
			b = appendNode(appendComma(b), element)
		}
		return append(b, ']')
	case object:
		b = append(b, '{')
		for _, key := range sortedKeys(n) {
			b = appendNode(appendKey(b, key), n[key])
		}
		return append(b, '}')
	}
	return fmt.Append(b, n)
}

func sortedKeys(o object) []string { return slices.Sorted(maps.Keys(o)) }

// quote writes a part of a file for an error: short, and safe for a terminal.
func quote(n node) string {
	if s, ok := n.(string); ok {
		n = clip(s, 200)
	}
	return clip(string(appendNode(nil, n)), 300)
}

// clip returns valid UTF-8 with about the first so many bytes of s.
func clip(s string, most int) string {
	if len(s) > most {
		s = s[:runeStart(s, most)] + "…"
	}
	return strings.ToValidUTF8(s, "\ufffd")
}

// runeStart steps back from i to the start of a character.
func runeStart(s string, i int) int {
	for i > 0 && i < len(s) && !utf8.RuneStart(s[i]) {
		i--
	}
	return i
}
