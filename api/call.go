package api

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"dicepad/models"
)

// call is a request on its way through a handler.
type call struct {
	echo.Context
	data   models.Scope // the caller's household
	key    models.Key
	secret string // "" for keyless access
	query  url.Values
	body   []byte // once it has been read
}

func (c *call) ctx() context.Context { return c.Request().Context() }

// param returns a part of the path, unescaped.
func (c *call) param(name string) string {
	// echo routes on the escaped path, but only when the request keeps one.
	if c.Request().URL.RawPath != "" {
		if text, err := url.PathUnescape(c.Param(name)); err == nil {
			return text
		}
	}
	return c.Param(name)
}

// anyQuery marks a route for browsers, which add parameters of their own.
const anyQuery = "*"

// checkQuery refuses what would otherwise be ignored without a word.
func (c *call) checkQuery(allowed string) (err error) {
	raw := c.Request().URL.RawQuery
	if raw == "" || allowed == anyQuery {
		return nil
	}
	if c.query, err = url.ParseQuery(raw); err != nil {
		return invalid("The query cannot be read: %v.", err)
	}
	names := strings.Fields(allowed)
	for name, values := range c.query {
		switch {
		case len(names) == 0:
			return invalid("There is no query parameter %.40q here: this route takes none.", name)
		case !slices.Contains(names, name):
			return invalid("There is no query parameter %.40q here. Choose from: %s.", name, strings.Join(names, ", "))
		case len(values) > 1:
			return invalid("The query parameter %q is given more than once.", name)
		}
	}
	return nil
}

func (c *call) reply(status int, body any) error {
	return sendJSON(c, status, echo.MIMEApplicationJSON, body)
}

// replyUnless answers 200, unless making the body failed.
func (c *call) replyUnless(err error, body any) error {
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, body)
}

// replyNothing answers with the outcome of a models call that has no result.
func (c *call) replyNothing(err error) error {
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func sendJSON(c echo.Context, status int, contentType string, body any) error {
	encoded, err := json.Marshal(body, json.Deterministic(true))
	if err != nil {
		return err
	}
	encoded = append(encoded, '\n') // for the prompt after a curl
	c.Response().Header().Set(echo.HeaderContentLength, strconv.Itoa(len(encoded)))
	return c.Blob(status, contentType, encoded)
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

// each converts a list.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// ifGiven parses a field that may be absent.
func ifGiven[T any](text *string, pointer string, parse func(string) (T, error)) (value T, err error) {
	if text != nil {
		value, err = parse(*text)
	}
	return value, models.InField(pointer, err)
}

// fromQuery parses a query parameter that may be absent.
func fromQuery[T any](c *call, name string, parse func(string) (T, error)) (value T, err error) {
	if text := c.query.Get(name); text != "" {
		if value, err = parse(text); err != nil {
			return value, invalid("In the query parameter %s: %v", name, err)
		}
	}
	return value, nil
}

// flag reads a query parameter that is true or false. Its name alone means true.
func (c *call) flag(name string) (bool, error) {
	if !c.query.Has(name) {
		return false, nil
	}
	set, err := strconv.ParseBool(cmp.Or(c.query.Get(name), "true"))
	if err != nil {
		return false, invalid("The query parameter %s is true or false, not %.20q.", name, c.query.Get(name))
	}
	return set, nil
}
