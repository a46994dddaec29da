package sheet

// layout is one way of keeping scores in a table.
type layout struct {
	// claim reports whether a table is kept this way. If so, it has given the columns of names and points their roles.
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
	t.applyOverrides()
	t.ignoreTableBeside()
	t.findDates()
	t.findNamedRules()
	t.countTotals()
	t.possible = builtIn
	for _, l := range layouts {
		if l.claim(t) {
			t.layout = l
			t.findKey()
			return true
		}
	}
	return false
}

// keepOnly sets aside every column of names or points but these, even one that was given its role.
func (t *table) keepOnly(columns ...*column) {
	kept := map[*column]bool{}
	for _, c := range columns {
		kept[c] = true
	}
	for _, c := range t.columns {
		if c.role >= playerRole && !kept[c] {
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
