package main

import "testing"

// BenchmarkMorraRound times a round on each runner by itself, and then on all
// by turns, for ratios that a change in the machine's load does not skew.
func BenchmarkMorraRound(b *testing.B) {
	r, err := newRace(b.Context())
	check(b, err)
	b.Cleanup(func() { check(b, r.close()) })
	for _, runner := range r.runners() {
		b.Run(runner.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := runner.round(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	b.Run("ratios", func(b *testing.B) {
		for _, runner := range r.runners() {
			runner.turns = nil // from an earlier -count
		}
		for b.Loop() {
			check(b, r.lap())
		}
		b.ReportMetric(0, "ns/op") // hides the time of a lap, which is fixed
		b.ReportMetric(r.engine.over(&r.floor), "engine/floor")
		b.ReportMetric(r.evm.over(&r.engine), "evm/engine")
		b.ReportMetric(r.prepared.over(&r.engine), "evm-prepared/engine")
		b.ReportMetric(r.backend.over(&r.engine), "backend/engine")
	})
}
