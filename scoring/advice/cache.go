package advice

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"dicepad/scoring"
)

// cacheBytes bounds all the tables together.
const cacheBytes = 128_000_000

// cache keeps solved tables. Those of the built-in rule sets stay for good, and
// wait for no other. The rest are solved one at a time, and make room for each other.
type cache struct {
	solve func(empty scoring.Card, workers int) *table
	// A lane has room for one solve.
	builtInLanes map[tableKey]chan struct{}
	houseLane    chan struct{}
	houseBytes   int // what the built-in tables leave

	mu     sync.Mutex
	tables map[tableKey]*table
	house  []tableKey // the one used longest ago comes first
}

var solved = sync.OnceValue(func() *cache {
	return newCache(cacheBytes, func(empty scoring.Card, workers int) *table { return solve(empty, 0, workers) })
})

func newCache(bytes int, solve func(scoring.Card, int) *table) *cache {
	c := &cache{
		solve:        solve,
		builtInLanes: map[tableKey]chan struct{}{},
		houseLane:    make(chan struct{}, 1),
		houseBytes:   bytes,
		tables:       map[tableKey]*table{},
	}
	for _, rules := range scoring.RuleSets() {
		for _, joker := range rules.Jokers {
			if empty := scoring.NewCard(rules, joker); Covers(rules) {
				c.builtInLanes[keyOf(empty)] = make(chan struct{}, 1)
				c.houseBytes -= tableBytes(empty)
			}
		}
	}
	return c
}

func (c *cache) tableFor(ctx context.Context, empty scoring.Card) (*table, error) {
	key := keyOf(empty)
	if t := c.find(key); t != nil {
		return t, nil
	}
	lane, builtIn := c.builtInLanes[key]
	workers := runtime.GOMAXPROCS(0)
	if !builtIn {
		lane, workers = c.houseLane, max(1, workers/2) // anyone can ask for these without end
	}
	select {
	case lane <- struct{}{}:
		defer func() { <-lane }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if t := c.find(key); t != nil {
		return t, nil
	}

	if !builtIn {
		c.makeRoom(tableBytes(empty))
	}
	t := c.solve(empty, workers)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tables[key] = t
	if !builtIn {
		c.house = append(c.house, key)
	}
	return t, nil
}

func (c *cache) find(key tableKey) *table {
	c.mu.Lock()
	defer c.mu.Unlock()
	if place := slices.Index(c.house, key); place >= 0 {
		c.house = append(slices.Delete(c.house, place, place+1), key)
	}
	return c.tables[key]
}

// maxHouseTables keeps very many small tables from slowing find down.
const maxHouseTables = 256

func (c *cache) makeRoom(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, key := range c.house {
		bytes += c.tables[key].bytes()
	}
	for len(c.house) > 0 && (bytes > c.houseBytes || len(c.house) >= maxHouseTables) {
		oldest := c.house[0]
		bytes -= c.tables[oldest].bytes()
		delete(c.tables, oldest)
		c.house = slices.Delete(c.house, 0, 1)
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
