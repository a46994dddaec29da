package sheet

import "slices"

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
