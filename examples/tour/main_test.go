package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
	"github.com/gamechain-go/gamechain/examples/internal/catalog"
	"github.com/gamechain-go/gamechain/games/morra"
	"github.com/google/go-cmp/cmp"
)

func output(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(args, &out); err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	return out.String()
}

func recorded(t *testing.T, args ...string) (text string, recording []byte) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tour.jsonl")
	text = output(t, append(args, "-record", path)...)
	recording, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text, recording
}

// The secret, the key and the cards are pinned so that a platform which draws
// others fails. Gas is left out, as it follows from the prices.
func TestTheTourTellsItsStoryInOrder(t *testing.T) {
	rest := output(t)
	for _, want := range []string{
		"Morra", "tries to copy", "refused: " + morra.ErrCopiedCommitment.Error(), "4-1a1ba44d4cabdc2c43cee318d8ef6898", "wins the 2 ether", "+1 ether",
		"poker/ristretto/high-card", "1. Create the game", "2. Others join the game", "3. Shuffle and encryption", "Ec(Eb(Ea(card)))",
		"4. Deal cards", "5. Decryption for others", "alice: Ea(card)  bob: Eb(card)  carl: Ec(card)",
		"6. All players decrypt for themselves", "Bob has the queen of hearts", "7. Upload key", "08b63134…", "8. Get winner", "+2 ether",
		"Tic-tac-toe", "delayed message", "block 19: the program still stores", "block 20: RemoveGameInstance arrives", "his game is gone",
		"40 ether minted",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, output(t))
		}
	}
}

func TestOutputAndRecordingFollowFromTheSeed(t *testing.T) {
	text, recording := recorded(t)
	again, recordingAgain := recorded(t, "-seed", "0")
	if diff := cmp.Diff([]string{text, text, string(recording)}, []string{again, output(t), string(recordingAgain)}); diff != "" {
		t.Error(diff)
	}
	other := output(t, "-seed", "18446744073709551615")
	for _, drawn := range []string{`reveals ".*"`, `the key \w+`} {
		if find := regexp.MustCompile(drawn).FindString; find(text) == find(other) {
			t.Errorf("two seeds both give %q", find(text))
		}
	}
}

func TestTheRecordingReplaysWhatWasTold(t *testing.T) {
	text, recording := recorded(t, "-seed", "7")
	c, err := record.Replay(bytes.NewReader(recording), catalog.Programs()...)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []fmt.Stringer{c.StateHash(), c.Supply().Fees, c.Balance(chain.AddressOf("bob")), c.Balance(chain.AddressOf("carl"))} {
		if !strings.Contains(text, want.String()) {
			t.Errorf("the tour does not tell of %v", want)
		}
	}
}

func TestEverySeedFitsATerminal(t *testing.T) {
	seeds := 20
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		for line := range strings.SplitSeq(output(t, "-seed", fmt.Sprint(seed)), "\n") {
			if utf8.RuneCountInString(line) > 80 || strings.HasSuffix(line, " ") || strings.Contains(line, "%!") {
				t.Errorf("seed %d: %q", seed, line)
			}
		}
	}
}

func TestBadArgumentsAreRefusedBeforeTheTour(t *testing.T) {
	for want, args := range map[string][]string{
		`invalid value "-1" for flag -seed`: {"-seed", "-1"},
		"not defined: -speed":               {"-speed"},
		"needs an argument: -record":        {"-record"},
		`unexpected argument "poker"`:       {"-seed", "1", "poker"},
		"-record: open ":                    {"-record", filepath.Join(t.TempDir(), "missing", "tour.jsonl")},
	} {
		var out strings.Builder
		if err := run(args, &out); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%q: got %v and %d bytes of output, want %q", args, err, out.Len(), want)
		}
	}
}

func TestHelpListsTheFlags(t *testing.T) {
	if text := output(t, "-h"); !strings.Contains(text, "-seed number") || !strings.Contains(text, "-record file") {
		t.Error(text)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	r, w := io.Pipe()
	_ = r.Close()
	if err := run(nil, w); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the write's error", err)
	}
}
