package audit

// A sound game is judged again and again, and one search for an answer or a way out
// that failed would be a false alarm. So a campaign keeps the last few that it has
// found, and later searches try those first.

// lesson is an answer or a way out. It may use the accounts and secrets of its script.
type lesson struct {
	script *script
	moves  []move
}

type lessons []lesson

func (list lessons) in(sc *script) (known [][]move) {
	for _, l := range list {
		if l.script == sc {
			known = append(known, l.moves)
		}
	}
	return known
}

func (list *lessons) add(later lessons) {
	const most = 8
	all := append(*list, later...)
	*list = all[max(len(all)-most, 0):]
}
