package main

import (
	"context"
	"io"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/inspect"
	"github.com/gamechain-go/gamechain/examples/auction/sealedbid"
)

// serve shows an open auction in the inspector, until ctx ends.
func serve(ctx context.Context, addr string, stdout io.Writer) error {
	c := chain.New()
	page := inspect.New(c) // it lists the receipts from here on
	c.NewAccount("alice", chain.Ether(100))
	if _, err := sealedbid.Deploy(c, c.NewAccount("seller", chain.Ether(1)), terms); err != nil {
		return err
	}
	return inspect.Serve(ctx, addr, page, stdout)
}
