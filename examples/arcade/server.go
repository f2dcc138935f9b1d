package main

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"

	"github.com/gamechain-go/gamechain/chain"
)

//go:embed web
var files embed.FS

const maxBody = 4 << 10

// handler relies on inspect.Serve to refuse other origins and foreign hosts.
func (a *arcade) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/inspect/", a.inspector)
	mux.HandleFunc("GET /api/state", a.serveState)
	mux.HandleFunc("POST /api/act", a.serveAction)
	mux.HandleFunc("GET /{$}", serveFile)
	mux.HandleFunc("GET /{file}", serveFile)
	mux.Handle("GET /inspect", http.RedirectHandler("/inspect/", http.StatusTemporaryRedirect))
	return mux
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	if path.Ext(name) == ".js" {
		// The system's table of types, on Windows, can call it plain text.
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeFileFS(w, r, files, path.Join("web", name))
}

func (a *arcade) serveState(w http.ResponseWriter, r *http.Request) {
	var v view
	player, err := playerNamed(r.URL.Query().Get("player"))
	if err == nil {
		a.inspector.Do(func(*chain.Chain) { v, err = a.view(player) })
	}
	respond(w, v, err)
}

func (a *arcade) serveAction(w http.ResponseWriter, r *http.Request) {
	m, err := readAction(w, r)
	if err == nil {
		a.inspector.Do(func(*chain.Chain) { err = a.act(m) })
	}
	// A refused move is an outcome of the game, and no fault of the request.
	var outcome struct {
		Refused string `json:"refused,omitempty"`
	}
	if err != nil && !isBadRequest(err) {
		outcome.Refused, err = err.Error(), nil
	}
	respond(w, outcome, err)
}

func readAction(w http.ResponseWriter, r *http.Request) (m action, err error) {
	d := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody))
	d.DisallowUnknownFields()
	err = d.Decode(&m)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return m, &fieldError{wrong.Field, fmt.Errorf("want a %v, not this %s", wrong.Type, wrong.Value)}
	}
	if err != nil {
		return m, &fieldError{"body", fmt.Errorf("want a JSON object of at most %d bytes: %w", maxBody, err)}
	}
	return m, nil
}

// respond writes errors as the inspector does, since one script reads both.
func respond(w http.ResponseWriter, reply any, err error) {
	w.Header().Set("Content-Type", "application/json")
	if bad, ok := errors.AsType[*fieldError](err); ok {
		w.WriteHeader(http.StatusBadRequest)
		reply = map[string]string{"error": bad.Error(), "field": bad.field}
	} else if err != nil {
		w.WriteHeader(http.StatusInternalServerError)
		reply = map[string]string{"error": err.Error()}
	}
	_ = json.NewEncoder(w).Encode(reply) // it fails only if the client has gone
}
