package record_test

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/chain/record"
)

// BenchmarkReplayMemory compares the live heap at the end of a replay with that
// of one ten times as long. Each has a snapshot before every transaction.
func BenchmarkReplayMemory(b *testing.B) {
	const sends = 12_000
	short, long := recordToFile(b, sends), recordToFile(b, 10*sends)
	for b.Loop() {
		b.ReportMetric(heapAtEnd(b, long, 10*sends)/heapAtEnd(b, short, sends), "10x/1x")
	}
}

func recordToFile(b *testing.B, sends int) (path string) {
	file, err := os.Create(filepath.Join(b.TempDir(), "run.jsonl"))
	must(b, err)
	c, w := chain.New(), bufio.NewWriter(file)
	stop, err := record.Start(c, w)
	must(b, err)
	table := newTable(c, jar)
	for range sends {
		c.Snapshot()
		table.send(Roll{})
	}
	must(b, stop())
	must(b, w.Flush())
	must(b, file.Close())
	return file.Name()
}

func heapAtEnd(b *testing.B, path string, sends int) float64 {
	file, err := os.Open(path)
	must(b, err)
	var stats runtime.MemStats
	_, err = record.ReplayWith(file, func(c *chain.Chain) {
		c.Observe(func(chain.Op) {
			if sends--; sends == 0 {
				runtime.GC()
				runtime.ReadMemStats(&stats)
			}
		})
	}, jar)
	must(b, err)
	must(b, file.Close())
	return float64(stats.HeapAlloc)
}

// wideProgram is a hand-written program with many routes.
type wideProgram struct {
	echo
	routes []chain.Signature
}

func (p wideProgram) Metadata() chain.Metadata {
	return chain.Metadata{Name: "wide", Messages: p.routes}
}

// wide returns a program whose last route takes Roll.
func wide(routes int) chain.Program {
	var p wideProgram
	for i := range routes - 1 {
		p.routes = append(p.routes, chain.Signature{In: reflect.ArrayOf(i, reflect.TypeFor[bool]())})
	}
	p.routes = append(p.routes, chain.Signature{In: reflect.TypeFor[Roll](), Out: reflect.TypeFor[Roll]()})
	return p
}

func recordWide(t testing.TB, routes, sends int) string {
	return recordRun(t, func(c *chain.Chain) {
		address, err := c.Deploy(chain.Address{}, wide(routes), nil)
		must(t, err)
		for range sends {
			_, err := c.Send(chain.Tx{To: address, Msg: Roll{}})
			must(t, err)
		}
	}, chain.WithGasPrice(chain.Amount{}))
}

// BenchmarkRoutes records and replays 5,000 transactions to a program with few
// routes, and to one with many.
func BenchmarkRoutes(b *testing.B) {
	for _, routes := range []int{5, 500} {
		b.Run(strconv.Itoa(routes), func(b *testing.B) {
			for b.Loop() {
				mustReplay(b, recordWide(b, routes, 5000), wide(routes))
			}
		})
	}
}

// BenchmarkLongLine reads a line of 16 MiB that has as many values as fit.
func BenchmarkLongLine(b *testing.B) {
	header, rest, _ := strings.Cut(versionOne(b), "\n")
	text := `{"note":[` + strings.Repeat("0,", 8<<20-len(header)) + `0],` + header[1:] + "\n" + rest
	b.ReportAllocs()
	for b.Loop() {
		mustReplay(b, text, jar)
	}
}

var (
	prices = chain.NewMap[uint64, Item]("prices")
	shop   = chain.NewProgram("shop", chain.Stores(prices), chain.OnMessage(func(ctx *chain.Context, first uint64) error {
		for id := first; id < first+1000; id++ {
			prices.Set(ctx, id, Item{id, chain.Gwei(id)})
		}
		return nil
	}))
)

// eachSize runs a benchmark on a chain with so many entries in one map.
func eachSize(b *testing.B, run func(b *testing.B, c *chain.Chain)) {
	for _, entries := range []uint64{100_000, 1_000_000} {
		b.Run(strconv.FormatUint(entries, 10), func(b *testing.B) {
			run(b, newShop(b, entries))
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(entries), "ns/entry")
		})
	}
}

func newShop(t testing.TB, entries uint64) *chain.Chain {
	c := chain.New(chain.WithGasPrice(chain.Amount{}), chain.WithGasSchedule(chain.GasSchedule{}))
	address, err := c.Deploy(chain.Address{}, shop, nil)
	must(t, err)
	for first := uint64(0); first < entries; first += 1000 {
		_, err := c.Send(chain.Tx{To: address, Msg: first})
		must(t, err)
	}
	return c
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// heapWatcher discards what it is given, and now and then measures the live heap.
type heapWatcher struct {
	writes      int
	bytes, peak int64
}

func (w *heapWatcher) Write(p []byte) (int, error) {
	// It looks after 1, 2, 4, ... writes, and at the short writes that end the file.
	if w.writes++; w.writes&(w.writes-1) == 0 || len(p) < 64<<10 {
		w.peak = max(w.peak, liveHeap())
	}
	w.bytes += int64(len(p))
	return len(p), nil
}

// saveMemory returns the most live memory that Save took beyond the chain's own,
// and the size of the file.
func saveMemory(t testing.TB, c *chain.Chain) (extra, size int64) {
	var w heapWatcher
	before := liveHeap()
	must(t, record.Save(&w, c))
	runtime.KeepAlive(c)
	return w.peak - before, w.bytes
}

func TestSaveStreams(t *testing.T) {
	if extra, size := saveMemory(t, newShop(t, 20_000)); extra > 256<<10 {
		t.Errorf("saving %d bytes took %d of memory", size, extra)
	}
}

func BenchmarkSave(b *testing.B) {
	eachSize(b, func(b *testing.B, c *chain.Chain) {
		extra, size := saveMemory(b, c)
		for b.Loop() {
			must(b, record.Save(io.Discard, c))
		}
		b.ReportMetric(float64(extra), "extra-live-B")
		b.ReportMetric(float64(size), "file-B")
	})
}

func BenchmarkLoad(b *testing.B) {
	eachSize(b, func(b *testing.B, c *chain.Chain) {
		text := save(b, c)
		for b.Loop() {
			mustLoad(b, text, shop)
		}
	})
}
