// Package pad is the score pad, which uses only the public API. go generate bundles its ES modules and CSS.
package pad

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"dicepad/api/internal/web"
)

// policy allows nothing from elsewhere, nothing inline, and no way of turning text into markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types worker"

// contentTypes does not ask the system, whose table may call a module text/plain. No other kind of file is served.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".svg":         "image/svg+xml",
	".png":         "image/png",
	".webmanifest": "application/manifest+json",
}

// Serve sends one of the pad's files. If there is none of that name, it sends nothing and returns false.
func Serve(w http.ResponseWriter, r *http.Request, name string) bool {
	content, found := files()[name]
	if !found {
		return false
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Content-Security-Policy", policy)
	if strings.HasPrefix(name, lasting) {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if name == worker {
		w.Header().Set("Service-Worker-Allowed", "/")
	}
	tag := fmt.Sprintf("%.8x", sha256.Sum256(content))
	w.Header().Set(web.HeaderETag, `"`+tag+`"`)
	if web.ClientHas(r, tag) { // in more forms than ServeContent knows
		w.WriteHeader(http.StatusNotModified)
		return true
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return true
}
