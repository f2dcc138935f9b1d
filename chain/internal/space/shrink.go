package space

import (
	"context"
	"slices"
)

// maxPairs is the longest path in which Shrink tries to drop every pair of steps.
const maxPairs = 40

// Shrink drops runs of steps, single steps and pairs of steps from a path, until
// none can go. It returns false with the shortest path so far if the context
// ends first.
//
// try says whether a candidate still shows what the path does. If so it returns
// the path to go on with: the candidate, or something no longer, such as a
// prefix of it. The first same steps of a candidate are those of the path.
func Shrink[T any](ctx context.Context, path []T, try func(candidate []T, same int) ([]T, bool)) (shrunk []T, finished bool) {
	keepOnly := func(parts ...[]T) bool {
		if ctx.Err() != nil {
			return false
		}
		shorter, ok := try(slices.Concat(parts...), len(parts[0]))
		if ok = ok && ctx.Err() == nil; ok {
			path = shorter
		}
		return ok
	}
	for length := -1; length != len(path) && ctx.Err() == nil; {
		length = len(path)
		for size := max(length/2, 1); size > 0; size /= 2 {
			for at := 0; at+size <= len(path); {
				if !keepOnly(path[:at], path[at+size:]) {
					at += size
				}
			}
		}
		// Two steps that undo each other can only be dropped together.
		for a := 0; len(path) == length && length <= maxPairs && a < length; a++ {
			for b := a + 1; len(path) == length && b < length; b++ {
				keepOnly(path[:a], path[a+1:b], path[b+1:])
			}
		}
	}
	return path, ctx.Err() == nil
}
