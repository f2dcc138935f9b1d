package commitment_test

import (
	"encoding/hex"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/gamechain-go/gamechain/crypto/commitment"
)

func TestCommitIsSHA256(t *testing.T) {
	for secret, want := range map[string]string{
		"":    "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
		"abc": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
	} {
		hash := commitment.Commit([]byte(secret))
		if diff := cmp.Diff(want, hex.EncodeToString(hash[:])); diff != "" {
			t.Errorf("Commit(%q) (-want +got):\n%s", secret, diff)
		}
	}
}

func TestVerifyAcceptsOnlyTheSecret(t *testing.T) {
	hash := commitment.Commit([]byte("3-abc"))
	for secret, want := range map[string]bool{"3-abc": true, "4-abc": false, "3-abcd": false, "": false} {
		if got := commitment.Verify(hash, []byte(secret)); got != want {
			t.Errorf("Verify(%q) = %t, want %t", secret, got, want)
		}
	}
}

func TestSecretIsThePrefixAnd128BitsFromTheReader(t *testing.T) {
	got, err := commitment.NewSecret(iotest.OneByteReader(strings.NewReader("0123456789abcdefUNREAD")), "3-")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff("3-30313233343536373839616263646566", got); diff != "" {
		t.Errorf("secret (-want +got):\n%s", diff)
	}
}

func TestSecretsWithoutAReaderDiffer(t *testing.T) {
	shape := regexp.MustCompile(`^x[0-9a-f]{32}$`)
	seen := map[string]bool{}
	for range 100 {
		secret, err := commitment.NewSecret(nil, "x")
		if err != nil || !shape.MatchString(secret) || seen[secret] {
			t.Fatalf("NewSecret = %q, %v; want a fresh match of %v", secret, err, shape)
		}
		seen[secret] = true
	}
}

func TestShortReaderGivesNoSecret(t *testing.T) {
	secret, err := commitment.NewSecret(strings.NewReader("too short"), "3-")
	if secret != "" || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("NewSecret = %q, %v; want no secret and %v", secret, err, io.ErrUnexpectedEOF)
	}
}

func TestCommitAndVerifyDoNotAllocate(t *testing.T) {
	secret := []byte("3-abc")
	allocs := testing.AllocsPerRun(10, func() {
		if !commitment.Verify(commitment.Commit(secret), secret) {
			t.Error("a secret does not match its own commitment")
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations, want 0", allocs)
	}
}
