package inspect

import (
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/gamechain-go/gamechain/chain"
	"github.com/gamechain-go/gamechain/internal/pretty"
)

//go:embed web
var files embed.FS

// An Inspector is the [http.Handler] of one chain's page. Make one with [New].
//
// It works under any path that ends in a slash, with or without
// [http.StripPrefix]. It answers only when the request's Host is localhost, a
// loopback address, the IP address that the request came in on, or the host
// given to [Serve].
type Inspector struct {
	mu       sync.Mutex
	chain    *chain.Chain
	instance string // tells a page that the server was restarted
	revision uint64 // counts changes, so that a page knows when to read again
	lists    *lists // of this revision
	history  history
}

// New returns an inspector for c, which shows the receipts from now on. Once it
// is being served, use c only inside [Inspector.Do].
func New(c *chain.Chain) *Inspector {
	in := &Inspector{chain: c, instance: rand.Text()}
	c.Observe(func(op chain.Op) {
		in.changed()
		in.history.follow(c, op)
	})
	return in
}

func (in *Inspector) changed() {
	in.revision++
	in.lists = nil
}

// Do runs f while no request is using the chain, since a chain is for one
// goroutine at a time. Open pages show what f did. Calling Do from inside f
// deadlocks.
func (in *Inspector) Do(f func(c *chain.Chain)) {
	in.mu.Lock()
	defer in.mu.Unlock()
	f(in.chain)
}

// A route is one call of the page's API. Its handler runs under the lock, and
// returns a reply that is safe to read without it.
type route struct {
	method string
	fields []string // that a request may have
	handle func(*Inspector, *request) (reply any, err error)
}

var routes = map[string]route{
	"state":    {http.MethodGet, nil, (*Inspector).state},
	"list":     {http.MethodGet, []string{"of", "program", "offset"}, (*Inspector).list},
	"forms":    {http.MethodGet, []string{"program"}, (*Inspector).forms},
	"send":     {http.MethodPost, []string{"from", "to", "message", "args", "value", "gasLimit"}, (*Inspector).send},
	"query":    {http.MethodPost, []string{"program", "query", "args"}, (*Inspector).query},
	"advance":  {http.MethodPost, []string{"blocks"}, (*Inspector).advance},
	"snapshot": {http.MethodPost, nil, (*Inspector).snapshot},
	"revert":   {http.MethodPost, []string{"snapshot"}, (*Inspector).revert},
}

// ServeHTTP serves the page, its files and its API.
func (in *Inspector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !admit(w, r) {
		return
	}
	// Only the end of the path counts, so any prefix will do.
	dir, name := path.Split(r.URL.Path)
	switch rt, known := routes[name]; {
	case name == "":
		servePage(w, r)
	case path.Base(dir) == "web":
		serveFile(w, r, name)
	case path.Base(dir) != "api" || !known:
		writeError(w, &refusal{status: http.StatusNotFound, reason: "no such route; the page's address ends in a slash"})
	case allowMethod(w, r, rt.method):
		reply, err := in.call(rt, w, r)
		if err != nil {
			writeError(w, err)
			return
		}
		writeJSON(w, http.StatusOK, reply)
	}
}

func (in *Inspector) call(rt route, w http.ResponseWriter, r *http.Request) (reply any, err error) {
	fields, err := readFields(w, r, rt.fields)
	if err != nil {
		return nil, err
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	defer func() {
		// An author's observer or UnmarshalText may panic.
		if cause := recover(); cause != nil {
			in.changed() // it may have, unobserved
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return rt.handle(in, newRequest(fields, in.current().address))
}

func servePage(w http.ResponseWriter, r *http.Request) {
	// The page's links are relative, so they need the slash that StripPrefix can hide.
	if asked, _, _ := strings.Cut(r.RequestURI, "?"); r.URL.Path == "" && strings.HasPrefix(asked, "/") && !strings.HasSuffix(asked, "/") {
		w.Header().Set("Location", "./"+path.Base(asked)+"/")
		w.WriteHeader(http.StatusTemporaryRedirect)
		return
	}
	serveFile(w, r, "page.html")
}

// contentTypes does not rely on the system's table, which on Windows can call
// JavaScript plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	content, err := files.ReadFile("web/" + name)
	switch {
	case err != nil:
		writeError(w, &refusal{status: http.StatusNotFound, reason: "no such file"})
	case allowMethod(w, r, http.MethodGet):
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
		_, _ = w.Write(content) // it fails only if the client has gone
	}
}

func allowMethod(w http.ResponseWriter, r *http.Request, method string) bool {
	if r.Method == method || r.Method == http.MethodHead && method == http.MethodGet {
		return true
	}
	w.Header().Set("Allow", method)
	writeError(w, &refusal{status: http.StatusMethodNotAllowed, reason: "this route takes " + method})
	return false
}

// A refusal is an error that is the request's fault.
type refusal struct {
	status int
	field  string // such as args.Hands[2][0]
	reason string
}

func (e *refusal) Error() string {
	if e.field == "" {
		return e.reason
	}
	return e.field + ": " + e.reason
}

func writeError(w http.ResponseWriter, err error) {
	status, field := http.StatusInternalServerError, ""
	if e, ok := errors.AsType[*refusal](err); ok {
		status, field = e.status, e.field
	}
	writeJSON(w, status, struct {
		Error string `json:"error"`
		Field string `json:"field,omitempty"`
	}{pretty.Escape(cut(err.Error(), maxLine)), cut(field, maxLine)})
}

func writeJSON(w http.ResponseWriter, status int, reply any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply) // it fails only if the client has gone
}
