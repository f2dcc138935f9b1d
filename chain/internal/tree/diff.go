package tree

// Diff returns, in no order, the entries that only the old tree has and those that
// only the new one has. An entry that was edited is in both lists. The owner of the
// old tree must have changed since it was copied, as for a snapshot.
//
// It skips the nodes that the trees share, so its time follows the changes.
func Diff[K comparable, V any](old, now Tree[K, V]) (gone, added []*Entry[K, V]) {
	a, b := old.root.level(), now.root.level()
	for a.height > 0 || b.height > 0 {
		// A shared node is as far from the leaves in one tree as in the other.
		height := max(a.height, b.height)
		if a.height == b.height {
			a.nodes, b.nodes = unshared(a.nodes, b.nodes)
		}
		if a.height == height {
			gone = a.descend(gone)
		}
		if b.height == height {
			added = b.descend(added)
		}
	}
	return unshared(gone, added)
}

// A level is some nodes of one height. A leaf's height is 1.
type level[K comparable, V any] struct {
	nodes  []*node[K, V]
	height int
}

func (n *node[K, V]) level() level[K, V] {
	l := level[K, V]{nodes: []*node[K, V]{n}}
	for ; n != nil; n = n.kid(0) {
		l.height++
	}
	return l
}

// descend appends the entries of the level's nodes to a list, and moves to their kids.
func (l *level[K, V]) descend(entries []*Entry[K, V]) []*Entry[K, V] {
	var kids []*node[K, V]
	for _, n := range l.nodes {
		kids = append(kids, n.kids...)
		for _, item := range n.items {
			entries = append(entries, item.entry)
		}
	}
	l.nodes, l.height = kids, l.height-1
	return entries
}

// unshared returns each list without what the other has too.
func unshared[T any](a, b []*T) (onlyA, onlyB []*T) {
	inA := make(map[*T]bool, len(a))
	for _, p := range a {
		inA[p] = true
	}
	for _, p := range b {
		if !inA[p] {
			onlyB = append(onlyB, p)
		}
		delete(inA, p)
	}
	for _, p := range a {
		if inA[p] {
			onlyA = append(onlyA, p)
		}
	}
	return onlyA, onlyB
}
