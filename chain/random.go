package chain

import (
	"fmt"
	"math/bits"
)

// Random returns a number from 0 to n-1, each as likely as any other. It
// depends only on the seed and the chain's history, and a retry after a
// failure gets a new draw. It panics unless n is positive.
//
// It is for simulation and is no secret. A sender can foresee or undo its own
// transaction's draw, so draw for stakes in a later timer.
func (ctx *Context) Random(n int) int {
	f := ctx.running()
	m := f.m
	if n <= 0 {
		panic(fmt.Sprintf("chain: Random needs a positive number, and got %d", n))
	}
	f.charge(f.prices().Random)
	if m.steer != nil {
		return m.steer(n)
	}
	return m.uniform(n)
}

// uniform returns the chain's own draw from 0 to n-1. It uses Lemire's method:
// the few draws that would favour some results are drawn again.
func (m *machine) uniform(n int) int {
	bound := uint64(n)
	for {
		if result, low := bits.Mul64(m.draw(), bound); low >= bound || low >= -bound%bound {
			return int(result)
		}
	}
}

// draw returns the next 64 random bits. Recordings depend on them, so they
// must never change.
func (m *machine) draw() (x uint64) {
	m.draws++
	for _, input := range [...]uint64{m.seed, m.height, uint64(m.idBefore), uint64(m.root.id), m.draws} {
		// One step of SplitMix64 for each.
		x = (x ^ input) + 0x9e3779b97f4a7c15
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		x ^= x >> 31
	}
	return x
}
