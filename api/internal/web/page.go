package web

import (
	"encoding/base64"
	"strconv"
	"strings"

	"dicepad/api/internal/reply"
	"dicepad/scoring/problem"
)

const (
	defaultLimit = 50
	maxLimit     = 200
)

// Page is the part of a list that a request asks for.
type Page struct {
	Limit int
	// After is where the page before ended, or "" at the start.
	After string

	list string // the name of the list, so that a cursor works in no other
}

// ReadPage finds which page of a list a query asks for.
func ReadPage(q Query, list string) (Page, error) {
	p := Page{list: list, Limit: defaultLimit}
	if text := q.Get("limit"); text != "" {
		limit, err := strconv.Atoi(text)
		if err != nil || limit < 1 || limit > maxLimit {
			return p, problem.Invalid.New("page.limit", maxLimit, text)
		}
		p.Limit = limit
	}
	if cursor := q.Get("cursor"); cursor != "" {
		text, err := base64.RawURLEncoding.DecodeString(cursor)
		after, ok := strings.CutPrefix(string(text), list+" ")
		if err != nil || !ok || after == "" {
			return p, BadCursor()
		}
		p.After = after
	}
	return p, nil
}

// BadCursor refuses a cursor that leads nowhere.
func BadCursor() error { return problem.Invalid.New("page.cursor") }

// Cursor leads to the page after a position. There is none after no position.
func (p Page) Cursor(position string) *string {
	if position == "" {
		return nil
	}
	return new(base64.RawURLEncoding.EncodeToString([]byte(p.list + " " + position)))
}

// CutPage takes a page out of a list that is at hand whole. An item's number rises along the list.
func CutPage[T, Reply any](
	q Query, name string, items []T, number func(place int) int, convert func(T) Reply,
) (list reply.List[Reply], err error) {
	p, err := ReadPage(q, name)
	if err != nil {
		return list, err
	}
	start := 0
	if p.After != "" {
		after, err := strconv.Atoi(p.After)
		if err != nil {
			return list, BadCursor()
		}
		for start < len(items) && number(start) <= after {
			start++
		}
	}
	end := min(start+p.Limit, len(items))
	list.Items = reply.Each(items[start:end], convert)
	if end < len(items) {
		list.NextCursor = p.Cursor(strconv.Itoa(number(end - 1)))
	}
	return list, nil
}

// ByPlace numbers the items of a list that have no number of their own.
func ByPlace(place int) int { return place + 1 }

// BackwardsByDay numbers an item of a list that has the newest day first, so that a new day does not shift the pages.
func BackwardsByDay(day string) int {
	number, _ := strconv.Atoi(strings.ReplaceAll(day, "-", "")) // a stored day is always a date
	return -number
}

// BackwardsByYear is BackwardsByDay for a list with an item for each year.
func BackwardsByYear(day string) int { return BackwardsByDay(day[:len("2006")]) }

// FromTheEnd numbers the items of a list that grows at its start, so that a new item does not shift the pages.
func FromTheEnd(length int) func(place int) int {
	return func(place int) int { return place - length }
}
