package inspect

import (
	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

type timer struct {
	ID chain.ID `json:"id,string"`
	call
	Due      uint64    `json:"due,string"`
	Blocks   uint64    `json:"blocks,string"` // from now until it is due
	GasLimit chain.Gas `json:"gasLimit,string"`
	Key      string    `json:"key,omitempty"`
	Whole    wholeRefs `json:"whole,omitempty"`
}

func (in *Inspector) timerOf(s chain.Scheduled) timer {
	t := timer{
		ID: s.ID, call: callOf(in.chain, s.From, s.To, s.Msg, s.Value),
		Due: s.Due, Blocks: s.Due - in.chain.Height(), GasLimit: s.GasLimit, Key: pretty.Escape(cut(s.Key, maxLine)),
	}
	t.Whole.offer(timerRef(s.ID), "message", t.Message)
	return t
}

func (in *Inspector) timerTable() *table[chain.Scheduled] {
	timers, memo := in.chain.Pending(), &in.reused.timers
	memo.fit(len(timers))
	return &table[chain.Scheduled]{rows: timers, termsOf: func(s chain.Scheduled) *terms {
		// A timer never changes, so there is nothing to compare.
		return memo.terms(in, s.ID, struct{}{}, same, func(w *termWriter) {
			w.number(s.ID, s.Due)
			w.call(s.From, s.To, s.Msg, s.Value)
			w.line(pretty.Escape(s.Key))
			w.mention(s.Payer)
		})
	}}
}
