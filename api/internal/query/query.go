// Package query reads the parameters in a request's URL, and refuses what would otherwise be ignored.
package query

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// Any is for a route that browsers visit, which add parameters of their own.
const Any = "*"

// repeatable is the one parameter that may be given more than once.
const repeatable = "column"

// Query is a query that has been checked.
type Query struct{ url.Values }

// Read checks a raw query against the names that a route takes, which stand between spaces.
func Read(raw, allowed string) (Query, error) {
	if raw == "" || allowed == Any {
		return Query{}, nil
	}
	values, err := url.ParseQuery(raw)
	if err != nil {
		return Query{}, domain.Invalid(say("query.unreadable", err.Error()))
	}
	names := strings.Fields(allowed)
	for name, given := range values {
		switch {
		case len(names) == 0:
			return Query{}, domain.Invalid(say("query.takes_none", name))
		case !slices.Contains(names, name):
			return Query{}, domain.Invalid(say("query.unknown", name, strings.Join(names, ", ")))
		case len(given) > 1 && name != repeatable:
			return Query{}, domain.Invalid(say("query.repeated", name))
		}
	}
	return Query{values}, nil
}

// Parse reads a parameter that may be absent.
func Parse[T any](q Query, name string, parse func(string) (T, error)) (value T, err error) {
	return parseText(name, q.Get(name), parse)
}

// ParseEach reads a parameter that may be given any number of times.
func ParseEach[T any](q Query, name string, parse func(string) (T, error)) (values []T, err error) {
	for _, text := range slices.DeleteFunc(q.Values[name], func(text string) bool { return text == "" }) {
		value, err := parseText(name, text, parse)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func parseText[T any](name, text string, parse func(string) (T, error)) (value T, err error) {
	if text == "" {
		return value, nil
	}
	value, err = parse(text)
	if domain.CodeOf(err) == scoring.Invalid {
		return value, domain.Invalid(say("query.invalid", name, domain.MessageOf(err)))
	}
	return value, err
}

// Flag reads a parameter that is true or false. Its name alone means true.
func (q Query) Flag(name string) (bool, error) {
	if !q.Has(name) {
		return false, nil
	}
	set, err := strconv.ParseBool(cmp.Or(q.Get(name), "true"))
	if err != nil {
		return false, domain.Invalid(say("query.not_a_flag", name, q.Get(name)))
	}
	return set, nil
}

// PathParam returns a part of the path, unescaped.
func PathParam(c echo.Context, name string) string {
	// echo routes on the escaped path, but only when the request keeps one.
	if c.Request().URL.RawPath != "" {
		if text, err := url.PathUnescape(c.Param(name)); err == nil {
			return text
		}
	}
	return c.Param(name)
}
