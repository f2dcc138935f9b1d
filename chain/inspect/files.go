package inspect

import (
	"embed"
	"net/http"
	"path"
	"strings"
)

//go:embed web
var files embed.FS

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
