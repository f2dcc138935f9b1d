package inspect

import (
	"encoding/binary"
	"math"
	"reflect"
	"strings"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/internal/leaf"
	"github.com/gamechain-go/gamechain/chain/internal/plain"
)

// An order is built from parts, and its bytes sort as those parts do, one after another.
type order []byte

// These begin the order of an account: the named ones come first, then the
// programs, and then the bare addresses.
const (
	namedGroup   = "1"
	programGroup = "2"
	bareGroup    = "3"
)

func (o order) number(n uint64) order { return binary.BigEndian.AppendUint64(o, n) }

// text ends a string with bytes that sort before any that it may hold.
func (o order) text(s string) order {
	return append(append(o, strings.ReplaceAll(s, "\x00", "\x00\x01")...), 0, 0)
}

func (o order) account(a chain.Account) order {
	switch {
	case a.IsProgram:
		o = append(o, programGroup...)
	case isBare(a):
		return append(append(o, bareGroup...), a.Address[:]...)
	default:
		o = append(o, namedGroup...)
	}
	return o.text(a.Name)
}

// key sorts a map's key as the chain does, except that addresses go as their accounts do.
func (o order) key(key any, accountAt func(chain.Address) chain.Account) order {
	leaf.Each(reflect.ValueOf(key), math.MaxInt, func(l leaf.Leaf) {
		switch l.Kind {
		case plain.Address:
			o = o.account(accountAt(leaf.Get[chain.Address](l)))
		case plain.Amount:
			o = append(o, leaf.Get[chain.Amount](l).Uint256().PaddedBytes(32)...)
		case plain.Int:
			o = o.number(l.Number() + 1<<63)
		case plain.Uint:
			o = o.number(l.Number())
		case plain.Bool:
			if o = append(o, 0); l.Bool() {
				o[len(o)-1] = 1
			}
		default:
			o = o.text(l.Text())
		}
	})
	return o
}
