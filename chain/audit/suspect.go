package audit

import (
	"cmp"
	"math/bits"
	"slices"
)

// row is one way to show a finding. A report has at most one finding for each,
// except that crashes have one for each place.
type row uint8

const (
	crashRow row = iota
	profitRow
	copyingRow
	cuttingRow
	holdingRow
	lockedRow
	blockedRow
	growthRow
	stuffingRow
	checkRow // not a finding, but the result of a check
)

func (r row) kind() Kind {
	return [...]Kind{Crash, Profit, FrontRun, FrontRun, Locked, Locked, Blocked, Growth, Stuffing, 0}[r]
}

// topic is what a suspect or a finding is about. Each is settled once.
type topic struct {
	row   row
	place string // of a crash
	check int
}

// suspect is a plan that may show a finding, and has yet to be judged.
type suspect struct {
	topic
	script *script
	plan   []move
	sort   uint64 // equal for suspects that will probably be judged alike
	size   money  // at stake
	doubt  int    // those with less are judged first
}

// suspect raises the present position for a row. size is the money at stake.
func (w *worker) suspect(r row, size money) {
	if w.campaign.settled(r) && (r != profitRow || !w.campaign.wantsGain(size, w.trail)) {
		return
	}
	sort, doubt := mix(uint64(r), uint64(w.script.number), size.magnitude()), 0
	var routes, point uint64
	for t := w.trail; t != nil; t = t.before {
		if point++; t.kind == scripted {
			continue
		}
		point, doubt = 0, doubt+1+2*int(bit(t.kind == waiting))+4*int(bit(len(t.draws) > 0 && (t.kind != ordering || !t.orders.undo)))
		route := routeOf(&t.move)
		routes |= 1<<(route%64) | 1<<(route>>58) // a set of them, as a Bloom filter
	}
	w.raise(suspect{topic: topic{row: r}, size: size, sort: mix(sort, routes, point), doubt: doubt}, w.trail)
}

func routeOf(m *move) uint64 {
	switch m.kind {
	case sending:
		return mix(hashType(m.tx.Msg), 1)
	case ordering:
		return mix(hashType(m.orders.calls[0].Msg), 2, uint64(m.orders.reaction), bit(m.orders.undo))
	}
	return 0
}

// raise adds a suspect to the job's result, unless that has one of its sort.
func (w *worker) raise(s suspect, t *trail) {
	if !slices.ContainsFunc(w.result.suspects, func(other suspect) bool { return other.sort == s.sort }) {
		s.script, s.plan = w.script, t.plan()
		w.result.suspects = append(w.result.suspects, s)
	}
}

// docket is the queue of suspects. A sound game raises the same few sorts again
// and again, so each sort is judged less and less often.
type docket struct {
	waiting []suspect
	raised  map[uint64]uint
}

const (
	maxWaiting = 96 // for each row
	maxSorts   = 1 << 16
)

// add queues a suspect if it is the first of its sort, or the second, fourth, eighth
// and so on. If the judges are idle it queues any, behind those of rarer sorts.
func (d *docket) add(s suspect, idle bool) {
	if d.raised == nil || len(d.raised) == maxSorts {
		d.raised = map[uint64]uint{}
	}
	d.raised[s.sort]++
	if times := d.raised[s.sort]; idle || bits.OnesCount(times) == 1 {
		s.doubt += bits.Len(times - 1)
		d.waiting = append(d.waiting, s)
	}
}

// take returns the least doubtful suspects, at most so many for each row and one
// for each crash or check. It drops those that are not wanted any more.
func (d *docket) take(each func(row) int, wanted func(*suspect) bool) (taken []suspect) {
	slices.SortStableFunc(d.waiting, func(a, b suspect) int { return cmp.Compare(a.doubt, b.doubt) })
	seen := map[topic]int{}
	d.waiting = slices.DeleteFunc(d.waiting, func(s suspect) bool {
		if !wanted(&s) {
			return true
		}
		if seen[s.topic]++; seen[s.topic] <= each(s.row) {
			taken = append(taken, s)
			return true
		}
		return seen[s.topic] > maxWaiting
	})
	return taken
}
