// Package compress gzips replies for the clients that accept it.
package compress

import (
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
)

// smallReply is the most that is not worth compressing.
const smallReply = 1 << 10

// Replies wraps a server. It compresses the pad's files and exports, and other replies over 1 KiB.
// It leaves a stream alone, so that no proxy holds its events back.
func Replies(server http.Handler) (http.Handler, error) {
	whenLarge, err := from(smallReply+1, server)
	if err != nil {
		return nil, err
	}
	always, err := from(1, server)
	if err != nil {
		return nil, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.HasSuffix(path, "/events"):
			server.ServeHTTP(w, r)
		case path == "/", strings.HasPrefix(path, "/pad/"), strings.HasSuffix(path, "/export"):
			always.ServeHTTP(w, r)
		default:
			whenLarge.ServeHTTP(w, r)
		}
	}), nil
}

func from(bytes int, server http.Handler) (http.Handler, error) {
	wrap, err := gzhttp.NewWrapper(
		gzhttp.MinSize(bytes),
		gzhttp.CompressionLevel(gzip.BestSpeed), // every turn's reply comes through here
		gzhttp.EnableZstd(false),
		gzhttp.ExceptContentTypes([]string{"image/png"}),
	)
	if err != nil {
		return nil, err
	}
	return wrap(server), nil
}
