package chain

import (
	"reflect"

	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

func init() { plain.Register(&plans, reflect.TypeFor[Address]()) }
