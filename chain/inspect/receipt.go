package inspect

import (
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

// A call is who sends what to whom, as text.
type call struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Message string `json:"message,omitempty"` // none for a plain transfer
	Value   string `json:"value,omitempty"`
}

func callOf(c *chain.Chain, from, to chain.Address, msg any, value chain.Amount) call {
	text := call{From: nameOf(c, from), To: nameOf(c, to), Message: line(c, msg)}
	if !value.IsZero() {
		text.Value = value.String()
	}
	return text
}

// A failure is a handler's error as text, with the stack if it panicked.
type failure struct {
	Error string `json:"error,omitempty"`
	Stack string `json:"stack,omitempty"`
}

func failureOf(c *chain.Chain, err error) failure {
	if err == nil {
		return failure{}
	}
	text := line(c, err)
	if text == "" {
		text = "an error with no text"
	}
	return failure{text, cut(strings.Join(show.Stack(err), "\n"), maxLine)}
}

// A receipt is a chain.Receipt as text of bounded size. It never changes.
type receipt struct {
	ID     chain.ID `json:"id,string"`
	Height uint64   `json:"height,string"`
	call
	Reply string `json:"reply,omitempty"`
	failure
	GasUsed     chain.Gas    `json:"gasUsed,string"`
	GasReserved chain.Gas    `json:"gasReserved,string"`
	Fee         chain.Amount `json:"fee"`
	Events      []string     `json:"events,omitempty"`
	Children    []*receipt   `json:"children,omitempty"`
	Omitted     int          `json:"omitted,omitempty"` // events and children left out
}

func describe(c *chain.Chain, r chain.Receipt) *receipt {
	return describeWithin(c, r, new(maxTree))
}

func describeWithin(c *chain.Chain, r chain.Receipt, room *int) *receipt {
	*room--
	text := &receipt{
		ID: r.ID, Height: r.Height, call: callOf(c, r.From, r.To, r.Msg, r.Value),
		Reply: line(c, r.Reply), failure: failureOf(c, r.Err),
		GasUsed: r.GasUsed, GasReserved: r.GasReserved, Fee: r.Fee,
	}
	for _, event := range r.Events[:min(len(r.Events), *room)] {
		*room--
		text.Events = append(text.Events, line(c, event))
	}
	for i := 0; i < len(r.Children) && *room > 0; i++ {
		text.Children = append(text.Children, describeWithin(c, r.Children[i], room))
	}
	text.Omitted = len(r.Events) - len(text.Events) + len(r.Children) - len(text.Children)
	return text
}

// line writes a value in brief, and nil as nothing.
func line(c *chain.Chain, value any) string {
	if value == nil {
		return ""
	}
	return cut(show.Value(c, value), maxLine)
}

func nameOf(c *chain.Chain, a chain.Address) string { return cut(pretty.Escape(c.Name(a)), maxLine) }
