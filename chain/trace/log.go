package trace

import (
	"io"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/show"
)

// Log writes each change to the chain as it happens, until stop is called or a
// write fails. stop returns that write's error.
func Log(c *chain.Chain, w io.Writer) (stop func() error) {
	var err error
	unobserve := c.Observe(func(op chain.Op) {
		if err == nil {
			_, err = io.WriteString(w, Op(c, op))
		}
	})
	return func() error {
		unobserve()
		return err
	}
}

// Op describes a change as Log does. Call it from the observer, before the
// chain changes again.
func Op(c *chain.Chain, op chain.Op) string { return text(show.Style{Tree: true}.Op(c, op)) }
