package record_test

import (
	"bufio"
	"os"
	"path/filepath"
	"runtime"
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

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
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
