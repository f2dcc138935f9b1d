package inspect

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/gamechain-go/gamechain/internal/pretty"
)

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

// A download is a reply that is a file to save, and not JSON.
type download struct {
	name    string
	content []byte
}

func (d download) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/jsonl")
	w.Header().Set("Content-Disposition", "attachment; filename="+d.name)
	_, _ = w.Write(d.content) // it fails only if the client has gone
}
