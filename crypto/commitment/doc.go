// Package commitment is a hash commitment: publish the hash of a secret now
// and the secret later, and everyone can check that it did not change in
// between.
//
// The hash is plain SHA-256, so it hides only a secret that cannot be guessed.
// A move from a small set needs a random tail, which [NewSecret] adds.
//
// A commitment does not name its maker. In a game where repeating another
// player's move pays, refuse a hash that is already at the table, and mind that
// SHA-256 lets anyone extend a hashed secret without knowing it. An extended
// secret has a stray byte 0x80, so accepting only secrets of a fixed length, or
// only valid UTF-8, stops that.
package commitment
