package token

import (
	"cmp"
	"fmt"
	"math"

	"github.com/gamechain-go/gamechain/chain"
)

const maxName = 64

// A grant is the key of an allowance.
type grant struct{ Owner, Spender chain.Address }

var (
	nobody chain.Address

	config     = chain.NewVar[Config]("config")
	supply     = chain.NewVar[uint64]("supply")
	balances   = chain.NewMap[chain.Address, uint64]("balances")
	allowances = chain.NewMap[grant, uint64]("allowances")

	program = chain.NewProgram("token",
		chain.Stores(config, supply, balances, allowances),
		chain.OnInit(configure),
		chain.OnMessage(transfer),
		chain.OnMessage(transferFrom),
		chain.OnMessage(approve),
		chain.OnMessage(mint),
		chain.OnMessage(burn),
		chain.OnQuery(getBalance),
		chain.OnQuery(getAllowance),
		chain.OnQuery(func(v *chain.View, _ GetTotalSupply) (uint64, error) { return supply.Get(v), nil }),
		chain.OnQuery(func(v *chain.View, _ GetConfig) (Config, error) { return config.Get(v), nil }),
	)
)

// Program returns the token's program. Its init message is a [Config].
func Program() chain.Program { return program }

func configure(ctx *chain.Context, cfg Config) error {
	if cfg.Name == "" || len(cfg.Name) > maxName {
		return fmt.Errorf("%w: the name has %d bytes, want 1 to %d", ErrBadConfig, len(cfg.Name), maxName)
	}
	cfg.Minter = cmp.Or(cfg.Minter, ctx.Sender())
	config.Set(ctx, cfg)
	return nil
}

func transfer(ctx *chain.Context, m Transfer) error {
	return move(ctx, ctx.Sender(), m.To, m.Amount)
}

func transferFrom(ctx *chain.Context, m TransferFrom) error {
	key := grant{Owner: m.From, Spender: ctx.Sender()}
	allowed, _ := allowances.Get(ctx, key)
	if allowed < m.Amount {
		return fmt.Errorf("%w: %d is allowed, and %d is needed", ErrInsufficientAllowance, allowed, m.Amount)
	}
	if allowed != Unlimited {
		store(ctx, allowances, key, allowed-m.Amount)
	}
	return move(ctx, m.From, m.To, m.Amount)
}

func approve(ctx *chain.Context, m Approve) error {
	if ctx.Sender() == nobody || m.Spender == nobody {
		return ErrZeroAddress
	}
	store(ctx, allowances, grant{Owner: ctx.Sender(), Spender: m.Spender}, m.Amount)
	ctx.Emit(Approved{Owner: ctx.Sender(), Spender: m.Spender, Amount: m.Amount})
	return nil
}

func mint(ctx *chain.Context, m Mint) error {
	total := supply.Get(ctx)
	switch {
	case ctx.Sender() != config.Get(ctx).Minter:
		return ErrNotMinter
	case m.To == nobody:
		return ErrZeroAddress
	case m.Amount > math.MaxUint64-total:
		return fmt.Errorf("%w: %d exist, and %d more were asked for", ErrSupplyOverflow, total, m.Amount)
	}
	supply.Set(ctx, total+m.Amount)
	credit(ctx, m.To, m.Amount)
	ctx.Emit(Transferred{To: m.To, Amount: m.Amount})
	return nil
}

func burn(ctx *chain.Context, m Burn) error {
	if err := debit(ctx, ctx.Sender(), m.Amount); err != nil {
		return err
	}
	supply.Set(ctx, supply.Get(ctx)-m.Amount)
	ctx.Emit(Transferred{From: ctx.Sender(), Amount: m.Amount})
	return nil
}

func move(ctx *chain.Context, from, to chain.Address, amount uint64) error {
	if to == nobody {
		return ErrZeroAddress
	}
	if err := debit(ctx, from, amount); err != nil {
		return err
	}
	credit(ctx, to, amount)
	ctx.Emit(Transferred{From: from, To: to, Amount: amount})
	return nil
}

func debit(ctx *chain.Context, owner chain.Address, amount uint64) error {
	balance, _ := balances.Get(ctx, owner)
	switch {
	case owner == nobody:
		// The event for it would look like a mint.
		return ErrZeroAddress
	case balance < amount:
		return fmt.Errorf("%w: %d is held, and %d is needed", ErrInsufficientBalance, balance, amount)
	}
	store(ctx, balances, owner, balance-amount)
	return nil
}

// credit cannot overflow, since all the balances add up to the supply.
func credit(ctx *chain.Context, owner chain.Address, amount uint64) {
	balance, _ := balances.Get(ctx, owner)
	store(ctx, balances, owner, balance+amount)
}

// store keeps no entry for zero, so an empty account takes up no storage.
func store[K comparable](ctx *chain.Context, m chain.Map[K, uint64], key K, amount uint64) {
	if amount == 0 {
		m.Delete(ctx, key)
	} else {
		m.Set(ctx, key, amount)
	}
}

func getBalance(v *chain.View, q GetBalance) (uint64, error) {
	balance, _ := balances.Get(v, q.Owner)
	return balance, nil
}

func getAllowance(v *chain.View, q GetAllowance) (uint64, error) {
	allowed, _ := allowances.Get(v, grant(q))
	return allowed, nil
}
