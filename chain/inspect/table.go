package inspect

// A table is a list that can be searched. The first search finds its terms.
type table[Row any] struct {
	rows    []Row
	termsOf func(Row) *terms
	terms   []*terms
}

// find returns the rows that match. The caller must not change the list.
func (t *table[Row]) find(f filter) (found []Row) {
	if f.isEmpty() {
		return t.rows
	}
	if t.terms == nil {
		all := make([]*terms, len(t.rows))
		for i, row := range t.rows {
			all[i] = t.termsOf(row)
		}
		t.terms = all
	}
	for i, terms := range t.terms {
		if f.matches(terms) {
			found = append(found, t.rows[i])
		}
	}
	return found
}

// A memo keeps the terms of a list's rows while the chain changes. Putting a row
// into words is the slow part of a search, and one change alters few rows.
type memo[Key comparable, Value any] struct {
	known  map[Key]*memoRow[Value]
	writer termWriter
}

type memoRow[Value any] struct {
	value Value
	terms terms
}

// fit empties the memo if most of what it knows must be gone from a list of so many rows.
func (m *memo[Key, Value]) fit(rows int) {
	if m.known == nil || len(m.known) > 2*rows {
		m.known = map[Key]*memoRow[Value]{}
	}
}

// terms returns a row's terms. It calls write only if the row is new or has changed.
func (m *memo[Key, Value]) terms(in *Inspector, key Key, value Value, equal func(a, b Value) bool, write func(*termWriter)) *terms {
	row := m.known[key]
	if row == nil || !row.terms.holdIn(in.era) || !equal(row.value, value) {
		m.writer.names = in.chain
		write(&m.writer)
		row = &memoRow[Value]{value, m.writer.finish(in.era)}
		m.known[key] = row
	}
	return &row.terms
}

func same[T comparable](a, b T) bool { return a == b }
