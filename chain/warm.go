package chain

// warmSet holds how many words of each place a transaction has used, since the
// first use of a word costs more. A place is a 64-bit hash of an address, or of
// a program, a handle and a key.
type warmSet struct {
	n    int
	few  [8]warmPlace
	many map[uint64]int // the rest

	// As on Ethereum, what a failed call warmed is cold again. So while a call is
	// running, each place that gets warmer is listed with its earlier words.
	calls  int
	warmed []warmPlace
}

type warmPlace struct {
	place uint64
	words int
}

// touch warms the first words of a place, and returns how many of them were cold.
func (w *warmSet) touch(place uint64, words int) (cold int) {
	few := w.few[:w.n]
	for i := range few {
		if p := &few[i]; p.place == place {
			if words <= p.words {
				return 0
			}
			cold, p.words = words-p.words, words
			return w.note(place, words, cold)
		}
	}
	if w.n < len(w.few) {
		w.few[w.n] = warmPlace{place, words}
		w.n++
		return w.note(place, words, words)
	}
	if cold = words - w.many[place]; cold <= 0 {
		return 0
	}
	if w.many == nil {
		w.many = map[uint64]int{}
	}
	w.many[place] = words
	return w.note(place, words, cold)
}

// isWarm is a quick test of the place that was warmed last, since a write most often
// follows the read of the same value. If it says no, ask touch.
func (w *warmSet) isWarm(place uint64, words int) bool {
	last := &w.few[uint(w.n-1)%uint(len(w.few))]
	return last.place == place && words <= last.words && w.n > 0
}

// note lists a place that got warmer, if a call is running, and returns cold.
func (w *warmSet) note(place uint64, words, cold int) int {
	if w.calls != 0 {
		w.warmed = append(w.warmed, warmPlace{place, words - cold})
	}
	return cold
}

// enter begins a call, and returns the mark to leave it with.
func (w *warmSet) enter() (mark int) {
	if w.calls == 0 {
		w.warmed = w.warmed[:0]
	}
	w.calls++
	return len(w.warmed)
}

// leave ends a call. If that failed, all that it warmed becomes cold again.
func (w *warmSet) leave(mark int, failed bool) {
	w.calls--
	for ; failed && len(w.warmed) > mark; w.warmed = w.warmed[:len(w.warmed)-1] {
		w.restore(w.warmed[len(w.warmed)-1])
	}
}

func (w *warmSet) restore(earlier warmPlace) {
	for i := range w.few[:w.n] {
		if w.few[i].place == earlier.place {
			w.few[i] = earlier
			return
		}
	}
	w.many[earlier.place] = earlier.words
}

func (w *warmSet) reset() {
	if w.n == len(w.few) {
		if len(w.many) > 1024 { // emptying a big map would slow each later transaction
			w.many, w.warmed = nil, nil
		}
		clear(w.many)
	}
	w.n, w.calls = 0, 0
}
