// Package token is in-game money with the rules of ERC-20, counted in uint64.
//
// A token has a name and one minter, who alone may [Mint]. Holders may
// [Transfer] and [Burn] their own tokens. A holder may also [Approve] a spender,
// usually a game's program, which can then take up to that amount with
// [TransferFrom].
//
// Accounts use a [Client]. Programs use the handle that [At] returns, whose
// calls are undone if the calling handler fails:
//
//	if err := token.At(gold).TransferFrom(ctx, ctx.Sender(), offer.Seller, offer.Price); err != nil {
//		return err // nothing was sold
//	}
//
// The token never calls another program, so it cannot re-enter its caller, and
// a program is not told when it receives tokens.
package token
