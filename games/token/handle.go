package token

import "github.com/gamechain-go/gamechain/chain"

// A Handle lets another program use a token from its handlers. The token sees
// that program as the sender. Each call runs at once, and returns the token's
// refusal if there is one.
type Handle struct{ address chain.Address }

// At returns the handle for the token at an address.
func At(address chain.Address) Handle { return Handle{address} }

// Mint creates tokens, if the calling program is the minter.
func (t Handle) Mint(ctx *chain.Context, to chain.Address, amount uint64) error {
	return t.invoke(ctx, Mint{To: to, Amount: amount})
}

// Burn destroys some of the calling program's tokens.
func (t Handle) Burn(ctx *chain.Context, amount uint64) error {
	return t.invoke(ctx, Burn{Amount: amount})
}

// Transfer moves some of the calling program's tokens.
func (t Handle) Transfer(ctx *chain.Context, to chain.Address, amount uint64) error {
	return t.invoke(ctx, Transfer{To: to, Amount: amount})
}

// Approve sets how many of the calling program's tokens a spender may take.
func (t Handle) Approve(ctx *chain.Context, spender chain.Address, amount uint64) error {
	return t.invoke(ctx, Approve{Spender: spender, Amount: amount})
}

// TransferFrom moves the tokens of a holder who has approved the calling program.
func (t Handle) TransferFrom(ctx *chain.Context, from, to chain.Address, amount uint64) error {
	return t.invoke(ctx, TransferFrom{From: from, To: to, Amount: amount})
}

// TotalSupply returns how many tokens exist.
func (t Handle) TotalSupply(r chain.Reader) (uint64, error) {
	return chain.Read[uint64](r, t.address, GetTotalSupply{})
}

// BalanceOf returns how many tokens an account has.
func (t Handle) BalanceOf(r chain.Reader, owner chain.Address) (uint64, error) {
	return chain.Read[uint64](r, t.address, GetBalance{Owner: owner})
}

// Allowance returns how many of an owner's tokens a spender may still take.
func (t Handle) Allowance(r chain.Reader, owner, spender chain.Address) (uint64, error) {
	return chain.Read[uint64](r, t.address, GetAllowance{Owner: owner, Spender: spender})
}

func (t Handle) invoke(ctx *chain.Context, msg any) error {
	_, err := chain.Invoke[any](ctx, chain.Message{To: t.address, Msg: msg})
	return err
}
