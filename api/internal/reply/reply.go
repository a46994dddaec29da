// Package reply holds the JSON that the API answers with, in a file for each resource.
// The tags and comments on its types become the OpenAPI document's schemas.
package reply

import (
	"bytes"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"
)

// Send answers with a body as JSON.
func Send(c echo.Context, status int, contentType string, body any) error {
	encoded := buffers.Get().(*bytes.Buffer)
	defer recycle(encoded)
	if err := json.MarshalWrite(encoded, body, encoding); err != nil {
		return err
	}
	encoded.WriteByte('\n') // for the prompt after a curl
	c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(encoded.Len()))
	return c.Blob(status, contentType, encoded.Bytes())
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

// orNull writes a zero value as null.
func orNull[T comparable](value T) *T {
	var zero T
	return onlyIf(value != zero, value)
}

// onlyIf writes a value as null unless it is known.
func onlyIf[T any](known bool, value T) *T {
	if !known {
		return nil
	}
	return &value
}

// Each converts a list.
func Each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// List is every list reply. Each route derives a type from it, to give its schema a name.
type List[T any] struct {
	Items []T `json:"items"`
	// Pass it as cursor to get the next page. It is null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable" example:"dHVybnMgNTA"`
}
