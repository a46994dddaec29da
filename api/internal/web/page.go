package web

import (
	"cmp"
	"encoding/base64"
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

// Mark says where an item stands in its list. A cursor holds that of a page's last item, so no new item shifts a page.
// The rank never falls along the list. The id tells items of one rank apart, and is empty if no two have the same.
type Mark[T any, Rank cmp.Ordered] = func(T) (rank Rank, id string)

// CutPage takes a page out of a list that is at hand whole.
func CutPage[T, Reply any, Rank cmp.Ordered](
	q Query, name string, items []T, mark Mark[T, Rank], convert func(T) Reply,
) (list reply.List[Reply], err error) {
	p, err := ReadPage(q, name)
	if err != nil {
		return list, err
	}
	if p.After != "" {
		var lastRank Rank
		written, lastID, _ := strings.Cut(p.After, "\n")
		if json.Unmarshal([]byte(written), &lastRank) != nil {
			return list, BadCursor()
		}
		items = itemsAfter(lastRank, lastID, items, mark)
	}
	list.Items = reply.Each(items[:min(p.Limit, len(items))], convert)
	if len(items) > p.Limit {
		rank, id := mark(items[p.Limit-1])
		written, _ := json.Marshal(rank) // a number, or valid text
		list.NextCursor = p.Cursor(strings.TrimSuffix(string(written)+"\n"+id, "\n"))
	}
	return list, nil
}

// itemsAfter starts with the others of the same rank if the last item is gone, since none of them must be skipped.
func itemsAfter[T any, Rank cmp.Ordered](lastRank Rank, lastID string, items []T, mark Mark[T, Rank]) []T {
	earlier := 0
	for i, item := range items {
		if rank, id := mark(item); rank == lastRank && id == lastID {
			return items[i+1:]
		} else if rank < lastRank && i == earlier {
			earlier++
		}
	}
	return items[earlier:]
}

// Backwards ranks an item of a list that has the newest day, or year, first. No day comes last.
func Backwards(day string) int {
	number, _ := strconv.Atoi(strings.ReplaceAll(day, "-", ""))
	return -number
}
