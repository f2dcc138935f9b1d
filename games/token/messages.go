package token

import (
	"errors"
	"math"

	"github.com/gamechain-go/gamechain/chain"
)

// Config is the init message. It never changes.
type Config struct {
	Name   string        // 1 to 64 bytes
	Minter chain.Address // zero means the deployer
}

// Mint creates tokens for an account. Only the minter may send it.
type Mint struct {
	To     chain.Address
	Amount uint64
}

// Burn destroys some of the sender's tokens.
type Burn struct{ Amount uint64 }

// Transfer moves some of the sender's tokens.
type Transfer struct {
	To     chain.Address
	Amount uint64
}

// Approve sets how many of the sender's tokens a spender may take. It replaces
// any earlier allowance for that spender.
type Approve struct {
	Spender chain.Address
	Amount  uint64
}

// Unlimited is an allowance that spending does not reduce.
const Unlimited uint64 = math.MaxUint64

// TransferFrom moves another holder's tokens, out of the allowance that the
// holder gave the sender.
type TransferFrom struct {
	From, To chain.Address
	Amount   uint64
}

// GetTotalSupply asks how many tokens exist, a uint64.
type GetTotalSupply struct{}

// GetBalance asks how many tokens an account has, a uint64.
type GetBalance struct{ Owner chain.Address }

// GetAllowance asks how many of an owner's tokens a spender may still take, a uint64.
type GetAllowance struct{ Owner, Spender chain.Address }

// GetConfig asks for the [Config], with the minter filled in.
type GetConfig struct{}

// Transferred is the event for every movement of tokens. From is zero for a
// mint, and To is zero for a burn.
type Transferred struct {
	From, To chain.Address
	Amount   uint64
}

// Approved is the event for an [Approve].
type Approved struct {
	Owner, Spender chain.Address
	Amount         uint64
}

// The refusals. Each changes nothing.
var (
	ErrBadConfig             = errors.New("token: bad config")
	ErrNotMinter             = errors.New("token: the sender is not the minter")
	ErrSupplyOverflow        = errors.New("token: the supply would not fit in a uint64")
	ErrZeroAddress           = errors.New("token: the zero address cannot hold or spend tokens")
	ErrInsufficientBalance   = errors.New("token: insufficient balance")
	ErrInsufficientAllowance = errors.New("token: insufficient allowance")
)
