package tree

import (
	"slices"
	"sync/atomic"

	"github.com/gamechain-go/gamechain/chain/internal/digest"
)

// A node other than the root holds minItems to maxItems, and one more or less
// for a moment during a change.
const (
	maxItems = 15
	minItems = maxItems / 2
)

type item[K comparable, V any] struct {
	prefix uint64
	entry  *Entry[K, V]
}

type node[K comparable, V any] struct {
	owner Owner
	memo  atomic.Pointer[digest.Sum]
	items []item[K, V]
	kids  []*node[K, V] // nil in a leaf, else one more than items
}

// newLeaf makes a node and its items in one allocation. Most trees are tiny
// and are copied after every snapshot, so they get a tiny node.
func newLeaf[K comparable, V any](owner Owner, room int) *node[K, V] {
	if room <= 4 {
		n := new(struct {
			node[K, V]
			room [4]item[K, V]
		})
		n.owner, n.items = owner, n.room[:0]
		return &n.node
	}
	n := new(struct {
		node[K, V]
		room [maxItems + 1]item[K, V]
	})
	n.owner, n.items = owner, n.room[:0]
	return &n.node
}

func newBranch[K comparable, V any](owner Owner) *node[K, V] {
	n := new(struct {
		node[K, V]
		room    [maxItems + 1]item[K, V]
		kidRoom [maxItems + 2]*node[K, V]
	})
	n.owner, n.items, n.kids = owner, n.room[:0], n.kidRoom[:0]
	return &n.node
}

// like returns a node of n's sort that holds the given items and kids.
func (n *node[K, V]) like(owner Owner, items []item[K, V], kids []*node[K, V]) *node[K, V] {
	var made *node[K, V]
	if n.kids == nil {
		made = newLeaf[K, V](owner, len(items))
	} else {
		made = newBranch[K, V](owner)
		made.kids = append(made.kids, kids...)
	}
	made.items = append(made.items, items...)
	return made
}

// own returns n, or a copy of it, ready for the owner to change.
func (n *node[K, V]) own(owner Owner) *node[K, V] {
	if n.owner != owner {
		return n.like(owner, n.items, n.kids)
	}
	if n.memo.Load() != nil {
		n.memo.Store(nil)
	}
	return n
}

func (n *node[K, V]) ownKid(i int) *node[K, V] {
	n.kids[i] = n.kids[i].own(n.owner)
	return n.kids[i]
}

func (n *node[K, V]) kid(i int) *node[K, V] {
	if i < len(n.kids) {
		return n.kids[i]
	}
	return nil
}

// skip counts the items whose prefix is lower.
func (n *node[K, V]) skip(prefix uint64) int {
	for i := range n.items {
		if n.items[i].prefix >= prefix {
			return i
		}
	}
	return len(n.items)
}

// search returns where k is, or else where it would go.
func (n *node[K, V]) search(k *Key[K]) (int, bool) {
	low := n.skip(k.Prefix)
	high := low
	for high < len(n.items) && n.items[high].prefix == k.Prefix {
		high++
	}
	for low < high {
		middle := (low + high) / 2
		switch other := &n.items[middle].entry.Key; {
		case *other == k.Key:
			return middle, true
		case k.Compare(*other, k.Key) < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return low, false
}

func (n *node[K, V]) edit(k *Key[K]) (*Entry[K, V], Origin) {
	i, found := n.search(k)
	if found {
		entry := n.items[i].entry
		if entry.owner != n.owner {
			n.items[i].entry = &Entry[K, V]{owner: n.owner, Key: entry.Key, Value: entry.Value}
			return n.items[i].entry, Copied
		}
		if entry.memo.Load() != nil {
			entry.memo.Store(nil)
		}
		return entry, Owned
	}
	if n.kids == nil {
		entry := &Entry[K, V]{owner: n.owner, Key: k.Key}
		old := n.items
		put(&n.items, i, item[K, V]{k.Prefix, entry})
		if len(old) == cap(old) {
			clear(old) // the node outgrew its own room, which must not keep entries alive
		}
		return entry, Created
	}
	kid := n.ownKid(i)
	entry, origin := kid.edit(k)
	if len(kid.items) > maxItems {
		n.split(i)
	}
	return entry, origin
}

// split halves the overfull kid i.
func (n *node[K, V]) split(i int) {
	const middle = (maxItems + 1) / 2
	left := n.kids[i]
	var moved []*node[K, V]
	if left.kids != nil {
		left.kids, moved = left.kids[:middle+1], left.kids[middle+1:]
	}
	put(&n.kids, i+1, left.like(n.owner, left.items[middle+1:], moved))
	put(&n.items, i, left.items[middle])
	left.items = slices.Delete(left.items, middle, len(left.items))
	clear(moved)
}

func (n *node[K, V]) remove(k *Key[K]) {
	i, found := n.search(k)
	if found && n.items[i].entry.owner == n.owner {
		n.items[i].entry.owner = 0 // no longer open
	}
	switch {
	case n.kids == nil:
		take(&n.items, i)
		return
	case found:
		n.items[i] = n.ownKid(i).removeLast()
	default:
		n.ownKid(i).remove(k)
	}
	n.refill(i)
}

func (n *node[K, V]) removeLast() item[K, V] {
	if n.kids == nil {
		return take(&n.items, len(n.items)-1)
	}
	last := n.ownKid(len(n.items)).removeLast()
	n.refill(len(n.items))
	return last
}

// refill mends kid i if it has too few items, with the help of a neighbour.
func (n *node[K, V]) refill(i int) {
	if len(n.kids[i].items) >= minItems {
		return
	}
	i = min(i, len(n.items)-1)
	left, right := n.ownKid(i), n.ownKid(i+1)
	switch {
	case len(left.items)+len(right.items) < maxItems:
		left.items = append(append(left.items, take(&n.items, i)), right.items...)
		left.kids = append(left.kids, take(&n.kids, i+1).kids...)
	case len(left.items) < len(right.items):
		left.items = append(left.items, n.items[i])
		n.items[i] = take(&right.items, 0)
		if right.kids != nil {
			left.kids = append(left.kids, take(&right.kids, 0))
		}
	default:
		put(&right.items, 0, n.items[i])
		n.items[i] = take(&left.items, len(left.items)-1)
		if left.kids != nil {
			put(&right.kids, 0, take(&left.kids, len(left.kids)-1))
		}
	}
}

// put inserts an element at i. slices.Insert is many times the code, and a game
// would compile it twice for each type of Map.
func put[E any](s *[]E, i int, e E) {
	*s = append(*s, e)
	copy((*s)[i+1:], (*s)[i:])
	(*s)[i] = e
}

// take removes element i from a slice and returns it.
func take[E any](s *[]E, i int) E {
	taken := (*s)[i]
	*s = slices.Delete(*s, i, i+1)
	return taken
}

func (n *node[K, V]) each(visit func(*Entry[K, V])) {
	if n == nil {
		return
	}
	for i := range n.items {
		n.kid(i).each(visit)
		visit(n.items[i].entry)
	}
	n.kid(len(n.items)).each(visit)
}
