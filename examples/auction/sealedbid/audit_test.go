package sealedbid_test

import (
	"os"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/audit"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
)

func TestNobodyCanRobTheAuction(t *testing.T) {
	s := newSale(t, terms)
	s.Try(s.bid(s.alice, 3))
	s.Try(s.bid(s.bob, 5))
	s.Wait(20)
	s.Try(s.reveal(s.alice, 3))
	s.Try(s.reveal(s.bob, 5))
	s.Wait(10)
	s.Audit()
}

// unguarded is a program with no route that is SelfOnly.
type unguarded struct{ chain.Program }

func (p unguarded) Metadata() chain.Metadata {
	m := p.Program.Metadata()
	for i := range m.Messages {
		m.Messages[i].SelfOnly = false
	}
	return m
}

func auditOf(t *testing.T, program chain.Program) audit.Report {
	c := chain.New()
	account := func(name string) chain.Address { return c.NewAccount(name, chain.Ether(100)) }
	s := sale{seller: account("seller"), alice: account("alice"), bob: account("bob")}
	var err error
	if s.auction, err = c.Deploy(s.seller, program, terms); err != nil {
		t.Fatal(err)
	}
	honest := func(c *chain.Chain) error {
		for _, phase := range [][]chain.Tx{{s.bid(s.alice, 3), s.bid(s.bob, 5)}, {s.reveal(s.alice, 3), s.reveal(s.bob, 5)}} {
			for _, tx := range phase {
				if _, err := c.Send(tx); err != nil {
					return err
				}
			}
			c.Advance(20)
		}
		return nil
	}
	report, err := audit.Run(t.Context(), audit.Game{Start: c, Honest: []func(*chain.Chain) error{honest}}, audit.WithBudget(30_000))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestGuideTellsWhatTheAuditFinds(t *testing.T) {
	if testing.Short() {
		t.Skip("two audits are slow under the race detector")
	}
	guide, err := os.ReadFile("../../../docs/guide.md")
	if err != nil {
		t.Fatal(err)
	}
	report := auditOf(t, unguarded{sealedbid.Program()})
	if len(report.Findings) == 0 || !strings.Contains(strings.ReplaceAll(string(guide), "\r\n", "\n"), report.Findings[0].String()) {
		t.Errorf("the guide does not quote the first finding of:\n%v", report)
	}
	if err := auditOf(t, sealedbid.Draft()).Err(); err != nil {
		t.Errorf("the guide says that the draft passes, and: %v", err)
	}
}
