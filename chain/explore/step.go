package explore

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// Step is an action on a path, with its random draws and its outcome.
type Step struct {
	Action   Action
	Draws    []int           // the results of Random, in order
	Receipts []chain.Receipt // the transaction's, or those of the timers that ran
	text     string
}

// String tells what was done and what came of it, with accounts by name.
func (s Step) String() string { return s.text }

// Equal reports whether two steps have the same action, draws and story.
func (s Step) Equal(t Step) bool {
	return s.Action.Equal(t.Action) && slices.Equal(s.Draws, t.Draws) && s.text == t.text
}

// Replay takes a path's actions with their draws, on a fork of start with free
// gas, and returns that fork. start may hold a mended version of the game: the
// outcomes may then differ, but a step whose draws no longer fit is an error.
func Replay(start *chain.Chain, path []Step) (*chain.Chain, error) {
	if start == nil {
		return nil, errors.New("explore: Replay needs a start")
	}
	r := newRunner(withFreeGas(start))
	for i, step := range path {
		if r.retake(&move{step.Action, step.Draws}); r.script.misfit {
			return nil, fmt.Errorf("explore: step %d drew %v, which does not fit what its handlers draw now", i+1, step.Draws)
		}
	}
	return r.chain, nil
}

// narrate takes the moves again, to tell them.
func (s *search) narrate(moves []move) (steps []Step) {
	r := newRunner(s.start)
	for i := range moves {
		r.retake(&moves[i])
		step := Step{Action: moves[i].action, Draws: r.last().draws, Receipts: slices.Clone(r.receipts)}
		step.text = tell(r.chain, step)
		steps = append(steps, step)
	}
	return steps
}

// story numbers the steps of a path, a line or more each.
func story(path []Step) string {
	var out strings.Builder
	for i, step := range path {
		fmt.Fprintf(&out, "%4d. %s\n", i+1, strings.ReplaceAll(step.text, "\n", "\n      "))
	}
	return out.String()
}

// mostLines is where the telling of one step is cut short.
const mostLines = 20

func tell(c *chain.Chain, step Step) string {
	heading := fmt.Sprintf("wait %s, to block %d", pretty.Plural(step.Action.blocks, "block"), c.Height())
	if step.Action.sends {
		heading = show.Call(c, step.Action.tx)
	}
	if len(step.Draws) > 0 {
		heading += ", drawing " + show.Value(c, step.Draws)
	}
	lines := []string{heading}
	for _, r := range step.Receipts {
		if step.Action.sends {
			lines = tellOutcome(lines, c, r, "  ")
		} else {
			lines = tellOutcome(append(lines, fmt.Sprintf("  at block %d, %s", r.Height, show.Sent(c, r))), c, r, "    ")
		}
	}
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], "  …")
	}
	return strings.Join(lines, "\n")
}

func tellOutcome(lines []string, c *chain.Chain, r chain.Receipt, indent string) []string {
	for _, event := range r.Events {
		lines = append(lines, indent+"event "+show.Value(c, event))
	}
	if r.Reply != nil {
		lines = append(lines, indent+"reply "+show.Value(c, r.Reply))
	}
	if r.Err != nil {
		lines = append(lines, indent+"fails: "+show.Value(c, r.Err))
	}
	for _, line := range show.Stack(r.Err) {
		lines = append(lines, indent+"  "+line)
	}
	for i := 0; i < len(r.Children) && len(lines) <= mostLines; i++ {
		lines = tellOutcome(append(lines, indent+"then "+show.Sent(c, r.Children[i])), c, r.Children[i], indent+"  ")
	}
	return lines
}
