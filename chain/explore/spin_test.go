//go:build linux && spin

package explore_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// TestBesideSpin searches two-phase commit with Spin and with Exhaust, by turns and
// each in a process of its own on one core. It logs the medians of their processor
// time and peak memory. It needs spin and a C compiler:
//
//	go test -tags spin -run BesideSpin -v ./chain/explore
func TestBesideSpin(t *testing.T) {
	model, err := filepath.Abs("testdata/twophase.pml")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	run := func(want string, command ...string) *os.ProcessState {
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Dir, cmd.Env = folder, append(os.Environ(), "GOMAXPROCS=1")
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
			t.Fatalf("%v: want %q, and got %v with:\n%s", command, want, err, out)
		}
		return cmd.ProcessState
	}
	run("", "spin", "-a", model)
	run("", "cc", "-O2", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c")

	benchmark := func(name string) []string {
		return []string{os.Args[0], "-test.run=^$", "-test.benchtime=1x", "-test.bench=TwoPhase/" + name}
	}
	searches := []struct {
		name, want string
		command    []string
	}{
		// Spin gets a hash table that just fits, since its default one takes 128 MiB.
		{"Spin", strconv.Itoa(sevenManagers) + " states, stored", []string{"./pan", "-w19"}},
		{"Exhaust, offered the enabled steps", "ns/op", benchmark("Enabled")},
		{"Exhaust, offered every step", "ns/op", benchmark("All")},
	}
	const rounds = 5
	seconds, mebibytes := make([][]float64, len(searches)), make([][]float64, len(searches))
	for range rounds {
		for i, s := range searches {
			process := run(s.want, s.command...)
			seconds[i] = append(seconds[i], (process.UserTime() + process.SystemTime()).Seconds())
			mebibytes[i] = append(mebibytes[i], float64(process.SysUsage().(*syscall.Rusage).Maxrss)/1024)
		}
	}
	median := func(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[rounds/2] }
	for i, s := range searches {
		time, memory := median(seconds[i]), median(mebibytes[i])
		t.Logf("%s: %.2f s (%.1f times Spin's), %.0f MiB (%.1f times)", s.name, time, time/median(seconds[0]), memory, memory/median(mebibytes[0]))
	}
}
