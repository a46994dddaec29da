package web

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// The limits of a body, in bytes.
const (
	usualBytes = 64 << 10
	// WholeGameBytes has room for all the turns of a game that was kept offline.
	WholeGameBytes = 512 << 10
)

// Body is the JSON of one request, whatever its content type, since curl -d calls it a form. It can be read more
// than once. echo's own Bind would pass unknown fields, and let the body override the path.
type Body struct {
	c    echo.Context
	data []byte
	// Limit is usualBytes, unless a route sets it before the first read.
	Limit int64
}

// BodyOf returns a request's body, not yet read.
func BodyOf(c echo.Context) Body { return Body{c: c, Limit: usualBytes} }

// Bind decodes the body into a request type.
func (b *Body) Bind(request any) error {
	body, err := b.Bytes()
	if err != nil {
		return err
	}
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	if len(bytes.TrimSpace(body)) == 0 {
		return problem.Malformed.New("body.empty")
	}
	err = json.Unmarshal(body, request, json.RejectUnknownMembers(true))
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

// CheckEmpty keeps a request such as a DELETE with {"dry_run": true} from being carried out.
func (b *Body) CheckEmpty() error { return b.BindIfGiven(&struct{}{}) }

// BindIfGiven is Bind for a route that needs no body.
func (b *Body) BindIfGiven(request any) error {
	if data, err := b.Bytes(); err != nil || len(bytes.TrimSpace(data)) == 0 {
		return err
	}
	return b.Bind(request)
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
		return nil, problem.Malformed.New("body.cut_short")
	}
	b.data = data
	return data, nil
}

func (b *Body) tooLarge() error {
	return problem.TooLarge.New("body.too_large", b.Limit>>10)
}

// Field parses a field that may be absent. Like Param, it returns only an error, so that cmp.Or can read several.
func Field[T any](into *T, pointer string, text *string, parse func(string) (T, error)) (err error) {
	if text != nil {
		*into, err = parse(*text)
	}
	return problem.At(pointer, err)
}

func malformed(syntax *jsontext.SyntacticError) error {
	switch {
	case errors.Is(syntax, jsontext.ErrDuplicateName):
		return problem.Malformed.New("body.field_twice", syntax.JSONPointer.LastToken())
	case strings.HasSuffix(syntax.Err.Error(), "after top-level value"):
		return problem.Malformed.New("body.trailing_text", syntax.ByteOffset)
	default:
		return problem.Malformed.New("body.not_json", syntax.Err.Error(), syntax.ByteOffset)
	}
}

func wrongField(mismatch *json.SemanticError) error {
	pointer := string(mismatch.JSONPointer)
	field := strings.TrimPrefix(pointer, "/")
	if errors.Is(mismatch, json.ErrUnknownName) {
		return problem.Invalid.New("body.unknown_field", field).At(pointer)
	}
	if pointer == "" {
		return problem.Invalid.New("body.not_an_object")
	}
	message := locale.Say("body.wrong_type", field, wanted(mismatch.GoType), given(mismatch))
	return problem.At(pointer, codeOfField(pointer, mismatch.GoType).With(message))
}

// codeOfField gives a turn's dice and points codes of their own. A rule set's dice are a number, not a list.
func codeOfField(pointer string, goType reflect.Type) problem.Code {
	switch field := inATurn.ReplaceAllString(pointer, ""); {
	case field == "/dice" && goType.Kind() == reflect.Slice, strings.HasPrefix(field, "/dice/"):
		return problem.InvalidDice
	case field == "/points":
		return problem.InvalidPoints
	default:
		return problem.Invalid
	}
}

var inATurn = regexp.MustCompile(`^/turns/\d+`)

func wanted(goType reflect.Type) locale.Message {
	switch goType.Kind() {
	case reflect.Int:
		return locale.Say("kind.whole_number")
	case reflect.String:
		return locale.Say("kind.text")
	case reflect.Bool:
		return locale.Say("kind.boolean")
	case reflect.Slice:
		return locale.Say("kind.list")
	default:
		return locale.Say("kind.object")
	}
}

func given(mismatch *json.SemanticError) locale.Message {
	switch kind := mismatch.JSONKind; {
	case kind == '"':
		return locale.Say("kind.text")
	case kind == '[':
		return locale.Say("kind.list")
	case kind == '{':
		return locale.Say("kind.object")
	case kind != '0':
		return locale.Say("kind.literal", kind.String())
	case len(mismatch.JSONValue) == 0:
		return locale.Say("kind.number")
	default:
		return locale.Say("kind.literal", string(mismatch.JSONValue))
	}
}
