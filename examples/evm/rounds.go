package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/gamechain-go/gamechain/examples/evm/internal/contracts"
	"github.com/gamechain-go/gamechain/examples/evm/internal/geth"
)

var errUnpaid = errors.New("player 1 won and was not paid")

// evmRound returns a function that plays a round on the bare EVM in the
// quickest way found: the data is packed beforehand, the interpreter and its
// state are reused, there are no fees, nonces or access lists to set up, and
// the journal is emptied once a round. If prepared, each call does get a new
// access list.
func evmRound(prepared bool) (func() error, error) {
	m, err := deployMorra(fortune, players[:]...)
	if err != nil {
		return nil, err
	}
	steps, err := packRound(m.contract, m.address, players)
	if err != nil {
		return nil, err
	}
	gain := bet.Uint256()
	return func() error {
		var want uint256.Int
		want.Add(m.Balance(players[0]), gain)
		for i := range steps {
			s := &steps[i]
			if prepared {
				m.Prepare(&s.tx)
			}
			reply, err := m.Call(&s.tx)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			if !bytes.Equal(reply, s.reply[:]) {
				return fmt.Errorf("%s: the reply is %x, not %x", s.name, reply, s.reply)
			}
		}
		m.Finalise()
		if !m.Balance(players[0]).Eq(&want) {
			return errUnpaid
		}
		return nil
	}, nil
}

// backendRound returns a function that plays a round on the simulated backend
// as a contract's tests do: it signs and sends each transaction, mines a
// block, and fetches the receipt.
func backendRound(ctx context.Context, b *geth.Backend, contract contracts.Contract) (func() error, error) {
	steps, err := deployOnBackend(ctx, b, contract)
	if err != nil {
		return nil, err
	}
	winner := steps[0].tx.From
	before, err := b.Balance(ctx, winner)
	return func() error {
		for i := range steps {
			if _, err := b.Send(ctx, &steps[i].tx); err != nil {
				return fmt.Errorf("%s: %w", steps[i].name, err)
			}
		}
		after, err := b.Balance(ctx, winner)
		if err != nil {
			return err
		}
		if after.Cmp(before) <= 0 { // the fees are far below the bet
			return errUnpaid
		}
		before = after
		return nil
	}, err
}

// deployOnBackend returns the steps of a round between the backend's two accounts.
func deployOnBackend(ctx context.Context, b *geth.Backend, contract contracts.Contract) ([]step, error) {
	address, err := b.Deploy(ctx, b.Accounts[0], contract.Code)
	if err != nil {
		return nil, err
	}
	return packRound(contract, address, [2]common.Address(b.Accounts))
}
