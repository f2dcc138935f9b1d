package inspect

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/codec"
	"github.com/gamechain-go/gamechain/chain/internal/show"
)

// terms are what a row can be found by.
type terms struct {
	text      string          // all that the row says, with nothing cut, in lower case
	addresses []chain.Address // all that it mentions, however deep in a value
}

// A termWriter gathers the terms of one row after another. Each part of a row
// gets a line of its own, which is safe because shown text has no line breaks.
type termWriter struct {
	names     show.Namer
	text      []byte
	addresses []chain.Address
}

// Name lets the writer stand in as a show.Namer, and so learn the addresses in a value.
func (w *termWriter) Name(a chain.Address) string {
	w.mention(a)
	return w.names.Name(a)
}

func (w *termWriter) mention(a chain.Address) {
	// Repeats are harmless, so only the likeliest are looked for.
	if !slices.Contains(w.addresses[max(0, len(w.addresses)-4):], a) {
		w.addresses = append(w.addresses, a)
	}
}

func (w *termWriter) line(text string) { w.text = append(append(w.text, text...), '\n') }

func (w *termWriter) value(value any) {
	if value != nil {
		w.line(show.Whole(w, value))
	}
}

// number writes the lines that a search for "#12" or "block 7" looks for.
func (w *termWriter) number(id chain.ID, height uint64) {
	w.text = strconv.AppendUint(append(w.text, "\n#"...), uint64(id), 10)
	w.text = strconv.AppendUint(append(w.text, "\nblock "...), height, 10)
	w.line("")
}

func (w *termWriter) call(from, to chain.Address, msg any, value chain.Amount) {
	w.line(shownName(w.Name(from)) + " → " + shownName(w.Name(to)))
	if w.value(msg); msg == nil {
		w.line("transfer")
	}
	if !value.IsZero() {
		w.line("with " + value.String())
	}
}

// finish returns the terms of a row, and starts the next.
func (w *termWriter) finish() terms {
	t := terms{strings.ToLower(string(w.text)), slices.Clone(w.addresses)}
	w.text, w.addresses = w.text[:0], w.addresses[:0]
	return t
}

// A filter says which rows a list is narrowed to.
type filter struct {
	words   []word         // a row must have all of these
	account *chain.Address // and must mention this, unless it is nil
}

// A word is one part of a search. A row has it if it has any of its spellings.
type word struct {
	spellings []string
	hex       []byte // digits to look for in the row's addresses, if the word may be part of one
}

var (
	// The page shortens hex with an ellipsis, so that separates words as a space does.
	searchWord   = regexp.MustCompile(`[^\s…]+`)
	numberedWord = regexp.MustCompile(`(#|\bblock\s+)(\d[\d,]*)(?:\s|$)|[^\s…]+`)
	hexWord      = regexp.MustCompile(`^(?:0x([0-9a-f]+)|([0-9a-f]{8,}))$`)
)

// readFilter reads a request's search and account. In a list whose rows are
// numbered, "#12" is exactly that ID, and "block 7" exactly that height.
func readFilter(r *request, numbered bool) (f filter) {
	if r.has("account") {
		f.account = new(required[chain.Address](r, "account"))
	}
	search := optional[string](r, "search")
	if len(search) > maxSearch {
		r.refuse("search", fmt.Errorf("may have at most %d bytes", maxSearch))
		return f
	}
	pattern := searchWord
	if numbered {
		pattern = numberedWord
	}
	for _, match := range pattern.FindAllStringSubmatch(strings.ToLower(search), -1) {
		if numbered && match[1] != "" {
			label := map[bool]string{true: "#", false: "block "}[match[1] == "#"]
			f.words = append(f.words, word{spellings: []string{"\n" + label + codec.Ungroup(match[2]) + "\n"}})
			continue
		}
		w := word{spellings: slices.Compact([]string{match[0], codec.Ungroup(match[0])})}
		if digits := hexWord.FindStringSubmatch(match[0]); digits != nil {
			w.hex = []byte(digits[1] + digits[2])
		}
		f.words = append(f.words, w)
	}
	return f
}

// onlyFailures reads whether a list of receipts is narrowed to failures.
func onlyFailures(r *request) bool {
	only := optional[string](r, "only")
	if only != "" && only != "failures" {
		r.refuse("only", errors.New("want failures"))
	}
	return only != ""
}

func (f filter) isEmpty() bool { return len(f.words) == 0 && f.account == nil }

func (f filter) matches(t *terms) bool {
	if f.account != nil && !slices.Contains(t.addresses, *f.account) {
		return false
	}
	for i := range f.words {
		if !f.words[i].isIn(t) {
			return false
		}
	}
	return true
}

func (w *word) isIn(t *terms) bool {
	for _, spelling := range w.spellings {
		if strings.Contains(t.text, spelling) {
			return true
		}
	}
	return w.hex != nil && slices.ContainsFunc(t.addresses, func(a chain.Address) bool {
		var digits [2 * len(a)]byte
		hex.Encode(digits[:], a[:])
		return bytes.Contains(digits[:], w.hex)
	})
}

// A table is a list that can be searched. The first search makes its terms.
type table[Row any] struct {
	rows    []Row
	termsOf func(Row) terms
	terms   []terms
}

func newTable[Row any](rows []Row, termsOf func(Row) terms) *table[Row] {
	return &table[Row]{rows: rows, termsOf: termsOf}
}

// find returns the rows that match. The caller must not change the list.
func (t *table[Row]) find(f filter) (found []Row) {
	if f.isEmpty() {
		return t.rows
	}
	if t.terms == nil {
		all := make([]terms, len(t.rows))
		for i, row := range t.rows {
			all[i] = t.termsOf(row)
		}
		t.terms = all
	}
	for i := range t.terms {
		if f.matches(&t.terms[i]) {
			found = append(found, t.rows[i])
		}
	}
	return found
}
