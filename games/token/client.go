package token

import "github.com/gamechain-go/gamechain/chain"

// Client sends transactions and queries to one token. The first argument of
// each transaction is the account that sends it.
type Client struct {
	Chain   *chain.Chain
	Address chain.Address
}

// Deploy puts a new token on the chain, with a supply of zero.
func Deploy(c *chain.Chain, from chain.Address, cfg Config) (Client, error) {
	address, err := c.Deploy(from, Program(), cfg)
	return Client{Chain: c, Address: address}, err
}

// Mint creates tokens for an account.
func (t Client) Mint(minter, to chain.Address, amount uint64) error {
	return t.send(minter, Mint{To: to, Amount: amount})
}

// Burn destroys some of the owner's tokens.
func (t Client) Burn(owner chain.Address, amount uint64) error {
	return t.send(owner, Burn{Amount: amount})
}

// Transfer moves some of the owner's tokens.
func (t Client) Transfer(owner, to chain.Address, amount uint64) error {
	return t.send(owner, Transfer{To: to, Amount: amount})
}

// Approve sets how many of the owner's tokens a spender may take.
func (t Client) Approve(owner, spender chain.Address, amount uint64) error {
	return t.send(owner, Approve{Spender: spender, Amount: amount})
}

// TransferFrom moves the tokens of a holder who has approved the spender.
func (t Client) TransferFrom(spender, from, to chain.Address, amount uint64) error {
	return t.send(spender, TransferFrom{From: from, To: to, Amount: amount})
}

// TotalSupply returns how many tokens exist.
func (t Client) TotalSupply() (uint64, error) {
	return chain.Ask[uint64](t.Chain, t.Address, GetTotalSupply{})
}

// BalanceOf returns how many tokens an account has.
func (t Client) BalanceOf(owner chain.Address) (uint64, error) {
	return chain.Ask[uint64](t.Chain, t.Address, GetBalance{Owner: owner})
}

// Allowance returns how many of an owner's tokens a spender may still take.
func (t Client) Allowance(owner, spender chain.Address) (uint64, error) {
	return chain.Ask[uint64](t.Chain, t.Address, GetAllowance{Owner: owner, Spender: spender})
}

// Config returns the token's name and its minter.
func (t Client) Config() (Config, error) { return chain.Ask[Config](t.Chain, t.Address, GetConfig{}) }

func (t Client) send(from chain.Address, msg any) error {
	_, err := t.Chain.Send(chain.Tx{From: from, To: t.Address, Msg: msg})
	return err
}
