package bazaar

import (
	"errors"

	"github.com/gamechain-go/gamechain/chain"
)

// ShopConfig is the shop's init message.
type ShopConfig struct {
	Gold  chain.Address
	Items []Item // all that there will ever be
}

// An Item is one of a kind, and is known by its name.
type Item struct {
	Name  string
	Owner chain.Address
	Price uint64 // in gold; 0 if it is not for sale
}

// Offer sets the price of the sender's item. A price of 0 takes it off sale.
type Offer struct {
	Item  string
	Price uint64
}

// Buy pays for an item, and makes the sender its owner. It names the price, so
// that the seller cannot raise that just before the purchase runs.
type Buy struct {
	Item  string
	Price uint64
}

// GetItems asks the shop for every item, by name, an []Item.
type GetItems struct{}

// CountItems asks the shop how many items an account owns, an int.
type CountItems struct{ Owner chain.Address }

// Sold is the event for a purchase.
type Sold struct {
	Item          string
	Seller, Buyer chain.Address
	Price         uint64
}

// ArenaConfig is the arena's init message.
type ArenaConfig struct{ Gold, Shop chain.Address }

// Challenge has the arena deploy a duel, and move the sender's stake into it. It
// replies with the duel's address.
type Challenge struct {
	Opponent chain.Address
	Stake    uint64
}

// IsDuel asks whether the arena deployed a program, a bool. Anyone can deploy a
// look-alike with no stake in it, so an opponent should ask before accepting.
type IsDuel struct{ Program chain.Address }

// Terms are a duel's init message. The challenger comes first in each pair.
type Terms struct {
	Gold     chain.Address
	Players  [2]chain.Address
	Strength [2]int // the odds of winning are in this proportion
	Stake    uint64
}

// Accept pays the opponent's stake into a duel, and sets the timer for [Fight].
type Accept struct{}

// Withdraw gives the challenger their stake back, if the duel was not accepted.
type Withdraw struct{}

// Fight is the timer that decides a duel. Only the duel may send it.
type Fight struct{}

// GetTerms asks a duel for its [Terms].
type GetTerms struct{}

// Won is the event for the end of a duel that was fought.
type Won struct {
	Winner chain.Address
	Prize  uint64
}

// The refusals. Those of the token are passed on as they are.
var (
	ErrDuplicateItem = errors.New("bazaar: two items have one name")
	ErrUnknownItem   = errors.New("bazaar: unknown item")
	ErrNotOwner      = errors.New("bazaar: the sender does not own the item")
	ErrNotForSale    = errors.New("bazaar: the item is not for sale")
	ErrWrongPrice    = errors.New("bazaar: wrong price")
	ErrBadChallenge  = errors.New("bazaar: a duel needs a stake and another player")
	ErrNotChallenger = errors.New("bazaar: the sender is not the challenger")
	ErrNotOpponent   = errors.New("bazaar: the sender is not the opponent")
	ErrClosed        = errors.New("bazaar: the duel was accepted or withdrawn already")
)
