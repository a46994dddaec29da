package api

import (
	"encoding/base64"
	"strconv"
	"strings"
)

const (
	defaultLimit = 50
	maxLimit     = 200
)

// list is every list reply. Each route derives a type from it, to give its schema a name.
type list[T any] struct {
	Items []T `json:"items"`
	// Pass it as cursor to get the next page. It is null on the last.
	NextCursor *string `json:"next_cursor" extensions:"x-nullable" example:"dHVybnMgNTA"`
}

// page is the part of a list that a request asks for.
type page struct {
	list  string // the name of the list, so that a cursor works in no other
	limit int
	after string // where the page before ended; "" at the start
}

func (c *call) page(list string) (page, error) {
	p := page{list: list, limit: defaultLimit}
	if text := c.query.Get("limit"); text != "" {
		var err error
		if p.limit, err = strconv.Atoi(text); err != nil || p.limit < 1 || p.limit > maxLimit {
			return p, invalid("The limit is a whole number from 1 to %d, not %.20q.", maxLimit, text)
		}
	}
	return p.from(c.query.Get("cursor"))
}

func (p page) from(cursor string) (page, error) {
	if cursor == "" {
		return p, nil
	}
	text, err := base64.RawURLEncoding.DecodeString(cursor)
	after, ok := strings.CutPrefix(string(text), p.list+" ")
	if err != nil || !ok || after == "" {
		return p, badCursor()
	}
	p.after = after
	return p, nil
}

func badCursor() error {
	return invalid("The cursor is not one that this list gave out. Send next_cursor as it came.")
}

// cursor leads to the page after a position. There is none after no position.
func (p page) cursor(position string) *string {
	if position == "" {
		return nil
	}
	return new(base64.RawURLEncoding.EncodeToString([]byte(p.list + " " + position)))
}

// pageOf cuts a page out of a list that is at hand whole. An item's number rises along the list.
func pageOf[T, Reply any](c *call, name string, items []T, number func(place int) int, convert func(T) Reply) (list[Reply], error) {
	p, err := c.page(name)
	if err != nil {
		return list[Reply]{}, err
	}
	start := 0
	if p.after != "" {
		after, err := strconv.Atoi(p.after)
		if err != nil {
			return list[Reply]{}, badCursor()
		}
		for start < len(items) && number(start) <= after {
			start++
		}
	}
	end := min(start+p.limit, len(items))
	reply := list[Reply]{Items: each(items[start:end], convert)}
	if end < len(items) {
		reply.NextCursor = p.cursor(strconv.Itoa(number(end - 1)))
	}
	return reply, nil
}

// byPlace numbers the items of a list that have no number of their own.
func byPlace(place int) int { return place + 1 }
