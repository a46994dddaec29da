package advice

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"dicepad/scoring"
)

// slowCache has solves that only take the room of a table, and end when the test lets them.
type slowCache struct {
	*cache
	solves  atomic.Int32
	proceed chan struct{}
}

func newSlowCache(bytes int) *slowCache {
	c := &slowCache{proceed: make(chan struct{})}
	c.cache = newCache(bytes, func(empty scoring.Card, _ int) *table {
		c.solves.Add(1)
		<-c.proceed
		return newTable(empty)
	})
	return c
}

func (c *slowCache) ask(ctx context.Context, rules *scoring.Rules) *table {
	t, _ := c.tableFor(ctx, rules.EmptyCard())
	return t
}

func (c *slowCache) wantSolves(t *testing.T, want int32) {
	t.Helper()
	synctest.Wait()
	if got := c.solves.Load(); got != want {
		t.Errorf("%d solves have begun, want %d", got, want)
	}
}

func withBonus(points int) *scoring.Rules { return house(scoring.Definition{UpperBonus: &points}) }

func TestATableIsSolvedOnceHoweverManyAsk(t *testing.T) {
	for _, rules := range []*scoring.Rules{scoring.DefaultRules(), withBonus(50)} {
		synctest.Test(t, func(t *testing.T) {
			c := newSlowCache(cacheBytes)
			for range 8 {
				go c.ask(t.Context(), rules)
			}
			c.wantSolves(t, 1)
			close(c.proceed)
			c.ask(t.Context(), rules)
			c.wantSolves(t, 1)
		})
	}
}

func TestEqualDefinitionsShareATable(t *testing.T) {
	c := newSlowCache(cacheBytes)
	close(c.proceed)
	relabelled := withBonus(50).Definition()
	relabelled.Name, relabelled.Columns, relabelled.Lower[0].Label = "Theirs", []int{2}, "Triplets"
	if c.ask(t.Context(), withBonus(50)) != c.ask(t.Context(), house(relabelled)) {
		t.Error("two house rule sets that pay alike have a table each")
	}
	if c.ask(t.Context(), withBonus(35)) != c.ask(t.Context(), scoring.DefaultRules()) {
		t.Error("a copy of Yahtzee has a table of its own")
	}
}

func TestWhateverChangesThePayChangesTheTable(t *testing.T) {
	keys := map[tableKey]int{}
	for i, change := range []func(*scoring.Definition){
		func(*scoring.Definition) {},
		func(d *scoring.Definition) { d.Jokers = []scoring.Joker{"free"} },
		func(d *scoring.Definition) { d.Jokers, d.YahtzeeBonus = []scoring.Joker{"none"}, nil },
		func(d *scoring.Definition) { d.Jokers, d.YahtzeeBonus, d.Order = nil, nil, scoring.TopDown },
		func(d *scoring.Definition) { *d.UpperThreshold++ },
		func(d *scoring.Definition) { *d.UpperBonus++ },
		func(d *scoring.Definition) { *d.YahtzeeBonus++ },
		func(d *scoring.Definition) { d.Lower[0].Pays = scoring.MatchingDice },
		func(d *scoring.Definition) { d.Lower[0].JokerPoints = new(0) },
		func(d *scoring.Definition) { d.Lower[0].Needs.Groups[0]-- },
		func(d *scoring.Definition) { d.Lower[2].Needs.SameFace = true },
		func(d *scoring.Definition) { *d.Lower[2].Points++ },
		func(d *scoring.Definition) { *d.Lower[3].Needs.Run-- },
		func(d *scoring.Definition) { d.Lower[3].Needs.RunFrom = new(1) },
	} {
		d := scoring.DefaultRules().Definition()
		change(&d)
		key := keyOf(house(d).EmptyCard())
		if other, taken := keys[key]; taken {
			t.Errorf("changes %d and %d share a table", other, i)
		}
		keys[key] = i
	}
}

func TestHouseRulesWaitForEachOtherAndHoldNoBuiltInOneUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newSlowCache(cacheBytes)
		go c.ask(t.Context(), withBonus(1))
		c.wantSolves(t, 1)
		impatient, leave := context.WithCancel(t.Context())
		go c.ask(impatient, withBonus(2))
		c.wantSolves(t, 1)
		go c.ask(t.Context(), scoring.DefaultRules())
		c.wantSolves(t, 2)

		leave()
		synctest.Wait()
		close(c.proceed)
		c.wantSolves(t, 2) // none for the caller who left
	})
}

func TestTheCacheStaysWithinItsBound(t *testing.T) {
	c := newSlowCache(cacheBytes)
	close(c.proceed)
	for _, empty := range everySetting(scoring.RuleSets()...) {
		must(c.tableFor(t.Context(), empty))
	}
	favourite, builtIn := c.ask(t.Context(), withBonus(50)), c.ask(t.Context(), scoring.DefaultRules())
	for threshold := 126; threshold > 120; threshold-- {
		if largest := c.ask(t.Context(), dearest(9, threshold)); largest.bytes() > 34e6 {
			t.Errorf("a table takes %d bytes", largest.bytes())
		}
		bytes := 0
		for _, table := range c.house.Values() {
			bytes += table.bytes()
		}
		for _, table := range c.builtIn {
			bytes += table().bytes()
		}
		if bytes > 128e6 || c.ask(t.Context(), withBonus(50)) != favourite {
			t.Errorf("the tables take %d bytes, or the one in use was dropped", bytes)
		}
	}
	if c.ask(t.Context(), scoring.DefaultRules()) != builtIn {
		t.Error("a built-in table was dropped")
	}
}
