package inspect

import (
	"errors"
	"slices"
	"time"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

type account struct {
	Name      string        `json:"name"`
	Address   chain.Address `json:"address"`
	Balance   chain.Amount  `json:"balance"`
	IsProgram bool          `json:"isProgram"`
}

func (in *Inspector) account(a chain.Account) account {
	return account{nameOf(in.chain, a.Address), a.Address, a.Balance, a.IsProgram}
}

type timer struct {
	ID chain.ID `json:"id,string"`
	call
	Due      uint64    `json:"due,string"`
	Blocks   uint64    `json:"blocks,string"` // until then
	GasLimit chain.Gas `json:"gasLimit,string"`
	Key      string    `json:"key,omitempty"`
}

func (in *Inspector) timer(s chain.Scheduled) timer {
	c := in.chain
	return timer{s.ID, callOf(c, s.From, s.To, s.Msg, s.Value), s.Due, s.Due - c.Height(), s.GasLimit, pretty.Escape(cut(s.Key, maxLine))}
}

type slot struct {
	Name  string `json:"name"`
	Key   string `json:"key,omitempty"`
	Value string `json:"value"`
}

func (in *Inspector) slot(s chain.Slot) slot {
	return slot{pretty.Escape(s.Name), line(in.chain, s.Key), cut(show.Whole(in.chain, s.Value), maxStored)}
}

// state is what a page polls.
func (in *Inspector) state(*request) (any, error) {
	c, lists := in.chain, in.current()
	accounts, programs, programCount := []account{}, []account{}, 0
	for _, a := range lists.accounts() {
		choices := &accounts
		if a.IsProgram {
			choices = &programs
			programCount++
		}
		if len(*choices) < maxChoices {
			*choices = append(*choices, in.account(a))
		}
	}
	supply := lists.supply()
	return struct {
		Instance     string       `json:"instance"`
		Revision     uint64       `json:"revision,string"`
		Height       uint64       `json:"height,string"`
		Time         time.Time    `json:"time"`
		BlockSeconds float64      `json:"blockSeconds"`
		Minted       chain.Amount `json:"minted"`
		Fees         chain.Amount `json:"fees"`
		Held         chain.Amount `json:"held"`
		Accounts     []account    `json:"accounts"`
		Programs     []account    `json:"programs"`
		ProgramCount int          `json:"programCount"`
		Snapshots    []snapshot   `json:"snapshots"`
	}{
		in.instance, in.revision, c.Height(), c.Now(), c.Settings().BlockTime.Seconds(), supply.Minted, supply.Fees, supply.Held,
		accounts, programs, programCount, append([]snapshot{}, in.history.snapshots...),
	}, nil
}

func (in *Inspector) list(r *request) (any, error) {
	of, offset := required[string](r, "of"), optional[uint64](r, "offset")
	if r.err != nil {
		return nil, r.err
	}
	lists := in.current()
	switch of {
	case "accounts":
		return pageOf(lists.accounts(), offset, in.account), nil
	case "timers":
		return pageOf(lists.timers(), offset, in.timer), nil
	case "receipts":
		newest := slices.Clone(in.history.receipts)
		slices.Reverse(newest)
		return pageOf(newest, offset, func(r *receipt) *receipt { return r }), nil
	case "storage":
		program, _ := in.program(r, "program")
		if r.err == nil && lists.storage[program] == nil {
			lists.storage[program], r.err = in.chain.Storage(program)
		}
		return pageOf(lists.storage[program], offset, in.slot), r.err
	}
	return nil, within("of", errors.New("want accounts, timers, receipts or storage"))
}

type page[T any] struct {
	Total  int `json:"total"`
	Offset int `json:"offset"`
	Limit  int `json:"limit"`
	Items  []T `json:"items"`
}

func pageOf[S, T any](all []S, offset uint64, describe func(S) T) page[T] {
	start := int(min(offset, uint64(len(all))))
	p := page[T]{Total: len(all), Offset: start, Limit: pageSize, Items: []T{}}
	for _, item := range all[start:min(start+pageSize, len(all))] {
		p.Items = append(p.Items, describe(item))
	}
	return p
}
