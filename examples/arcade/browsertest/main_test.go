package browsertest

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

var (
	browser context.Context // nil if there is none
	binary  string          // the arcade
)

func TestMain(m *testing.M) {
	flag.Parse()
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, "browsertest:", err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) error {
	path, err := findChromium()
	if err != nil && os.Getenv("CI") != "true" && os.Getenv("CHROMIUM") == "" {
		m.Run()
		return nil
	}
	if err != nil {
		return err
	}

	dir, err := os.MkdirTemp("", "arcade")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "arcade.exe") // Windows needs the suffix, and others do not mind it
	build := exec.Command("go", "build", "-o", binary, ".")
	build.Dir = ".."
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the arcade: %w\n%s", err, out)
	}

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("hide-scrollbars", true), chromedp.Flag("disable-lcd-text", true),
		// Chromium's sandbox refuses to run as root.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	defer stopAllocator()
	ctx, stopBrowser := chromedp.NewContext(allocator)
	defer stopBrowser()
	if err := chromedp.Do(ctx); err != nil {
		return fmt.Errorf("starting %s: %w", path, err)
	}
	browser = ctx
	m.Run()
	return nil
}

func findChromium() (string, error) {
	if name := os.Getenv("CHROMIUM"); name != "" {
		return exec.LookPath(name)
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chromium on PATH, and CHROMIUM is not set")
}

func needBrowser(t *testing.T) {
	t.Helper()
	if browser == nil {
		t.Skip("no Chromium on PATH, and CHROMIUM is not set")
	}
	t.Parallel()
}

// startArcade runs an arcade of the test's own, and returns its URL. When the
// test ends it must stop cleanly on Ctrl-C.
func startArcade(t *testing.T) string {
	t.Helper()
	needBrowser(t)
	cmd := exec.Command(binary, "-addr", "127.0.0.1:0")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if cmd.Process.Signal(os.Interrupt) != nil { // Windows cannot send it
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		} else if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
			t.Errorf("after Ctrl-C the arcade ended with %v\n%s", err, &stderr)
		}
	})
	return announcedURL(t, stdout)
}

func announcedURL(t *testing.T, out io.Reader) string {
	t.Helper()
	line, err := bufio.NewReader(out).ReadString('\n')
	url, ok := strings.CutPrefix(strings.TrimSpace(line), "Serving ")
	if !ok {
		t.Fatalf("the server printed %q (%v), want its URL", line, err)
	}
	return url
}
