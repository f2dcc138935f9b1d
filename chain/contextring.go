package chain

// contextRing gives each handler a Context that has not been used lately. That
// way a Context kept from an earlier handler is caught when it is used, and yet
// no handler allocates one once the ring has reached its full size.
type contextRing struct {
	ring []Context
	used int
}

const maxContexts = 1023

// next returns a Context. nested says that earlier ones are still in use.
func (r *contextRing) next(nested bool) *Context {
	if r.used == len(r.ring) {
		r.wrap(nested)
	}
	r.used++
	return &r.ring[r.used-1]
}

// wrap starts again at the first Context. It leaves the old ring behind for
// good if that is too small or still in use.
func (r *contextRing) wrap(inUse bool) {
	if r.used = 0; inUse || len(r.ring) < maxContexts {
		r.ring = make([]Context, min(max(2*len(r.ring)+1, 7), maxContexts))
	}
}
