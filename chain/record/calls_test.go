package record_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
)

func TestCallsAreRecordedAndCompared(t *testing.T) {
	whole, w := worldRecorded(t)
	sameChain(t, w.Chain, mustReplay(t, whole, worldPrograms...))
	for _, tc := range []struct{ old, edited, field, recorded, replayed string }{
		{`"kind":"invoke",`, ``, "kind", "nothing", `"invoke"`},
		{`"kind":"deploy"`, `"kind":"invoke"`, "kind", `"invoke"`, `"deploy"`},
		{`"kind":"read"`, `"kind":"invoke"`, "kind", `"invoke"`, `"read"`},
		{`"undone":true,`, ``, "undone", "nothing", "true"},
		{`{"record_test.Fight":{"Lose":true}}`, `{"record_test.Fight":{"Lose":false}}`, "msg.record_test.Fight.Lose", "false", "true"},
	} {
		text, line := edit(t, whole, tc.old, tc.edited)
		want := record.Difference{Line: line, Field: tc.field, Recorded: tc.recorded, Replayed: tc.replayed}
		if diff := cmp.Diff(want, difference(t, replay(text, worldPrograms...))); diff != "" {
			t.Errorf("(-want +got)\n%s", diff)
		}
	}
}

func TestProgramsThatProgramsDeployAreNeededToLoad(t *testing.T) {
	w := newWorld(t)
	wantError(t, loadError(t, save(t, w.Chain), guild, herald), `unknown program "arena"; Load was given "guild", "herald"`)
	text := recordRun(t, func(c *chain.Chain) { w = populate(t, c); w.send(t, w.arena, Fight{}) })
	sameChain(t, w.Chain, mustReplay(t, text, worldPrograms...))
}

func TestOnOtherGetsTheRealMessageOrNone(t *testing.T) {
	sendTo := func(p chain.Program, msg any) string {
		return recordRun(t, func(c *chain.Chain) {
			address, _ := c.Deploy(chain.Address{}, p, nil)
			_, _ = c.Send(chain.Tx{To: address, Msg: msg})
		}, chain.WithGasPrice(chain.Amount{}))
	}
	text := sendTo(herald, Heal{40})
	mustReplay(t, text, herald, guild) // the state hash shows that the herald counted 40
	mustLoad(t, text, guild, herald)

	watchful := chain.NewProgram("herald", chain.OnOther(func(_ *chain.Context, msg any) error {
		t.Errorf("OnOther was given %T", msg)
		return nil
	}))
	// The second was recorded before the program had OnOther.
	for _, text := range []string{text, sendTo(chain.NewProgram("herald"), Heal{40})} {
		wantError(t, replay(text, watchful), `line 3: unknown message "record_test.Heal"`)
		wantError(t, loadError(t, text, watchful), `line 3: unknown message "record_test.Heal"`)
	}

	{
		type Heal struct{ Spell string }
		mustReplay(t, text, herald, echoOf(Heal{}), guild)
		wantError(t, replay(text, watchful, echoOf(Heal{})), `record_test.Heal has no field "Points"`)
	}
	type Heal struct{ Points int }
	wantError(t, replay(text, watchful, echoOf(Heal{}), guild), "fits several types")
}

func TestRevertMayPutAnotherProgramAtAnAddress(t *testing.T) {
	first, second := chain.NewProgram("first", chain.OnMessage(func(*chain.Context, Roll) error { return nil })), echoOf(Put{})
	text := recordRun(t, func(c *chain.Chain) {
		empty := c.Snapshot()
		for _, p := range []chain.Program{first, second} {
			c.Revert(empty)
			address, _ := c.Deploy(chain.Address{}, p, nil)
			_, _ = c.Send(chain.Tx{To: address, Msg: Put{"x"}})
		}
	}, chain.WithGasPrice(chain.Amount{}))
	if mustReplay(t, text, first, second); strings.Count(text, "unroutedBytes") != 1 {
		t.Errorf("want one message with no route in\n%s", text)
	}
}

func TestCostOfALineDoesNotGrowWithTheRoutes(t *testing.T) {
	allocations := func(routes int) float64 {
		run := func(sends int) float64 {
			text := recordWide(t, routes, sends)
			return testing.AllocsPerRun(1, func() { recordWide(t, routes, sends); mustReplay(t, text, wide(routes)) })
		}
		return run(201) - run(1)
	}
	if few, many := allocations(2), allocations(500); many > 1.5*few {
		t.Errorf("200 lines take %.0f allocations with 2 routes, and %.0f with 500", few, many)
	}
}
