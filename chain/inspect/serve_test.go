package inspect_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gamechain-go/gamechain/chain/inspect"
)

func TestOtherSitesAreRefused(t *testing.T) {
	const own = "127.0.0.1:8080"
	for name, test := range map[string]struct {
		method, host string
		header       http.Header
		admitted     bool
	}{
		"loopback":               {"POST", own, nil, true},
		"localhost":              {"POST", "LocalHost", nil, true},
		"IPv6 loopback":          {"POST", "[::1]:8080", nil, true},
		"the address it came to": {"POST", "192.0.2.1:8080", nil, true},
		"another address":        {"GET", "192.0.2.2:8080", nil, false},
		"a foreign name":         {"GET", "other.test:8080", http.Header{"Sec-Fetch-Site": {"same-origin"}}, false},
		"a lookalike":            {"GET", "localhost.other.test", nil, false},
		"no host":                {"GET", "", nil, false},
		"its own page":           {"POST", own, http.Header{"Sec-Fetch-Site": {"same-origin"}}, true},
		"its own origin":         {"POST", own, http.Header{"Origin": {"http://" + own}}, true},
		"another origin":         {"POST", own, http.Header{"Origin": {"http://other.test"}}, false},
		"a null origin":          {"POST", own, http.Header{"Origin": {"null"}}, false},
		"another port":           {"POST", own, http.Header{"Sec-Fetch-Site": {"same-site"}}, false},
		"another site's read":    {"GET", own, http.Header{"Sec-Fetch-Site": {"cross-site"}}, false},
		"another site's form":    {"POST", own, http.Header{"Sec-Fetch-Site": {"cross-site"}, "Sec-Fetch-Dest": {"document"}}, false},
		"another site's link":    {"GET", own, http.Header{"Sec-Fetch-Site": {"cross-site"}, "Sec-Fetch-Dest": {"document"}}, true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 8080})
			path := map[string]string{"GET": "/", "POST": "/api/advance"}[test.method]
			r := httptest.NewRequestWithContext(ctx, test.method, path, strings.NewReader(`{"blocks": 1}`))
			r.Host, r.Header = test.host, test.header
			w := httptest.NewRecorder()
			s.ServeHTTP(w, r)
			equal(t, map[bool]int{true: http.StatusOK, false: http.StatusForbidden}[test.admitted], w.Code)
			equal(t, test.admitted && test.method == http.MethodPost, s.chain.Height() == 1)
			if policy := w.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'; script-src 'self';") {
				t.Errorf("the Content-Security-Policy is %q", policy)
			}
		})
	}
}

func TestServeGuardsAnyHandlerAndStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, out := io.Pipe()
	done := make(chan error, 1)
	teapot := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) })
	go func() { done <- errors.Join(inspect.Serve(ctx, "127.0.0.1:0", teapot, out), out.Close()) }()
	lines := bufio.NewScanner(printed)
	if !lines.Scan() {
		t.Fatal(<-done)
	}
	url := strings.TrimPrefix(lines.Text(), "Serving ")

	for host, want := range map[string]int{"": http.StatusTeapot, "other.test": http.StatusForbidden} {
		r, err := http.NewRequest(http.MethodGet, url, nil)
		if err != nil {
			t.Fatal(err)
		}
		r.Host = host
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, want, response.StatusCode)
		equal(t, nil, response.Body.Close())
	}

	taken := strings.Trim(strings.TrimPrefix(url, "http:"), "/")
	if err := inspect.Serve(ctx, taken, teapot, io.Discard); err == nil || !strings.Contains(err.Error(), "port is taken") || !strings.Contains(err.Error(), taken) {
		t.Errorf("a second server at %s: %v", taken, err)
	}
	stop()
	equal(t, nil, <-done)
}

func TestServeWarnsUnlessOnLoopback(t *testing.T) {
	done, stop := context.WithCancel(t.Context())
	stop()
	for addr, want := range map[string]string{
		"127.0.0.1:0": `^Serving http://127\.0\.0\.1:\d+/\n$`,
		":0":          `^Serving http://localhost:\d+/\nWarning: .* no accounts or passwords.*\n$`,
	} {
		var out strings.Builder
		if err := inspect.Serve(done, addr, http.NotFoundHandler(), &out); err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("at %s: error %v and output %q, want %s", addr, err, &out, want)
		}
	}
}

func TestServeNamesABadAddress(t *testing.T) {
	for addr, want := range map[string]string{"8080": "a host and a port", "127.0.0.1:70000": "invalid port"} {
		if err := inspect.Serve(t.Context(), addr, http.NotFoundHandler(), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("at %s: %v, want %q", addr, err, want)
		}
	}
}

func TestServeWaitsForARunningHandler(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var finished atomic.Bool
	slow := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		stop()
		<-r.Context().Done()
		time.Sleep(50 * time.Millisecond) // it is slow to notice
		finished.Store(true)
	})
	printed, out := io.Pipe()
	go func() {
		line, _ := bufio.NewReader(printed).ReadString('\n')
		// The handler leaves the body unread, so the server cannot see the connection close.
		if response, err := http.Post(strings.TrimSpace(strings.TrimPrefix(line, "Serving ")), "", strings.NewReader("{}")); err == nil {
			_ = response.Body.Close()
		}
	}()
	equal(t, nil, inspect.Serve(ctx, "127.0.0.1:0", slow, out))
	if !finished.Load() {
		t.Error("Serve returned while its handler was running")
	}
}
