// Package poker is mental poker: players shuffle and deal a deck among
// themselves, on a public chain and with no dealer.
//
// A game has eight steps:
//
//  1. Anyone sends [Create], which sets the terms and seats nobody.
//  2. Each player sends [Join] with the [Stake] and the hash of a secret key.
//  3. Each seat in order sends [Shuffle]: the deck, encrypted and reordered.
//  4. Each seat in order sends [Deal], and gets the next blocks from the top.
//  5. Each seat in order sends [Decrypt], taking its layer off the others' hands.
//  6. Each player decrypts their own hand, off the chain.
//  7. Each seat sends [UploadKey], in any order.
//  8. Anyone sends [Settle], which audits the game with the keys and pays.
//
// After an honest game the best hands split the antes. A seat that cheats, or
// stalls until someone sends [ClaimTimeout], loses its whole stake to the
// others, and each of them gets at least what winning would have paid.
//
// The program takes a cipher and [Rules]. Use [commutative.Ristretto]: under
// [commutative.RC4] anyone can read every hand. A [Player] keeps one seat's
// key and works out its messages, and [Client.Play] plays a whole game.
//
// There are no shuffle proofs, so cheating is caught only by the audit, and
// the keys make every hand public at the end. None of this has had an outside
// audit. The manual, docs/poker.md, has a section on security.
package poker
