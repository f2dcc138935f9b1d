package inspect

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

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
			label := "block "
			if match[1] == "#" {
				label = "#"
			}
			f.words = append(f.words, word{spellings: []string{"\n" + label + pretty.Ungroup(match[2]) + "\n"}})
			continue
		}
		w := word{spellings: slices.Compact([]string{match[0], pretty.Ungroup(match[0])})}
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
