package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"
)

const (
	defaultAddr = "127.0.0.1:8080"
	// windowsAddrInUse is WSAEADDRINUSE, which syscall.EADDRINUSE does not match.
	windowsAddrInUse = syscall.Errno(10048)
	// grace is how long running requests get to finish.
	grace = time.Second
)

// Serve serves h at addr until ctx is done, and then returns nil. An empty addr
// means 127.0.0.1:8080, and port 0 picks a free one. It writes the URL to out,
// and a warning if other machines can reach it.
//
// The handler is an [Inspector], or one of your own that holds one. All of it
// gets the inspector's checks of Host and origin, and its strict
// Content-Security-Policy unless it sets another.
func Serve(ctx context.Context, addr string, h http.Handler, out io.Writer) error {
	addr = cmp.Or(addr, defaultAddr)
	host, _, err := net.SplitHostPort(addr)
	if err != nil {
		return fmt.Errorf("inspect: want a host and a port, such as %s: %w", defaultAddr, err)
	}
	listener, err := net.Listen("tcp", addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddrInUse):
		return fmt.Errorf("inspect: the port is taken; choose another, or 0 for any free one: %w", err)
	case err != nil:
		return fmt.Errorf("inspect: %w", err)
	}
	announce(out, listener.Addr().(*net.TCPAddr))

	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r = r.WithContext(context.WithValue(r.Context(), servedHost{}, host))
			if admit(w, r) {
				h.ServeHTTP(w, r)
			}
		}),
		ReadTimeout: time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("inspect: %w", err)
	case <-ctx.Done():
	}
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		_ = server.Close() // its error would be the listener's, which is closed already
	}
	return nil
}

func announce(out io.Writer, bound *net.TCPAddr) {
	host := bound.IP.String()
	if bound.IP.IsUnspecified() {
		host = "localhost"
	}
	fmt.Fprintf(out, "Serving http://%s/\n", net.JoinHostPort(host, strconv.Itoa(bound.Port)))
	if !bound.IP.IsLoopback() {
		fmt.Fprintf(out, "Warning: other machines can reach %v, and there are no accounts or passwords. "+
			"Whoever connects can send from any account.\n", bound)
	}
}
