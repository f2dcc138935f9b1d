package record

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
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
		start := runeStart(a, same-lead)
		a, b = "…"+a[start:], "…"+b[start:]
	}
	return fmt.Sprintf("record: line %d: %s differs: recorded %s, replayed %s", d.Line, d.Field, clip(a, most), clip(b, most))
}

const nothing = "nothing"

var (
	// The keys that replay compares, with the more telling ones first. A line's
	// other keys are what replay was told to do, or are for the reader.
	outcomeKeys = []string{"cause", "reply", "events", "id", "height"}
	keysByOp    = map[string][]string{
		"account": {"address"},
		"deploy":  slices.Concat(outcomeKeys, []string{"to"}),
		"send":    outcomeKeys,
		"advance": {"height"},
		"revert":  {"height"},
		"timer":   slices.Concat([]string{"msg", "from", "to", "value", "gasLimit"}, outcomeKeys),
		"child":   slices.Concat([]string{"msg", "from", "to", "value", "parent"}, outcomeKeys),
	}
	// These sum up a change's later lines too, so a difference in one of those
	// says more.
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
	got, err := parseObject(replayed)
	if err != nil {
		panic(fmt.Sprintf("record: wrote a line that it cannot read: %v", err))
	}
	if got["op"] != want.op() {
		return &Difference{want.number, "next message", nextMessage(want.object), nextMessage(got)}, nil
	}
	outcome = firstDifference(want, got, keysByOp[want.op()])
	if outcome != nil && outcome.Field == "cause" {
		if a, b := member(want.object, "error"), member(got, "error"); a != b {
			outcome = &Difference{want.number, "error", a, b}
		}
	}
	return outcome, firstDifference(want, got, totalKeys)
}

// isMessage reports whether a line belongs to the change before it.
func isMessage(o object) bool { return o["op"] == "timer" || o["op"] == "child" }

func nextMessage(o object) string {
	if !isMessage(o) {
		return nothing
	}
	return summary(o)
}

// summary says what a line is about.
func summary(o object) string {
	short := object{}
	for _, key := range []string{"op", "to", "msg", "value"} {
		if n, ok := o[key]; ok {
			short[key] = n
		}
	}
	return string(appendNode(nil, short))
}

func member(o object, key string) string {
	if n, ok := o[key]; ok {
		return string(appendNode(nil, n))
	}
	return nothing
}

func firstDifference(want *recorded, got object, keys []string) *Difference {
	for _, key := range keys {
		path, a, b, differ := narrow(want.object[key], got[key])
		switch {
		case differ && path == "":
			return &Difference{want.number, key, member(want.object, key), member(got, key)}
		case differ:
			return &Difference{want.number, key + path, string(appendNode(nil, a)), string(appendNode(nil, b))}
		}
	}
	return nil
}

// narrow finds the smallest parts of two values that differ.
func narrow(a, b node) (path string, partA, partB node, differ bool) {
	switch x := a.(type) {
	case []node:
		y, ok := b.([]node)
		if !ok || len(x) != len(y) {
			return "", a, b, true
		}
		for i := range x {
			if path, partA, partB, differ = narrow(x[i], y[i]); differ {
				return "[" + strconv.Itoa(i) + "]" + path, partA, partB, true
			}
		}
		return "", nil, nil, false
	case object:
		y, ok := b.(object)
		keys := sortedKeys(x)
		if !ok || !slices.Equal(keys, sortedKeys(y)) {
			return "", a, b, true
		}
		for _, key := range keys {
			if path, partA, partB, differ = narrow(x[key], y[key]); differ {
				return "." + key + path, partA, partB, true
			}
		}
		return "", nil, nil, false
	}
	return "", a, b, asText(a) != asText(b)
}
