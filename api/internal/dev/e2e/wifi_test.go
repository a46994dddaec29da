//go:build unix

package e2e

import (
	"bytes"
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// wifi stands between the browser and the server, and can fail.
type wifi struct {
	*httptest.Server
	down         atomic.Bool  // the API is out of reach; the pad's files still load, as if from a cache
	dead         atomic.Bool  // nothing at all gets through
	loseReplies  atomic.Bool  // a turn arrives, and then the network goes down
	newRelease   atomic.Bool  // the server has another pad
	otherProgram atomic.Bool  // something else has the port
	slow         sync.RWMutex // while it is locked, writes wait
	streams      atomic.Int32

	mu       sync.Mutex
	writes   []string // such as "PATCH games/ID/turns/ID"
	requests []string
}

func newWiFi(t testing.TB, server string) *wifi {
	t.Helper()
	w, proxy := &wifi{}, httputil.NewSingleHostReverseProxy(must(url.Parse(server)))
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	w.Server = httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		path, isAPI := strings.CutPrefix(r.URL.Path, "/api/v1/")
		w.mu.Lock()
		w.requests = append(w.requests, r.URL.String())
		w.mu.Unlock()
		switch {
		case w.otherProgram.Load():
			_, _ = io.WriteString(reply, "Another program")
			return
		case w.dead.Load(), isAPI && w.down.Load():
			panic(http.ErrAbortHandler)
		case !isAPI && w.newRelease.Load():
			serveAltered(proxy, reply, r)
			return
		case path == "events":
			w.streams.Add(1)
			defer w.streams.Add(-1)
		case r.Method != http.MethodGet && path != "options" && r.URL.Query().Get("dry_run") != "true":
			w.noteWrite(r.Method + " " + anID.ReplaceAllString(path, "/ID"))
		}
		if r.Method == http.MethodPost && strings.HasSuffix(path, "/turns") && w.loseReplies.Swap(false) {
			w.cut() // the streams go first, or they would bring the news
			proxy.ServeHTTP(httptest.NewRecorder(), r.WithContext(context.WithoutCancel(r.Context())))
			panic(http.ErrAbortHandler)
		}
		proxy.ServeHTTP(reply, r)
	}))
	t.Cleanup(func() {
		w.cut()
		w.Close()
	})
	return w
}

var anID = regexp.MustCompile(`/(\w_\w+|\d+)`)

func (w *wifi) noteWrite(route string) {
	w.mu.Lock()
	w.writes = append(w.writes, route)
	w.mu.Unlock()
	w.slow.RLock()
	defer w.slow.RUnlock()
}

// takeWrites returns the writes since it was last called.
func (w *wifi) takeWrites() (writes []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	writes, w.writes = w.writes, nil
	return writes
}

// takeRequests returns the addresses that were asked for since it was last called.
func (w *wifi) takeRequests() (requests []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	requests, w.requests = w.requests, nil
	return requests
}

func (w *wifi) cut() {
	w.down.Store(true)
	w.CloseClientConnections()
}

// serveAltered sends one of the pad's files as a later release might have it.
func serveAltered(server http.Handler, reply http.ResponseWriter, r *http.Request) {
	r.Header = http.Header{}
	original := httptest.NewRecorder()
	server.ServeHTTP(original, r)
	for _, name := range []string{"Content-Type", "Content-Security-Policy", "Service-Worker-Allowed"} {
		reply.Header()[name] = original.Header()[name]
	}
	content := bytes.Replace(original.Body.Bytes(), []byte(`{ version: "`), []byte(`{ version: "later `), 1)
	_, _ = reply.Write(bytes.Replace(content, []byte(`"New game"`), []byte(`"Newer game"`), 1))
}
