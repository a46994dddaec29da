package web

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"dicepad/scoring/problem"
)

// AnyQuery is for a route that browsers visit, which add parameters of their own.
const AnyQuery = "*"

// repeatable follows the name of a parameter that may be given more than once.
const repeatable = "..."

// Query is the parameters in a URL, with none that would be ignored.
type Query struct{ url.Values }

// ReadQuery checks a raw query against the names that a route takes, which stand between spaces.
func ReadQuery(raw, allowed string) (Query, error) {
	if raw == "" || allowed == AnyQuery {
		return Query{}, nil
	}
	values, err := url.ParseQuery(raw)
	if err != nil {
		return Query{}, problem.Invalid.New("query.unreadable", err.Error())
	}
	names := strings.Fields(allowed)
	for name, given := range values {
		switch {
		case len(names) == 0:
			return Query{}, problem.Invalid.New("query.takes_none", name)
		case !slices.Contains(names, name) && !slices.Contains(names, name+repeatable):
			return Query{}, problem.Invalid.New("query.unknown", name,
				strings.ReplaceAll(strings.Join(names, ", "), repeatable, ""))
		case len(given) > 1 && !slices.Contains(names, name+repeatable):
			return Query{}, problem.Invalid.New("query.repeated", name)
		}
	}
	return Query{values}, nil
}

// Param parses a parameter that may be absent.
func Param[T any](into *T, q Query, name string, parse func(string) (T, error)) (err error) {
	if text := q.Get(name); text != "" {
		*into, err = parse(text)
	}
	return inParam(name, err)
}

// Params parses a parameter that may be given any number of times.
func Params[T any](into *[]T, q Query, name string, parse func(string) (T, error)) error {
	for _, text := range q.All(name) {
		value, err := parse(text)
		if err != nil {
			return inParam(name, err)
		}
		*into = append(*into, value)
	}
	return nil
}

// All returns the values of a parameter that are not empty.
func (q Query) All(name string) []string {
	return slices.DeleteFunc(slices.Clone(q.Values[name]), func(text string) bool { return text == "" })
}

func inParam(name string, err error) error {
	if problem.CodeOf(err) == problem.Invalid {
		return problem.Invalid.New("query.invalid", name, problem.MessageOf(err))
	}
	return err
}

// Flag reads a parameter that is true or false. Its name alone means true.
func (q Query) Flag(name string) (bool, error) {
	if !q.Has(name) {
		return false, nil
	}
	set, err := strconv.ParseBool(cmp.Or(q.Get(name), "true"))
	if err != nil {
		return false, problem.Invalid.New("query.not_a_flag", name, q.Get(name))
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

// ParseTime reads a time in RFC 3339, from a query or a body.
func ParseTime(text string) (time.Time, error) {
	// The + of an offset arrives as a space unless it was escaped.
	moment, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
	if err != nil {
		return moment, problem.Invalid.New("list.time", text)
	}
	return moment, nil
}

// ParseStorableTime also refuses a time whose offset takes it past the years that can be stored.
func ParseStorableTime(text string) (time.Time, error) {
	moment, err := ParseTime(text)
	if err == nil && moment.UTC().Year() > 9999 {
		return moment, problem.Invalid.New("list.time", text)
	}
	return moment, err
}
