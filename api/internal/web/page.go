package web

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"dicepad/api/internal/reply"
	"dicepad/scoring/problem"
)

// The sizes of a page.
const (
	DefaultLimit = 50
	MaxLimit     = 200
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
	p := Page{list: list, Limit: DefaultLimit}
	if text := q.Get("limit"); text != "" {
		limit, err := strconv.Atoi(text)
		if err != nil || limit < 1 || limit > MaxLimit {
			return p, problem.Invalid.New("page.limit", MaxLimit, text)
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

// Mark is where an item stands in its list. A cursor holds that of a page's last item, so no new item shifts a page.
type Mark[Rank cmp.Ordered] struct {
	// Rank never falls along the list.
	Rank Rank
	// ID tells items of one rank apart. It is empty if no two have the same.
	ID string
}

// CutPage takes a page out of a list that is at hand whole.
func CutPage[T, Reply any, Rank cmp.Ordered](
	q Query, name string, items []T, mark func(T) Mark[Rank], convert func(T) Reply,
) (list reply.List[Reply], err error) {
	p, err := ReadPage(q, name)
	if err != nil {
		return list, err
	}
	if p.After != "" {
		var last Mark[Rank]
		rank, id, _ := strings.Cut(p.After, "\n")
		if last.ID = id; json.Unmarshal([]byte(rank), &last.Rank) != nil {
			return list, BadCursor()
		}
		items = itemsAfter(last, items, mark)
	}
	list.Items = reply.Each(items[:min(p.Limit, len(items))], convert)
	if len(items) > p.Limit {
		last := mark(items[p.Limit-1])
		rank, _ := json.Marshal(last.Rank) // a number, or valid text
		list.NextCursor = p.Cursor(strings.TrimSuffix(string(rank)+"\n"+last.ID, "\n"))
	}
	return list, nil
}

// itemsAfter starts with the others of the same rank if the last item is gone, since none of them must be skipped.
func itemsAfter[T any, Rank cmp.Ordered](last Mark[Rank], items []T, mark func(T) Mark[Rank]) []T {
	for len(items) > 0 && mark(items[0]).Rank < last.Rank {
		items = items[1:]
	}
	return items[1+slices.IndexFunc(items, func(item T) bool { return mark(item) == last }):]
}

// Ranked marks an item whose rank is its own.
func Ranked[Rank cmp.Ordered](rank Rank) Mark[Rank] { return Mark[Rank]{Rank: rank} }

// Backwards ranks an item of a list that has the newest day, or year, first. No day comes last.
func Backwards(day string) int {
	number, _ := strconv.Atoi(strings.ReplaceAll(day, "-", ""))
	return -number
}
