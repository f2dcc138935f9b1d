//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// metric returns a benchmark's figure in a unit, or "" if it reports none.
func metric(output []byte, unit string) string {
	words := strings.Fields(string(output))
	if i := slices.Index(words, unit); i > 0 {
		return words[i-1]
	}
	return ""
}

// sameGas checks that both benchmarks ran, and that they report the same gas, if any.
func sameGas(before, now []byte) error {
	if metric(before, "ns/op") == "" || metric(now, "ns/op") == "" {
		return errors.New("one side has no such benchmark")
	}
	if a, b := metric(before, "gas/op"), metric(now, "gas/op"); a != b {
		return fmt.Errorf("the release used %s gas, and the working tree %s", a, b)
	}
	return nil
}

// sameTallies checks that a simulation's JSON holds all that the release's does.
func sameTallies(before, now []byte) error {
	var results [2]map[string]any
	for i, data := range [...][]byte{before, now} {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		if err := decoder.Decode(&results[i]); err != nil {
			return err
		}
	}
	if !within(results[0], results[1]) {
		return fmt.Errorf("the results differ; the release printed\n%s\nand the working tree\n%s", before, now)
	}
	return nil
}

// within reports whether two JSON values are equal, but for fields that only the second has.
func within(part, whole any) bool {
	switch part := part.(type) {
	case map[string]any:
		fields, _ := whole.(map[string]any)
		for name, value := range part {
			if !within(value, fields[name]) {
				return false
			}
		}
		return true
	case []any:
		list, _ := whole.([]any)
		return slices.EqualFunc(part, list, within)
	}
	return part == whole
}
