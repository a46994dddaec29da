package api

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// fetch returns a reply as it was sent, which Go's client would otherwise unpack.
func (r *rig) fetch(path, acceptEncoding string) (encoding string, body []byte) {
	r.T.Helper()
	request := r.With("Accept-Encoding", acceptEncoding).Request(http.MethodGet, path, "")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		r.T.Fatal(err)
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil || response.StatusCode != http.StatusOK {
		r.T.Fatalf("%s: %s, %v", path, response.Status, err)
	}
	return response.Header.Get("Content-Encoding"), body
}

func TestWhatIsGzipped(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	game := r.Start(`{"players":["Ann","Bo"]}`)
	r.server.EndStreams() // so that a stream ends after its first event
	for path, want := range map[string]string{
		"games": "gzip", game.Path: "gzip", "export": "gzip", "export?format=csv": "gzip", "/openapi.json": "gzip",
		"/": "gzip", "/pad/worker.js": "gzip", "/pad/icon.png": "", "me": "", game.Path + "/events": "",
	} {
		encoding, packed := r.fetch(path, "zstd, gzip")
		refused, plain := r.fetch(path, "gzip;q=0")
		if encoding != want || refused != "" {
			t.Errorf("%s came as %q, and as %q when that was refused", path, encoding, refused)
		}
		if encoding == "gzip" {
			unpacker, _ := gzip.NewReader(bytes.NewReader(packed))
			packed, _ = io.ReadAll(unpacker)
		}
		if !bytes.Equal(packed, plain) {
			t.Errorf("%s unpacks to %.100q", path, packed)
		}
	}
	if header := r.Get(game.Path).Header; header.Get("Vary") != "Accept-Encoding" || header.Get("ETag") != `"1"` {
		t.Errorf("got %v", header)
	}
}

func TestETagsAsProxiesRewriteThem(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	game := r.Start(`{"players":["Ann"]}`)
	padsTag := strings.Trim(r.Get("/").Header.Get("ETag"), `"`)
	for form, matches := range map[string]bool{
		`W/"%s"`: true, `"%s-gzip"`: true, `"%s-zstd"`: true, `W/"%s-gzip"`: true, `"9", "%s-gzip"`: true,
		`"%s1-gzip"`: false, `"%s-1"`: false,
	} {
		read, written := 200, 412
		if matches {
			read, written = 304, 200
		}
		r.With("If-None-Match", fmt.Sprintf(form, "1")).Get(game.Path).Want(read)
		r.With("If-None-Match", fmt.Sprintf(form, padsTag)).Get("/").Want(read)
		r.With("If-Match", fmt.Sprintf(form, "1")).Patch(game.Path, `{}`).Want(written)
	}
}
