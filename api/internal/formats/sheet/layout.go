package sheet

import (
	"cmp"
	"slices"
)

// layout is one way of keeping scores in a table.
type layout struct {
	// claim reports whether a table is kept this way. If so, it has taken the columns of names and points.
	claim func(*table) bool
	read  func(*table)
}

// layouts are tried in this order, the most particular first.
var layouts = []*layout{rowPerBox, paperCard, pairs, columnPerGame, rowPerPlayer, rowPerGame}

// findLayout is false for a table that holds no games.
func (t *table) findLayout() bool {
	if len(t.header.Cells) == 0 {
		return false
	}
	if t.survey(); !t.goesOn() {
		return false
	}
	t.ignoreTableBeside()
	t.findDates()
	t.findNamedRules()
	t.countTotals()
	t.possible = builtIn
	for _, l := range layouts {
		if l.claim(t) {
			t.layout = l
			t.setOthersAside()
			return true
		}
	}
	return false
}

// take gives columns the role in which the layout will read them, even in place of one that was given.
func take(as role, columns ...*column) {
	for _, c := range columns {
		c.role, c.isClaimed = as, true
	}
}

// setOthersAside picks the one column of each kind that says which game a row belongs to.
// What has no use then is ignored, even if it was given its role.
func (t *table) setOthersAside() {
	for r := dateRole; r < playerRole && !t.hasGamesAcross; r++ {
		t.key[r] = t.strongest(is(r))
	}
	for _, c := range t.columns {
		if c.role != ignoredRole && !c.isClaimed && !slices.Contains(t.key[:], c) {
			c.role, c.forced = ignoredRole, false
		}
	}
}

// ignoreTableBeside sets aside a second list that stands to the right: past an empty column, or with dates of its own.
func (t *table) ignoreTableBeside() {
	leads := is(dateRole, playerRole)
	led, scored, apart := false, false, false
	for i, c := range t.columns {
		afterGap := i > 0 && c.index > t.columns[i-1].index+1
		datesAgain := i > 0 && c.role == dateRole && c.header == t.columns[0].header
		apart = apart || led && scored && (afterGap && leads(c) || datesAgain)
		if apart && !c.forced {
			c.heading, c.isBeside = heading{role: ignoredRole, words: c.words}, true
		}
		led, scored = led || leads(c), scored || c.holdsNumbers() && (c.role == unknownRole || c.holdsPoints())
	}
}

// findDates makes sure that a column with the role has dates, if any column has, and that one with dates has the role.
func (t *table) findDates() {
	datesIn := func(c *column) int {
		// In a text file, a number of that size is more likely an id.
		if t.sheet.Name != "" || c.role == dateRole {
			return c.days + c.serials
		}
		return c.days
	}
	mostlyDates := func(c *column) bool { return datesIn(c) > 0 && 2*datesIn(c) >= c.numbers+c.texts+c.days }
	best := cmp.Or(
		t.strongest(func(c *column) bool { return c.role == dateRole && (c.forced || datesIn(c) > 0) }),
		t.strongest(func(c *column) bool { return !c.forced && c.role <= gameRole && mostlyDates(c) }),
		// Its cells will be refused, unless it turns out to be a player's.
		t.strongest(func(c *column) bool { return c.role == dateRole && c.strength > 0 }),
	)
	for _, c := range t.all(is(dateRole)) {
		c.assign(ignoredRole)
	}
	best.assign(dateRole)
}

// playerColumn returns the column whose header says that it holds the players' names, or nil.
func (t *table) playerColumn() *column {
	withNames := func(c *column) bool { return c.role == playerRole && (c.forced || c.holdsText()) }
	return cmp.Or(t.strongest(withNames), t.strongest(is(playerRole)))
}

// namesColumn is playerColumn, or else a column of a few names under a header that is not understood.
func (t *table) namesColumn() *column {
	const mostRows = 0.7
	return cmp.Or(t.playerColumn(), t.first(func(c *column) bool {
		return c.role == unknownRole && c.holdsNames() && float64(c.texts) > mostRows*float64(len(t.rows)) &&
			!t.holdsBoxNames(c)
	}))
}

// findGameColumn settles which column numbers the games, where a game has several rows.
func (t *table) findGameColumn() {
	for _, c := range t.all(is(gameRole)) {
		if c.strength < 0 && !t.repeats(c) { // a bare number that never repeats numbers the rows
			c.assign(ignoredRole)
		}
	}
	if t.first(is(gameRole)) == nil {
		t.first(func(c *column) bool {
			// Seats and places count too, but start again in every game.
			numbersGames := c.counts() && c.last == c.firstNumber+float64(c.steps)
			return c.role == unknownRole && (c.words.has("game") || numbersGames) && t.repeats(c)
		}).assign(gameRole)
	}
}

// repeats reports a cell that is the same as the one above it, as in the rows of one game. With no column, all are.
func (t *table) repeats(c *column) bool {
	for i := 1; i < len(t.rows); i++ {
		if c.in(t.rows[i]) == c.in(t.rows[i-1]) {
			return true
		}
	}
	return false
}
