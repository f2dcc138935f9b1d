package chain_test

import (
	"bytes"
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
)

func TestRandomHistoryGoesOnAlikeAfterSavingAndLoading(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := randomScripts.Draw(t, "scripts")
		h := newHistory(t, historyStarts.Draw(t, "start"), all)
		for range 12 {
			h.apply(historySteps.Draw(t, ""))
		}
		// The programs share a name and their messages, so Load takes them in order.
		var programs []chain.Program
		for _, a := range programsInOrder(h.c) {
			metadata, _ := h.c.Metadata(a)
			programs = append(programs, all.program(metadata.Other == nil))
		}
		var file bytes.Buffer
		h.same("the error of Save", record.Save(&file, h.c), nil)
		loaded, err := record.Load(&file, programs...)
		h.same("the error of Load", err, nil)
		h.same("state", pictureOf(loaded), pictureOf(h.c))
		for range 3 {
			tx := drawTx(t)
			for _, c := range []*chain.Chain{loaded, h.c} {
				_, _ = c.Send(tx)
				c.Advance(2)
			}
		}
		h.same("state, a few blocks later", pictureOf(loaded), pictureOf(h.c))
	})
}

// programsInOrder lists the programs of a history as they were deployed.
func programsInOrder(c *chain.Chain) []chain.Address {
	accounts := slices.DeleteFunc(c.Accounts(), func(a chain.Account) bool { return !a.IsProgram })
	slices.SortFunc(accounts, func(a, b chain.Account) int { return cmp.Or(len(a.Name)-len(b.Name), cmp.Compare(a.Name, b.Name)) })
	var addresses []chain.Address
	for _, a := range accounts {
		addresses = append(addresses, a.Address)
	}
	return addresses
}
