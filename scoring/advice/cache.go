package advice

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"dicepad/scoring"
)

// cacheBytes bounds all the tables together.
const cacheBytes = 128_000_000

// maxHouseTables bounds the number of very small ones.
const maxHouseTables = 256

// cache keeps solved tables. Those of the built-in rule sets stay for good, and
// wait for no other. The rest are solved one at a time, and make room for each other.
type cache struct {
	solve      func(empty scoring.Card, workers int) *table
	builtIn    map[tableKey]func() *table
	solving    singleflight.Group // of the built-in tables
	house      *lru.Cache[tableKey, *table]
	houseBytes int           // what the built-in tables leave
	houseLane  chan struct{} // has room for one solve
}

var solved = sync.OnceValue(func() *cache {
	return newCache(cacheBytes, func(empty scoring.Card, workers int) *table { return solve(empty, 0, workers) })
})

func newCache(bytes int, solve func(scoring.Card, int) *table) *cache {
	c := &cache{
		solve:      solve,
		builtIn:    map[tableKey]func() *table{},
		houseBytes: bytes,
		houseLane:  make(chan struct{}, 1),
	}
	c.house, _ = lru.New[tableKey, *table](maxHouseTables) // it fails only for a size under 1
	for _, rules := range scoring.RuleSets() {
		for _, joker := range rules.Jokers {
			if empty := scoring.NewCard(rules, joker); Covers(rules) {
				c.builtIn[keyOf(empty)] = sync.OnceValue(func() *table { return solve(empty, runtime.GOMAXPROCS(0)) })
				c.houseBytes -= tableBytes(empty)
			}
		}
	}
	return c
}

func (c *cache) tableFor(ctx context.Context, empty scoring.Card) (*table, error) {
	key := keyOf(empty)
	if builtIn, is := c.builtIn[key]; is {
		select { // the solve goes on if its caller leaves, since the table will be wanted
		case solved := <-c.solving.DoChan(string(key), func() (any, error) { return builtIn(), nil }):
			return solved.Val.(*table), nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if t, found := c.house.Get(key); found {
		return t, nil
	}
	select {
	case c.houseLane <- struct{}{}:
		defer func() { <-c.houseLane }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	t, found := c.house.Get(key)
	if !found {
		c.makeRoom(tableBytes(empty))
		t = c.solve(empty, max(1, runtime.GOMAXPROCS(0)/2)) // anyone can make new house rules, so they get half
		c.house.Add(key, t)
	}
	return t, nil
}

func (c *cache) makeRoom(bytes int) {
	for _, t := range c.house.Values() {
		bytes += t.bytes()
	}
	for bytes > c.houseBytes && c.house.Len() > 0 {
		_, oldest, _ := c.house.RemoveOldest()
		bytes -= oldest.bytes()
	}
}

// tableKey is all that a table depends on. Names, ids, labels and the multiplier are not among it.
type tableKey string

func keyOf(empty scoring.Card) tableKey {
	r := empty.Rules()
	key := fmt.Appendln(nil, empty.Joker(), r.Order, r.UpperThreshold, r.UpperBonus, r.YahtzeeBonus)
	for _, box := range r.Definition().Lower {
		n := box.Needs
		key = fmt.Appendln(key, n.Groups, n.SameFace, given(n.Run), given(n.RunFrom))
		key = fmt.Appendln(key, box.Pays, given(box.Points), given(box.JokerPoints))
	}
	return tableKey(key)
}

func given(number *int) int { return *cmp.Or(number, new(-1)) }
