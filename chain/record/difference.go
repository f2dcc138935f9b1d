package record

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gamechain-go/gamechain/chain/internal/codec"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Difference is the error of a replay that did not go as recorded.
type Difference struct {
	Line int64 // of the recording, from 1
	// Field is the key in that line, with the path to the part of it that
	// differs: "state", or "events[0].morra.Won.Prize".
	Field string
	// Recorded and Replayed are the two values in JSON, or "nothing".
	Recorded, Replayed string
}

// Error gives the line, the field and both values. Of long values it gives the
// part in which they differ.
func (d *Difference) Error() string {
	const most, lead = 300, 40
	a, b := d.Recorded, d.Replayed
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same > most-lead {
		start := pretty.RuneStart(a, same-lead)
		a, b = "…"+a[start:], "…"+b[start:]
	}
	return fmt.Sprintf("record: line %d: %s differs: recorded %s, replayed %s", d.Line, d.Field, codec.Clip(a, most), codec.Clip(b, most))
}

const nothing = "nothing"

var (
	// The keys that a replay compares, with the most informative first. A line's
	// other keys say what to do, or are only for people.
	outcomeKeys = []string{"cause", "reply", "events", "id", "height"}
	keysByOp    = map[string][]string{
		"account": {"address"},
		"deploy":  slices.Concat(outcomeKeys, []string{"to"}),
		"send":    outcomeKeys,
		"advance": {"height"},
		"revert":  {"height"},
		"timer":   slices.Concat([]string{"msg", "from", "to", "value", "gasLimit"}, outcomeKeys),
		"child":   slices.Concat([]string{"msg", "from", "to", "value", "parent", "kind"}, outcomeKeys, []string{"undone"}),
	}
	// These also cover a change's timers and children. A difference in one of those
	// lines explains more, so it is reported first.
	totalKeys = []string{"gasUsed", "gasReserved", "state"}
)

// compare returns the first difference between the outcomes in two lines, or
// else the first between their totals.
func compare(want *recorded, replayed []byte) (outcome, total *Difference) {
	if bytes.Equal(want.text, replayed) {
		return nil, nil
	}
	if len(replayed) > maxLine {
		return &Difference{want.number, "line", summary(want.object), "over 16 MiB"}, nil
	}
	got, err := parseLine(new(codec.Tree), replayed)
	if err != nil {
		panic(fmt.Sprintf("record: wrote a line that it cannot read: %v", err))
	}
	if !got.Get("op").Is(want.op()) {
		return &Difference{want.number, "next message", nextMessage(want.object), nextMessage(got)}, nil
	}
	outcome = firstDifference(want, got, keysByOp[want.op()])
	if outcome != nil && outcome.Field == "cause" {
		if a, b := member(want.object, "error"), member(got, "error"); a != b {
			outcome = &Difference{want.number, "error", a, b}
		}
	}
	if outcome == nil && !mentions(want.object.Get("error").Text(), got.Get(hiddenCauseKey).Text()) {
		outcome = &Difference{want.number, "error", member(want.object, "error"), member(got, "error")}
	}
	return outcome, firstDifference(want, got, totalKeys)
}

// mentions reports whether a recorded error may have had that cause. If its text
// is missing or was cut short, there is no telling.
func mentions(text, cause string) bool {
	return text == "" || strings.HasSuffix(text, "…") || strings.Contains(text, cause)
}

// isMessage reports whether a line belongs to the change before it.
func isMessage(o codec.Node) bool { return o.Get("op").Is("timer") || o.Get("op").Is("child") }

func nextMessage(o codec.Node) string {
	if !isMessage(o) {
		return nothing
	}
	return summary(o)
}

// summary says what a line is about.
func summary(o codec.Node) string {
	b := []byte("{")
	for _, key := range []string{"msg", "op", "to", "value"} {
		if n := o.Get(key); n.Kind() != codec.Absent {
			b = append(codec.AppendKey(b, key), n.String()...)
		}
	}
	return string(append(b, '}'))
}

func member(o codec.Node, key string) string {
	if n := o.Get(key); n.Kind() != codec.Absent {
		return n.String()
	}
	return nothing
}

func firstDifference(want *recorded, got codec.Node, keys []string) *Difference {
	for _, key := range keys {
		path, a, b, differ := narrow(want.object.Get(key), got.Get(key))
		switch {
		case differ && path == "":
			return &Difference{want.number, key, member(want.object, key), member(got, key)}
		case differ:
			return &Difference{want.number, key + path, a.String(), b.String()}
		}
	}
	return nil
}

// narrow finds the smallest parts of two values that differ.
func narrow(a, b codec.Node) (path string, partA, partB codec.Node, differ bool) {
	switch {
	case a.Kind() < codec.List && b.Kind() < codec.List:
		return "", a, b, !sameScalar(a, b)
	case a.Kind() != b.Kind() || a.Len() != b.Len():
		return "", a, b, true
	case a.Kind() == codec.List:
		x, y := a.First(), b.First()
		for i := range a.Len() {
			if path, partA, partB, differ = narrow(x, y); differ {
				return "[" + strconv.Itoa(i) + "]" + path, partA, partB, true
			}
			x, y = x.Next(), y.Next()
		}
		return "", a, b, false
	}
	x, y := a.SortedMembers(nil), b.SortedMembers(nil)
	if !slices.EqualFunc(x, y, func(m, n codec.Member) bool { return bytes.Equal(m.Key, n.Key) }) {
		return "", a, b, true
	}
	for i := range x {
		if path, partA, partB, differ = narrow(x[i].Value, y[i].Value); differ {
			return "." + string(x[i].Key) + path, partA, partB, true
		}
	}
	return "", a, b, false
}

// sameScalar takes a number and a string of the same digits to be equal, since an
// integer may be written either way.
func sameScalar(a, b codec.Node) bool {
	if a.IsNil() || b.IsNil() {
		return a.IsNil() && b.IsNil()
	}
	return (a.Kind() == codec.Bool) == (b.Kind() == codec.Bool) && a.Text() == b.Text()
}
