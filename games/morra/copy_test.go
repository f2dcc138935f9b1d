package morra_test

import (
	"crypto/sha256"
	"encoding"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/games/morra"
)

func TestACopiedCommitmentIsRefused(t *testing.T) {
	for _, order := range [][2]chain.Address{{alice, bob}, {bob, alice}} {
		tb := newTable(t, guarded)
		tb.play(aliceJoins, bobJoins, commit(order[0], aliceSecret))
		tb.refuses(commit(order[1], aliceSecret), morra.ErrCopiedCommitment)
		tb.play(commit(order[1], "3-the same move is fine"))
	}
}

func TestACopiedCommitmentWinsUnguarded(t *testing.T) {
	tb := newTable(t, unguarded)
	tb.play(aliceJoins, bobJoins, aliceCommits, commit(bob, aliceSecret), aliceReveals)
	tb.pays(tb.send(reveal(bob, aliceSecret)), nothing, pot)
}

// extend is the length extension attack. From the hash and the length of a
// secret, and not the secret, it makes a tail and the hash of secret+tail.
func extend(t *testing.T, hash chain.Hash, length int) (extended chain.Hash, tail string) {
	t.Helper()
	padding := append([]byte{0x80}, make([]byte, (2*sha256.BlockSize-9-length%sha256.BlockSize)%sha256.BlockSize)...)
	padding = binary.BigEndian.AppendUint64(padding, uint64(length)*8)

	// A hash is SHA-256's whole state after the padding, so it can be resumed.
	state := append([]byte("sha\x03"), hash[:]...)
	state = append(state, make([]byte, sha256.BlockSize)...)
	state = binary.BigEndian.AppendUint64(state, uint64(length+len(padding)))
	h := sha256.New()
	if err := h.(encoding.BinaryUnmarshaler).UnmarshalBinary(state); err != nil {
		t.Fatal(err)
	}
	h.Write([]byte("copy"))
	return chain.Hash(h.Sum(nil)), string(padding) + "copy"
}

// extensionAttack plays a round up to bob's reveal of an extended copy, which it returns.
func extensionAttack(tb table, secret string) chain.Tx {
	tb.t.Helper()
	tb.play(aliceJoins, bobJoins, commit(alice, secret))
	hash, tail := extend(tb.t, tb.game().Seats[0].Hash, len(secret))
	tb.play(chain.Tx{From: bob, Msg: morra.CommitMove{Hash: hash}}, reveal(alice, secret))
	return reveal(bob, secret+tail)
}

// Their lengths lie on both sides of where the padding needs another block.
var extendedSecrets = []string{
	"0", aliceSecret, "5-密码", "1-0123456789abcdef0123456789abcdef",
	strings.Repeat("2", 55), strings.Repeat("4", 56), strings.Repeat("4", 64),
}

func TestALengthExtensionWinsUnguarded(t *testing.T) {
	for _, secret := range extendedSecrets {
		tb := newTable(t, unguarded)
		tb.pays(tb.send(extensionAttack(tb, secret)), nothing, pot)
	}
}

func TestALengthExtensionIsRefusedAndForfeits(t *testing.T) {
	for _, secret := range extendedSecrets {
		tb := newTable(t, guarded)
		tb.refuses(extensionAttack(tb, secret), morra.ErrNotUTF8)
		tb.Wait(100)
		tb.pays(tb.send(claim(alice)), pot, nothing)
	}
}

func TestPlayerOneTooMustRevealUTF8(t *testing.T) {
	tb := newTable(t, guarded)
	tb.play(aliceJoins, bobJoins, commit(alice, "3-\xc2"), bobCommits)
	tb.refuses(reveal(alice, "3-\xc2"), morra.ErrNotUTF8)
}
