package codec_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain/internal/codec"
)

var parseErrors = []struct{ text, want string }{
	{`nonsense`, "bad JSON"},
	{`{} {}`, "there is more after"},
	{`{"a": 1 ether}`, "a: bad JSON"},
	{`{"a": {"b": [1, x]}}`, "a.b[1]: bad JSON"},
	{`{"a": [[], {"c": trux}]}`, "a[1].c: bad JSON"},
	{`{"a": 1, "b": 2, "a": 3}`, "a: given twice"},
	{`{"a": [0, {"k": 1, "\u006b": 1}]}`, "a[1].k: given twice"},
	{`{"": {"": 1, "": 1}}`, `""."": given twice`},
	{`[[[[[0]]]]]`, "[0][0][0][0][0]: JSON may nest 4 deep"},
}

func TestParseErrorNamesItsPlace(t *testing.T) {
	for _, tc := range parseErrors {
		if _, err := new(codec.Tree).Parse([]byte(tc.text), 4); err == nil || !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %s", tc.text, err, tc.want)
		}
	}
}

const sample = ` {"z": [1, -2.5e3, true, null, [], {}], "a\"\\": "\u00e9\n", "m": {"y": false, "x": "]}"}}`

func TestEveryCutIsAnUnexpectedEnd(t *testing.T) {
	var tree codec.Tree
	for cut := range len(sample) {
		if _, err := tree.Parse([]byte(sample[:cut]), 10); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s: got %v", sample[:cut], err)
		}
	}
}

// FuzzParse holds that the tree reads a text as encoding/json does.
func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	for _, tc := range parseErrors {
		f.Add([]byte(tc.text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		n, err := new(codec.Tree).Parse(text, 10_000)
		if err != nil {
			if json.Valid(text) && !strings.HasSuffix(err.Error(), "given twice") {
				t.Fatalf("refused valid JSON: %v", err)
			}
			return
		}
		read := func(text []byte) (value any) {
			d := json.NewDecoder(bytes.NewReader(text))
			if d.UseNumber(); d.Decode(&value) != nil {
				t.Fatalf("accepted or wrote bad JSON: %s", text)
			}
			return value
		}
		if diff := cmp.Diff(read(text), read([]byte(n.String()))); diff != "" {
			t.Error(diff)
		}
	})
}
