package commitment

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
)

// NewSecret returns prefix followed by 128 random bits as 32 hex digits. The
// bits come from r, or from crypto/rand if r is nil.
func NewSecret(r io.Reader, prefix string) (string, error) {
	if r == nil {
		r = rand.Reader
	}
	var salt [16]byte
	if _, err := io.ReadFull(r, salt[:]); err != nil {
		return "", fmt.Errorf("commitment: reading %d random bytes: %w", len(salt), err)
	}
	return prefix + hex.EncodeToString(salt[:]), nil
}

// Commit returns the commitment to secret, which is its SHA-256.
func Commit(secret []byte) [32]byte {
	return sha256.Sum256(secret)
}

// Verify reports whether hash is the commitment to secret.
func Verify(hash [32]byte, secret []byte) bool {
	return Commit(secret) == hash
}
