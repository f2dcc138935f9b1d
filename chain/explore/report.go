package explore

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain/internal/space"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Verdict is what a search can say of a check.
type Verdict uint8

// The verdicts. Holds needs a complete search, and so does Broken for
// Sometimes; the opposite verdict needs only its one path.
const (
	Unknown Verdict = iota
	Holds
	Broken
)

// String returns "unknown", "holds" or "broken".
func (v Verdict) String() string {
	switch v {
	case Holds:
		return "holds"
	case Broken:
		return "broken"
	}
	return "unknown"
}

// Report is what a search found.
type Report struct {
	States   int      // different ones for Exhaust; for Fuzz, with repeats
	Complete bool     // Exhaust saw every reachable state
	Results  []Result // one for each check, in order, then the built-in one
	Limit    string   // why the search is not Complete
	Counts   []Count  // by name
}

// Count says how often one type of message was tried, and how often it was
// accepted. One that never is, is either an attack that fails or a mistake in
// the model, and Refusal tells which.
type Count struct {
	Message         string // the type's name, "(transfer)" or "(wait)"
	Tried, Accepted int
	Refusal         string // the first error, if it was never accepted
}

// Result is the verdict on one check.
type Result struct {
	Name    string
	Verdict Verdict
	Path    []Step // the counterexample, or the example for Sometimes
	Reason  string // a phrase on how the verdict came about
	Again   string // how to find the Path again
}

// String gives the verdict, and tells the path as a numbered story.
func (r Result) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%v: %s (%s)\n%s", r.Verdict, pretty.Escape(r.Name), r.Reason, space.Story(r.Path)), "\n")
}

// String gives the size of the search, each result, and the counts.
func (r Report) String() string {
	lines := []string{r.extent()}
	for _, result := range r.Results {
		lines = append(lines, result.String())
	}
	for _, c := range r.Counts {
		line := fmt.Sprintf("%s: %s tried, %s accepted", c.Message, pretty.Count(uint64(c.Tried)), pretty.Count(uint64(c.Accepted)))
		if c.Accepted == 0 {
			line += " (always refused, first with: " + c.Refusal + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (r Report) extent() string {
	if r.Complete {
		return "a complete search of " + pretty.Plural(uint64(r.States), "state")
	}
	return "an incomplete search of " + pretty.Plural(uint64(r.States), "state") + ": " + r.Limit
}

// Err is nil unless a check is Broken. Its text tells each story, and how to
// run it again.
func (r Report) Err() error { return r.errorFor(Broken) }

// Proved is nil only if every check Holds. Its text adds to that of Err the
// checks that are Unknown, and why.
func (r Report) Proved() error {
	if len(r.Results) == 0 {
		return errors.New("explore: nothing was searched")
	}
	return r.errorFor(Broken, Unknown)
}

func (r Report) errorFor(verdicts ...Verdict) error {
	var lines []string
	for _, result := range r.Results {
		if !slices.Contains(verdicts, result.Verdict) {
			continue
		}
		if lines = append(lines, result.String()); len(result.Path) > 0 {
			lines = append(lines, "to run it again: "+result.Again+"; explore.Replay of the result's Path gives the chain at its end")
		}
	}
	if lines == nil {
		return nil
	}
	return errors.New("explore: " + r.extent() + "\n" + strings.Join(lines, "\n"))
}
