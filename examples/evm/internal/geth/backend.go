package geth

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/ethclient/simulated"
	"github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
)

// backendGasLimit saves estimating each transaction, which would run it many times.
const backendGasLimit = 2_000_000

// Backend is go-ethereum's simulated backend: a whole node in this process,
// which opens no port. Each transaction is signed, and mined in its own block.
type Backend struct {
	// Accounts holds the funded addresses, which alone can send.
	Accounts []common.Address

	node    *simulated.Backend
	signer  types.Signer
	wallets map[common.Address]*wallet
}

type wallet struct {
	key   *ecdsa.PrivateKey
	nonce uint64
}

// NewBackend starts a node with that many accounts, each holding balance.
func NewBackend(accounts int, balance *uint256.Int) (*Backend, error) {
	config := osaka()
	b := &Backend{signer: types.LatestSigner(config), wallets: map[common.Address]*wallet{}}
	genesis := types.GenesisAlloc{}
	for range accounts {
		key, err := crypto.GenerateKey()
		if err != nil {
			return nil, err
		}
		address := crypto.PubkeyToAddress(key.PublicKey)
		b.Accounts = append(b.Accounts, address)
		b.wallets[address] = &wallet{key: key}
		genesis[address] = types.Account{Balance: balance.ToBig()}
	}
	b.node = simulated.NewBackend(genesis, func(_ *node.Config, eth *ethconfig.Config) {
		eth.Genesis.Config = config
	})
	return b, nil
}

// Close stops the node.
func (b *Backend) Close() error { return b.node.Close() }

// Balance returns an account's balance in the latest block.
func (b *Backend) Balance(ctx context.Context, a common.Address) (*big.Int, error) {
	return b.node.Client().BalanceAt(ctx, a, nil)
}

// Deploy creates a contract and returns its address.
func (b *Backend) Deploy(ctx context.Context, from common.Address, code []byte) (common.Address, error) {
	receipt, err := b.mine(ctx, from, &types.DynamicFeeTx{Data: code})
	if err != nil {
		return common.Address{}, err
	}
	return receipt.ContractAddress, nil
}

// Send mines a transaction. One that failed is an error.
func (b *Backend) Send(ctx context.Context, tx *Tx) (*types.Receipt, error) {
	return b.mine(ctx, tx.From, &types.DynamicFeeTx{To: &tx.To, Value: tx.Value.ToBig(), Data: tx.Data, Gas: tx.GasLimit})
}

// EstimateGas returns the node's estimate of the gas limit that a transaction needs.
func (b *Backend) EstimateGas(ctx context.Context, tx *Tx) (uint64, error) {
	return b.node.Client().EstimateGas(ctx, ethereum.CallMsg{From: tx.From, To: &tx.To, Value: tx.Value.ToBig(), Data: tx.Data, Gas: tx.GasLimit})
}

func (b *Backend) mine(ctx context.Context, from common.Address, tx *types.DynamicFeeTx) (*types.Receipt, error) {
	w, ok := b.wallets[from]
	if !ok {
		return nil, fmt.Errorf("no key for %v", from)
	}
	tx.ChainID, tx.Nonce, tx.Gas = b.signer.ChainID(), w.nonce, cmp.Or(tx.Gas, backendGasLimit)
	tx.GasTipCap, tx.GasFeeCap = big.NewInt(params.GWei), big.NewInt(10*params.GWei)
	signed, err := types.SignNewTx(w.key, b.signer, tx)
	if err != nil {
		return nil, err
	}
	if err := b.node.Client().SendTransaction(ctx, signed); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRejected, err)
	}
	w.nonce++
	b.node.Commit()
	receipt, err := b.node.Client().TransactionReceipt(ctx, signed.Hash())
	if err != nil {
		return nil, err
	}
	if receipt.Status != types.ReceiptStatusSuccessful {
		return nil, fmt.Errorf("the transaction in block %v failed", receipt.BlockNumber)
	}
	return receipt, nil
}
