package tree

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func TestDiffTurnsOneCopyIntoAnother(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 2)), newPair(prefixes["some ties"], false)
	copies := []*pair{p.copy()}
	for round := range 60 {
		for range random.IntN(1 << random.IntN(11)) {
			if k := random.IntN(2000); random.IntN(60) < round {
				p.delete(t, k)
			} else {
				p.set(t, k, random.Int())
			}
		}
		copies = append(copies, p.copy())
	}
	for range 200 {
		old, now := copies[random.IntN(len(copies))], copies[random.IntN(len(copies))]
		gone, added := Diff(old.tree, now.tree)
		got := maps.Clone(old.model)
		for _, e := range gone {
			if now.tree.Get(now.key(e.Key)) == e {
				t.Fatalf("%d is gone, and both trees have it", e.Key)
			}
			delete(got, e.Key)
		}
		for _, e := range added {
			got[e.Key] = e.Value
		}
		if !maps.Equal(got, now.model) || len(added)-len(gone) != now.tree.Len()-old.tree.Len() {
			t.Fatalf("%d gone and %d added do not turn %d entries into the other %d", len(gone), len(added), old.tree.Len(), now.tree.Len())
		}
	}
}
