package record

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"strings"

	"github.com/gamechain-go/gamechain/chain/internal/codec"
)

// checksum is a running CRC-32C of what a file's lines mean. It finds accidents
// and casual edits, and is no defence against someone who computes it again.
type checksum struct {
	crc    uint32
	buffer []byte
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checkedKeys are the keys of version 2, but for "check" itself and "error", whose
// text is only for people. Any other key is a note.
var checkedKeys = func() map[string]bool {
	keys := map[string]bool{}
	for key := range strings.FieldsSeq(`address amount blockTime blocks cause due events fees format from gasLimit
		gasPrice gasReserved gasSchedule gasUsed genesisTime hasState height id key keyType kind lastID minted msg name op
		parent payer program reply routedBy saved seed snapshot state takes to type undone unroutedBytes value version`) {
		keys[key] = true
	}
	return keys
}()

// add takes in the next line.
func (c *checksum) add(object codec.Node) {
	c.buffer = append(c.buffer[:0], '{')
	for _, m := range object.SortedMembers(make([]codec.Member, 0, 16)) {
		if checkedKeys[string(m.Key)] {
			c.buffer = m.Value.AppendCanonical(codec.AppendKey(c.buffer, string(m.Key)))
		}
	}
	c.buffer = append(c.buffer, '}')
	c.crc = crc32.Update(c.crc, castagnoli, c.buffer)
}

// String returns the checksum of the lines so far.
func (c *checksum) String() string {
	return "0x" + hex.EncodeToString(binary.BigEndian.AppendUint32(nil, c.crc))
}

var errEdited = errors.New("the checksum does not match: this line was edited, or lines before it were added, removed or edited")

// verify compares the checksum with that in the line which was added last.
func (c *checksum) verify(l *recorded) error {
	if !l.object.Get("check").Is(c.String()) {
		return lineError(l.number, errEdited)
	}
	return nil
}
