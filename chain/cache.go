package chain

import "github.com/gamechain-go/gamechain/chain/internal/tree"

// lookupCache remembers recent lookups, since a few accounts and one storage
// name usually serve many transactions in a row. Each hit is checked before it
// is used, so nothing has to invalidate it.
type lookupCache struct {
	accounts [16]*accountEntry // by the first byte of the address
	slot     *slotEntry        // the last one opened for writing
	slotOf   *account
	event    shape // of the last event emitted
}

// account returns an address's entry if it is cached and still open, or else nil.
func (c *lookupCache) account(a *Address, owner tree.Owner) *accountEntry {
	if e := c.accounts[a[0]%uint8(len(c.accounts))]; e != nil && e.Open(owner) && sameAddress(&e.Key, a) {
		return e
	}
	return nil
}

func (c *lookupCache) keepAccount(e *accountEntry) { c.accounts[e.Key[0]%uint8(len(c.accounts))] = e }

// hasSlot reports whether c.slot is a program's slot for a handle, and is still open.
func (c *lookupCache) hasSlot(program *account, h *handle, owner tree.Owner) bool {
	return c.slotOf == program && c.slot.Value.handle == h && c.slot.Open(owner)
}

func (c *lookupCache) keepSlot(program *account, e *slotEntry) { c.slotOf, c.slot = program, e }
