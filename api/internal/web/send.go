// Package web reads a request and answers it: bodies, queries, pages, retries, files and errors.
package web

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
	"github.com/labstack/echo/v4"
)

// CommonHeaders sets the headers that every reply has.
func CommonHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "private, no-cache")
		return next(c)
	}
}

// SendFile answers with a file to save, as write produces it.
func SendFile(c echo.Context, name, contentType string, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(&download{c: c, name: name, contentType: contentType}, 64<<10)
	err := write(out)
	if err == nil {
		err = out.Flush()
	}
	if err != nil && c.Response().Committed {
		return fmt.Errorf("%w: %w", ErrCutShort, err)
	}
	return err
}

// NameFile has a browser save the reply.
func NameFile(c echo.Context, name string) {
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+name+`"`)
}

// download sends its headers with its first bytes, so that an early failure is still a plain error.
type download struct {
	c                 echo.Context
	name, contentType string
}

func (d *download) Write(data []byte) (int, error) {
	response := d.c.Response()
	if !response.Committed {
		response.Header().Set(echo.HeaderContentType, d.contentType)
		NameFile(d.c, d.name)
		response.WriteHeader(http.StatusOK)
	}
	allowTime(d.c, time.Minute)
	return response.Write(data)
}

// ErrCutShort breaks the connection, so that half a download cannot pass for a whole one.
var ErrCutShort = errors.New("the reply was cut short")

// smallReply is the most that is not worth compressing.
const smallReply = 1 << 10

// Compress wraps a server. It compresses the pad's files and exports, and other replies over 1 KiB.
// It leaves a stream alone, so that no proxy holds its events back.
func Compress(server http.Handler) http.Handler {
	gzipFrom := func(bytes, level int) http.Handler {
		wrap, _ := gzhttp.NewWrapper( // it fails only for a size or a level that is out of range
			gzhttp.MinSize(bytes),
			gzhttp.CompressionLevel(level),
			gzhttp.EnableZstd(false),
			gzhttp.ExceptContentTypes([]string{"image/png"}),
		)
		return wrap(server)
	}
	// The pad's size decides how soon it opens. Every turn's reply is waited for, and so gets the fastest level.
	tightly := gzipFrom(1, gzip.DefaultCompression)
	always, whenLarge := gzipFrom(1, gzip.BestSpeed), gzipFrom(smallReply+1, gzip.BestSpeed)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case IsStream(path):
			server.ServeHTTP(w, r)
		case path == "/", strings.HasPrefix(path, "/pad/"):
			tightly.ServeHTTP(w, r)
		case strings.HasSuffix(path, "/export"):
			always.ServeHTTP(w, r)
		default:
			whenLarge.ServeHTTP(w, r)
		}
	})
}

var streamPath = regexp.MustCompile(`^/api/v1(/games/[^/]+)?/events$`)

// IsStream reports whether a path is that of an event stream. A player may be called "events" too.
func IsStream(path string) bool {
	return strings.HasSuffix(path, "/events") && streamPath.MatchString(path)
}

// SendJSON answers with a body as JSON.
func SendJSON(c echo.Context, status int, contentType string, body any) error {
	encoded := buffers.Get().(*bytes.Buffer)
	defer recycle(encoded)
	if err := json.MarshalWrite(encoded, body, encoding); err != nil {
		return err
	}
	encoded.WriteByte('\n') // for the prompt after a curl
	return SendBytes(c, status, contentType, encoded.Bytes())
}

// SendBytes answers with a body. The 200 of a GET that has no ETag yet gets the body's digest for one.
func SendBytes(c echo.Context, status int, contentType string, body []byte) error {
	header := c.Response().Header()
	if c.Request().Method == http.MethodGet && status == http.StatusOK {
		if header.Get(HeaderETag) == "" {
			SetETag(c, Digest(body))
		}
		if ClientHasIt(c) {
			return c.NoContent(http.StatusNotModified)
		}
	}
	header.Set(echo.HeaderContentLength, strconv.Itoa(len(body)))
	return c.Blob(status, contentType, body)
}

// No reply can name a field twice, and looking for that is much of the work of encoding a card.
var encoding = json.JoinOptions(json.Deterministic(true), jsontext.AllowDuplicateNames(true))

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// recycle lets the buffer of a long list go.
func recycle(buffer *bytes.Buffer) {
	if buffer.Cap() <= 64<<10 {
		buffer.Reset()
		buffers.Put(buffer)
	}
}
