package catalog

import "slices"

// Variants are the named alternatives for one part of a game, such as its cipher.
type Variants[T any] struct {
	names  []string
	values []T
}

// variants lists values under their names, with the default first.
func variants[T any](name func(T) string, values ...T) Variants[T] {
	v := Variants[T]{values: values}
	for _, value := range values {
		v.names = append(v.names, name(value))
	}
	return v
}

// All returns the variants, with the default first.
func (v Variants[T]) All() []T { return slices.Clone(v.values) }

// Names returns the names, in the order of All.
func (v Variants[T]) Names() []string { return slices.Clone(v.names) }

// Named returns the variant with that name. For an unknown name it returns the
// default and false.
func (v Variants[T]) Named(name string) (T, bool) {
	i := slices.Index(v.names, name)
	return v.values[max(i, 0)], i >= 0
}
