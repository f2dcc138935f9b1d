package chain

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/gamechain-go/gamechain/chain/internal/tree"
)

// Account is an address that has a name, a balance or a program.
type Account struct {
	Address   Address
	Name      string // as [Chain.Name] gives it
	Balance   Amount
	IsProgram bool
}

// Supply says where all the money is. Always Minted = Accounts + Fees + Held.
type Supply struct {
	Minted   Amount // by NewAccount and Mint
	Accounts Amount // the balances, programs' too
	Fees     Amount // paid for gas
	Held     Amount // the value and the gas money of pending messages
}

type account struct {
	balance Amount
	name    *string     // nil for none
	program *deployment // nil for none
	storage tree.Tree[string, slot]
}

type accountEntry = tree.Entry[Address, account]

// NewAccount gives AddressOf(name) that name, and mints to it. It panics if an
// account or a program has the name already.
func (c *Chain) NewAccount(name string, balance Amount) Address {
	c.writing()
	if c.nameTaken(name) {
		panic(fmt.Sprintf("chain: the name %q is already used", name))
	}
	address := AddressOf(name)
	c.mint(address, balance).name = &name
	if saved := c.takeSaved(); c.observed() {
		c.tell(Op{Kind: OpAccount, Saved: saved, Name: name, Address: address, Amount: balance})
	}
	return address
}

// Mint makes new money at an address, and runs no code. It panics with
// [ErrOverflow] if all the money would no longer fit in an Amount.
func (c *Chain) Mint(to Address, a Amount) {
	c.writing()
	c.mint(to, a)
	c.prune(&to)
	if saved := c.takeSaved(); c.observed() {
		c.tell(Op{Kind: OpMint, Saved: saved, Address: to, Amount: a})
	}
}

func (m *machine) mint(to Address, a Amount) *account {
	m.minted = m.minted.Add(a)
	entry, _ := m.accounts.Edit(m.owner, accountKey(&to))
	entry.Value.balance = entry.Value.balance.Add(a)
	return &entry.Value
}

// Name returns the name of an account or a program, or else the address in
// hex. A program whose name was taken gets "#2", "#3" and so on after it.
func (c *Chain) Name(a Address) string {
	c.reading()
	return c.nameOf(a)
}

// Balance returns what an address holds.
func (c *Chain) Balance(a Address) Amount {
	c.reading()
	return c.account(&a).balance
}

// Accounts lists the accounts and programs by address. An address with no name
// and no money takes up no memory, and is not listed.
func (c *Chain) Accounts() []Account {
	c.reading()
	var list []Account
	c.accounts.Each(func(e *accountEntry) {
		list = append(list, Account{e.Key, e.Value.nameOr(e.Key), e.Value.balance, e.Value.program != nil})
	})
	return list
}

// Supply says where all the money is. It adds up every balance.
func (c *Chain) Supply() Supply {
	c.reading()
	s := Supply{Minted: c.minted, Fees: c.fees, Held: c.held}
	c.accounts.Each(func(e *accountEntry) { s.Accounts = s.Accounts.Add(e.Value.balance) })
	return s
}

func (s *state) nameOf(a Address) string { return s.account(&a).nameOr(a) }

func (a *account) nameOr(address Address) string {
	if a.name == nil {
		return address.String()
	}
	return *a.name
}

func (s *state) nameTaken(name string) bool {
	address := AddressOf(name)
	return s.account(&address).name != nil || s.names.Get(nameKey(name)) != nil
}

func addressPrefix(a *Address) uint64 { return binary.BigEndian.Uint64(a[:]) }

func compareAddresses(a, b Address) int { return bytes.Compare(a[:], b[:]) }

// sameAddress is ==, which would call a function for 20 bytes.
func sameAddress(a, b *Address) bool {
	return [8]byte(a[:]) == [8]byte(b[:]) && [8]byte(a[8:]) == [8]byte(b[8:]) && [4]byte(a[16:]) == [4]byte(b[16:])
}

func accountKey(a *Address) *tree.Key[Address] {
	return &tree.Key[Address]{Prefix: addressPrefix(a), Key: *a, Compare: compareAddresses}
}

// nobody stands for each account that does not exist.
var nobody accountEntry

// lookUp returns an account's entry, for reading.
func (s *state) lookUp(a *Address) *accountEntry {
	entry := s.accounts.Peek(addressPrefix(a))
	if entry != nil && !sameAddress(&entry.Key, a) {
		entry = s.accounts.Get(accountKey(a))
	}
	if entry == nil {
		return &nobody
	}
	return entry
}

func (s *state) account(a *Address) *account { return &s.lookUp(a).Value }

// find is lookUp with a memory of open accounts, since a few usually send and
// take most transactions.
func (m *machine) find(a *Address) *accountEntry {
	recent := &m.recent[a[0]%uint8(len(m.recent))]
	if e := *recent; e != nil && e.Open(m.owner) && sameAddress(&e.Key, a) {
		return e
	}
	e := m.lookUp(a)
	if e.Open(m.owner) {
		*recent = e
	}
	return e
}

// open returns an account that a transaction may change, given what was
// found for it at any time in that transaction.
func (m *machine) open(a *Address, found *accountEntry) *account {
	if found.Open(m.owner) {
		return &found.Value
	}
	return m.edit(a)
}

func (m *machine) edit(a *Address) *account {
	entry, origin := m.accounts.Edit(m.owner, accountKey(a))
	if origin == tree.Created {
		m.journal = append(m.journal, accountCreated{address: *a})
	}
	return &entry.Value
}

// prune forgets an address that has nothing to remember it by.
func (m *machine) prune(a *Address) {
	if e := m.lookUp(a); e != &nobody && e.Value.name == nil && e.Value.balance.IsZero() {
		m.accounts.Delete(m.owner, accountKey(a))
	}
}

// credit and debit need no checks: debits follow a look at the balance, and no
// sum of money exceeds what was minted.

func (m *machine) credit(to *account, a Amount) {
	m.balances = append(m.balances, balanceChanged{to, to.balance})
	to.balance, _ = to.balance.plus(a)
}

func (m *machine) debit(from *account, a Amount) {
	m.balances = append(m.balances, balanceChanged{from, from.balance})
	from.balance, _ = from.balance.minus(a)
}

// pay credits an address, which need not exist.
func (m *machine) pay(to *Address, a Amount) {
	if !a.IsZero() {
		m.credit(m.open(to, m.find(to)), a)
	}
}

// cannotPay describes a lack of funds. gas may be more than money can buy.
func (s *state) cannotPay(payer Address, value Amount, gas Gas, price Amount) error {
	has := fmt.Sprintf("%s has %v", s.nameOf(payer), s.account(&payer).balance)
	total, ok := cost(value, gas, price)
	switch {
	case !ok:
		return fmt.Errorf("%w: %s, needs %v and %d gas at %v", ErrInsufficientFunds, has, value, gas, price)
	case total == value:
		return fmt.Errorf("%w: %s, needs %v", ErrInsufficientFunds, has, value)
	}
	return fmt.Errorf("%w: %s, needs %v (%v and %d gas at %v)", ErrInsufficientFunds, has, total, value, gas, price)
}

// cost returns value + gas × price, and whether that fits in an Amount.
func cost(value Amount, gas Gas, price Amount) (Amount, bool) {
	total, ok := price.times(gas)
	total, carry := total.plus(value)
	return total, ok && carry == 0
}
