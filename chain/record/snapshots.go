package record

import "container/list"

// maxSnapshots is part of the format. The recorder and the replayer keep the same
// snapshots, so the recorder refuses exactly those reverts that could not be replayed.
const maxSnapshots = 10_000

// recent is an LRU cache of maxSnapshots entries.
type recent[K comparable, V any] struct {
	entries map[K]*list.Element
	order   list.List // of entry[K, V], the latest first
}

type entry[K comparable, V any] struct {
	key   K
	value V
}

func (r *recent[K, V]) put(key K, value V) {
	if r.entries == nil {
		r.entries = map[K]*list.Element{}
	}
	if old := r.entries[key]; old != nil {
		r.order.Remove(old)
	}
	r.entries[key] = r.order.PushFront(entry[K, V]{key, value})
	if len(r.entries) > maxSnapshots {
		delete(r.entries, r.order.Remove(r.order.Back()).(entry[K, V]).key)
	}
}

func (r *recent[K, V]) get(key K) (value V, ok bool) {
	element := r.entries[key]
	if element == nil {
		return value, false
	}
	r.order.MoveToFront(element)
	return element.Value.(entry[K, V]).value, true
}
