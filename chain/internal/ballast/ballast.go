// Package ballast makes the garbage collector run less often during a long search.
package ballast

import (
	"math"
	"runtime"
	"runtime/debug"
)

// New returns memory for its caller to keep alive and never touch. Work that makes
// much garbage and keeps almost nothing would have the collector run hundreds of
// times a second. Unlike a change of GOGC, this leaves nothing to restore and does
// not multiply a large heap. Under a memory limit there is no ballast.
func New() []byte {
	const perCore, most = 16 << 20, 256 << 20
	if debug.SetMemoryLimit(-1) != math.MaxInt64 {
		return nil
	}
	return make([]byte, min(runtime.GOMAXPROCS(0), most/perCore)*perCore)
}
