package probe

import "reflect"

// Storage lets the audit see what programs store, as any observer of a real
// chain can, without copying all of it after each transaction.
type Storage interface {
	// WatchWrites has each Set and Delete call see, even one that is undone later.
	// It must not use the chain, or keep the values. Nil removes it.
	WatchWrites(see func(Stored))
	// EachStored calls see with what a program stores. It leaves out each Map
	// that has more than most entries.
	EachStored(program [20]byte, most int, see func(Stored))
}

// Stored is a Var's value or a Map's entry. Its values are read-only.
type Stored struct {
	Program [20]byte
	Name    string
	Key     reflect.Value // the zero Value for a Var
	Value   reflect.Value // the zero Value for an entry that was deleted
}

// Stream lets a tool play a game again with the draws that it had before. The
// draws follow from the IDs of messages.
type Stream interface {
	// LastID returns the last ID that was given to a message.
	LastID() uint64
	// SetLastID sets it. No pending message may have a higher one.
	SetLastID(id uint64)
	// WatchDraws has each call of Random tell its result, with the ID of its
	// transaction or timer, and whether it is the first draw there.
	WatchDraws(see func(id uint64, first bool, result int))
}

// These return the interfaces above for a chain.
var (
	StorageOf func(Chain) Storage
	StreamOf  func(Chain) Stream
)
