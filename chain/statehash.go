package chain

import (
	"crypto/sha256"
	"encoding/binary"
	"unsafe"

	"github.com/gamechain-go/gamechain/chain/internal/digest"
)

// Each kind of thing that is hashed starts with a byte of its own. Recordings
// hold state hashes, so nothing about their making may change.
const (
	tagBalance byte = iota + 1
	tagProgram
	tagVar
	tagMap
	tagValue
	tagTimer
)

var amountPlan = mustPlan[Amount]()

// StateHash sums up the height, the balances, the programs' names and storage,
// and the pending messages in the order they will run, however that state came
// about. It leaves out IDs, accounts' names and the random stream. A zero
// balance, or a Var at its zero value, hashes as absent.
//
// It costs in proportion to what has changed since it was last asked for. It
// tells states apart, and is not meant to withstand a crafted collision.
func (c *Chain) StateHash() Hash {
	c.reading()
	h := &c.hasher
	h.runs++
	accounts, timers := c.accounts.Digest(false, h.account), c.timers.Digest(true, h.timer)
	data := binary.LittleEndian.AppendUint64(make([]byte, 0, 72), c.height)
	for _, sum := range [...]*digest.Sum{&accounts, &timers} {
		for _, lane := range sum.Lanes() {
			data = binary.LittleEndian.AppendUint64(data, lane)
		}
	}
	return sha256.Sum256(data)
}

// hasher digests the entries of a state that have no cached digest.
type hasher struct {
	buffer []byte
	runs   uint64 // counts calls of StateHash, each of which may cache digests in the state
}

func (h *hasher) start(tag byte) []byte { return append(h.buffer[:0], tag) }

func (h *hasher) finish(data []byte) digest.Sum {
	h.buffer = data
	return digest.Of(data)
}

func (h *hasher) account(e *accountEntry) (sum digest.Sum) {
	a := &e.Value
	if a.program != nil {
		sum = a.storage.Digest(false, h.slot)
		sum.Label(&a.program.label)
		sum.Add(&a.program.label)
	}
	if !a.balance.IsZero() {
		balance := h.finish(amountPlan.Encode(append(h.start(tagBalance), e.Key[:]...), unsafe.Pointer(&a.balance)))
		sum.Add(&balance)
	}
	return sum
}

func (h *hasher) slot(e *slotEntry) digest.Sum {
	sum := e.Value.store.digest(e.Value.handle, h)
	sum.Label(&e.Value.handle.label)
	return sum
}

func (h *hasher) timer(e *timerEntry) digest.Sum {
	t := &e.Value
	data := binary.AppendUvarint(h.start(tagTimer), e.Key.due)
	data = append(append(append(data, t.from[:]...), t.to[:]...), t.payer[:]...)
	data = amountPlan.Encode(data, unsafe.Pointer(&t.value))
	data = amountPlan.Encode(data, unsafe.Pointer(t.price))
	data = appendString(binary.AppendUvarint(data, t.gasLimit), t.key)
	if t.plan != nil {
		data = t.plan.Encode(appendString(data, t.plan.Type.String()), t.plan.Address(t.msg))
	}
	return h.finish(data)
}

func appendString(data []byte, s string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(s))), s...)
}
