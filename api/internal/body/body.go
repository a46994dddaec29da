// Package body reads a request's JSON strictly, whatever its content type, since curl -d calls it a form.
// echo's own Bind would pass unknown fields, and let the body override the path.
package body

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"dicepad/api/internal/problem"
	"dicepad/models/domain"
)

// The limits of a body, in bytes.
const (
	Usual = 64 << 10
	// WholeGame has room for all the turns of a game that was kept offline.
	WholeGame = 512 << 10
)

// Body is the body of one request. It can be read more than once.
type Body struct {
	c    echo.Context
	data []byte
	// Limit is Usual, unless a route sets it before the first read.
	Limit int64
}

// Of returns a request's body, not yet read.
func Of(c echo.Context) Body { return Body{c: c, Limit: Usual} }

// Bind decodes the body into a request type.
func (b *Body) Bind(request any) error {
	data, err := b.Bytes()
	if err != nil {
		return err
	}
	return decode(data, request)
}

// CheckEmpty keeps a request such as a DELETE with {"dry_run": true} from being carried out.
func (b *Body) CheckEmpty() error { return b.BindIfGiven(&struct{}{}) }

// BindIfGiven is Bind for a route that needs no body.
func (b *Body) BindIfGiven(request any) error {
	data, err := b.Bytes()
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return err
	}
	return decode(data, request)
}

// Bytes returns the body as it was sent.
func (b *Body) Bytes() ([]byte, error) {
	if b.data != nil {
		return b.data, nil
	}
	if b.c.Request().ContentLength > b.Limit {
		return nil, b.tooLarge()
	}
	data, err := io.ReadAll(http.MaxBytesReader(b.c.Response().Writer, b.c.Request().Body, b.Limit))
	if _, overLimit := errors.AsType[*http.MaxBytesError](err); overLimit {
		return nil, b.tooLarge()
	} else if err != nil {
		return nil, domain.Refuse(problem.Malformed, say("body.cut_short"))
	}
	b.data = data
	return data, nil
}

func (b *Body) tooLarge() error {
	return domain.Refuse(domain.TooLarge, say("body.too_large", b.Limit>>10))
}

func decode(body []byte, request any) error {
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	if len(bytes.TrimSpace(body)) == 0 {
		return domain.Refuse(problem.Malformed, say("body.empty"))
	}
	err := json.Unmarshal(body, request, json.RejectUnknownMembers(true))
	if err == nil {
		return nil
	}
	// Decoding stops at the first fault, but a later one in the syntax matters more.
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](json.Unmarshal(body, new(jsontext.Value))); ok {
		return malformed(syntax)
	}
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		return wrongField(mismatch)
	}
	return err
}

// Optional parses a field that may be absent.
func Optional[T any](text *string, pointer string, parse func(string) (T, error)) (value T, err error) {
	if text != nil {
		value, err = parse(*text)
	}
	return value, domain.InField(pointer, err)
}
