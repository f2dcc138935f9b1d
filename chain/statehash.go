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
	accounts, timers := c.digests()
	data := binary.LittleEndian.AppendUint64(make([]byte, 0, 72), c.height)
	for _, sum := range [...]*digest.Sum{&accounts, &timers} {
		for _, lane := range sum.Lanes() {
			data = binary.LittleEndian.AppendUint64(data, lane)
		}
	}
	return sha256.Sum256(data)
}

func (m *machine) digests() (accounts, timers digest.Sum) {
	return m.accounts.Digest(false, m.digestAccount), m.timers.Digest(true, m.digestTimer)
}

func (m *machine) digestAccount(e *accountEntry) (sum digest.Sum) {
	a := &e.Value
	if a.program != nil {
		sum = a.storage.Digest(false, m.digestSlot)
		sum.Label(&a.program.label)
		sum.Add(&a.program.label)
	}
	if !a.balance.IsZero() {
		m.scratch = append(append(m.scratch[:0], tagBalance), e.Key[:]...)
		m.scratch = amountPlan.Encode(m.scratch, unsafe.Pointer(&a.balance))
		balance := digest.Of(m.scratch)
		sum.Add(&balance)
	}
	return sum
}

func (m *machine) digestSlot(e *slotEntry) digest.Sum {
	sum := e.Value.store.digest(e.Value.handle, &m.scratch)
	sum.Label(&e.Value.handle.label)
	return sum
}

func (m *machine) digestTimer(e *timerEntry) digest.Sum {
	t := &e.Value
	data := binary.AppendUvarint(append(m.scratch[:0], tagTimer), e.Key.due)
	data = append(append(append(data, t.from[:]...), t.to[:]...), t.payer[:]...)
	data = amountPlan.Encode(data, unsafe.Pointer(&t.value))
	data = amountPlan.Encode(data, unsafe.Pointer(t.price))
	data = appendString(binary.AppendUvarint(data, t.gasLimit), t.key)
	if t.plan != nil {
		data = t.plan.Encode(appendString(data, t.plan.Type.String()), t.plan.Address(t.msg))
	}
	m.scratch = data
	return digest.Of(data)
}

func appendString(data []byte, s string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(s))), s...)
}
