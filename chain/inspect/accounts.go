package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

type account struct {
	Name      string        `json:"name"`
	Address   chain.Address `json:"address"`
	Balance   chain.Amount  `json:"balance"`
	IsProgram bool          `json:"isProgram"`
}

func accountOf(a chain.Account) account {
	return account{shownName(a.Name), a.Address, a.Balance, a.IsProgram}
}

func shownName(name string) string { return cut(pretty.Escape(name), maxLine) }

func (in *Inspector) accountTable() *table[chain.Account] {
	order, memo := &in.reused.order, &in.reused.accounts
	order.update(in.chain.Accounts())
	memo.fit(len(order.accounts))
	return &table[chain.Account]{rows: order.accounts, termsOf: func(a chain.Account) *terms {
		return memo.terms(in, a.Address, a.Balance, same, func(w *termWriter) {
			w.line(pretty.Escape(w.Name(a.Address)))
			w.line(a.Balance.String())
		})
	}}
}

// isBare reports whether a name is only the hex of an address that has no name.
func isBare(name string) bool { return strings.HasPrefix(name, "0x") }

// A nameIndex finds accounts by their names as the page shows them, in lower case.
type nameIndex map[string][]chain.Account

func indexKey(name string) string { return strings.ToLower(pretty.Escape(strings.TrimSpace(name))) }

func indexNames(accounts []chain.Account) nameIndex {
	index := make(nameIndex, len(accounts))
	for _, a := range accounts {
		key := indexKey(a.Name)
		index[key] = append(index[key], a)
	}
	return index
}

// address reads hex, or the name of an account or a program. The name may be as
// the page shows it, and in another letter case if only one account fits.
func (in *Inspector) address(text string) (chain.Address, error) {
	trimmed := strings.TrimSpace(text)
	address, err := chain.ParseAddress(trimmed)
	if err == nil {
		return address, nil
	}
	if address := chain.AddressOf(text); in.chain.Name(address) == text {
		return address, nil // exact names need no index
	}
	for _, p := range in.programs() {
		if p.Name == text {
			return p.Address, nil
		}
	}
	alike := in.cached().names()[indexKey(text)]
	for _, fits := range []func(name string) bool{
		func(name string) bool { return name == text },
		func(name string) bool { return name == trimmed },
		func(name string) bool { return pretty.Escape(name) == text || pretty.Escape(name) == trimmed },
		func(string) bool { return len(alike) == 1 },
	} {
		if i := slices.IndexFunc(alike, func(a chain.Account) bool { return fits(a.Name) }); i >= 0 {
			return alike[i].Address, nil
		}
	}
	switch {
	case len(alike) > 1:
		err = fmt.Errorf("%.80q could be %.80q or %.80q", text, alike[0].Name, alike[1].Name)
	case !isBare(trimmed):
		err = fmt.Errorf("no account or program is named %.80q", text)
	}
	return chain.Address{}, err
}
