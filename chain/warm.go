package chain

// warmSet holds how many words of each place a transaction has used. A place
// is a 64-bit hash of an address, or of a program, a handle and a key.
type warmSet struct {
	n    int
	few  [8]warmPlace
	many map[uint64]int // the rest
}

type warmPlace struct {
	place uint64
	words int
}

// touch warms the first words of a place, and returns how many were cold.
func (w *warmSet) touch(place uint64, words int) (cold int) {
	for i := range w.few[:w.n] {
		if p := &w.few[i]; p.place == place {
			cold, p.words = max(words-p.words, 0), max(words, p.words)
			return cold
		}
	}
	if w.n < len(w.few) {
		w.few[w.n] = warmPlace{place, words}
		w.n++
		return words
	}
	if w.many == nil {
		w.many = map[uint64]int{}
	}
	if cold = max(words-w.many[place], 0); cold > 0 {
		w.many[place] = words
	}
	return cold
}

func (w *warmSet) reset() {
	if w.n == len(w.few) {
		if len(w.many) > 1024 { // emptying a big map would slow each later transaction
			w.many = nil
		}
		clear(w.many)
	}
	w.n = 0
}
