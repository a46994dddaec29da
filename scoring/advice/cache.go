package advice

import (
	"sync"

	"dicepad/scoring"
)

// cache keeps a table for each rule set and Joker setting.
type cache struct {
	solve  func(empty scoring.Card) *table
	tables sync.Map // from an empty card to a function that returns its table, solving it once
}

var solved = &cache{solve: func(empty scoring.Card) *table { return solve(empty, 0) }}

func (c *cache) tableFor(card scoring.Card) *table {
	empty := scoring.NewCard(card.Rules(), card.Joker())
	once, ok := c.tables.Load(empty)
	if !ok {
		once, _ = c.tables.LoadOrStore(empty, sync.OnceValue(func() *table { return c.solve(empty) }))
	}
	return once.(func() *table)()
}
