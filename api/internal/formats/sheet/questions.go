package sheet

import (
	"slices"

	"dicepad/api/internal/formats/grid"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// Where the rules do not settle what a column holds, the file is refused with a question.

// ask puts a column's role in doubt, unless it was given.
func (c *column) ask(question locale.Message, answers ...string) {
	if !c.forced {
		c.question, c.answers = question, answers
	}
}

// mayLoseTotals reports a column with totals, under a header that does not say that they are something else.
func (c *column) mayLoseTotals() bool {
	return !c.forced && c.holdsTotals() && !c.words.has("figure", "number", "date", "stamp")
}

// askOfUnused asks about each column of totals that a table's layout has no use for.
func (t *table) askOfUnused() {
	scores := t.all(is(scoresRole, totalRole))
	// Boxes, or a total that is called grand, was given or will be, leave no room for other totals.
	settled := len(t.all(is(boxRole, pointsRole))) > 0 ||
		t.layout == rowPerPlayer && (scores[0].strength >= saysGrand || scores[0].question.ID != "")
	for _, c := range t.all(is(ignoredRole)) {
		isLost := !settled && c.mayLoseTotals() && (t.layout == rowPerGame || !c.words.only("aside")) &&
			!t.isWorkedOut(c, scores, tally.isAnyFigure)
		if t.layout == paperCard {
			isLost = c.numbers > 2*scoring.Faces && (c.header.IsBlank() || c.words.only("aside"))
		}
		switch {
		case !isLost:
		case c.isBeside || c.header.IsBlank() && t.key[playerRole] == nil:
			c.ask(locale.Say("question.unreadable", c.caption()), "ignored")
		default:
			c.ask(locale.Say("question.unused", c.caption()), t.roleOfTotals(), "ignored")
		}
	}
}

// isWorkedOut reports a column whose every number follows from those that its row has in other columns.
func (t *table) isWorkedOut(c *column, others []*column, test func(tally, float64) bool) bool {
	for row := range t.body {
		if !c.hasNumber(row) || t.closingLabel(row.First()) == labelOfSums {
			continue
		}
		var rest tally
		for _, other := range others {
			if other != c {
				rest = rest.with(other.in(row))
			}
		}
		if t.area += len(others); !test(rest, asTotal(c.in(row))) {
			return false
		}
	}
	return true
}

// askOfLeftOut is for a table that has no layout, or looks like a summary. Its totals do not go with only a warning.
func (t *table) askOfLeftOut(sharesSheet bool) {
	c := t.first(func(c *column) bool { return c.mayLoseTotals() && c.totals > 1 && !c.words.only("aside") })
	switch {
	case c == nil:
	case sharesSheet: // where a column's role would be that of the other tables too
		first, last := t.header.Number, t.rows[len(t.rows)-1].Number
		d := t.newDraft(first, grid.Nothing, problem.Cell{})
		d.fault(t.place(first, c), locale.Say("sheet.table_unplaced", first, last))
	case !t.namesSheet(t.sheet):
		c.ask(locale.Say("question.sheet", c.caption(), t.sheet.Name), t.roleOfTotals(), "ignored")
	}
}

func (t *table) hasQuestion() bool {
	return t.first(func(c *column) bool { return c.question.ID != "" }) != nil
}

// questions returns nil if there are none. If all sheets have the same header, they are asked about once.
func questions(tables []*table) error {
	var faults domain.Faults
	asked := map[string]bool{}
	for _, t := range slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return !t.hasQuestion() }) {
		header := t.headerKey()
		isOther := func(other *table) bool { return other.sheet != t.sheet && other.headerKey() != header }
		sheet := ""
		if slices.ContainsFunc(tables, isOther) || t.sheet.Name != "" && !t.isUsed {
			sheet = t.sheet.Name + "!"
		}
		for _, c := range t.all(func(c *column) bool { return c.question.ID != "" }) {
			address := sheet + grid.Letter(c.index) + ":"
			question := locale.Say("question.answer", c.question, address+c.answers[0])
			if len(c.answers) > 1 {
				question = locale.Say("question.answers", c.question, address+c.answers[0], address+c.answers[1])
			}
			if !asked[address] {
				faults.Add(t.place(t.header.Number, c).Fault(question))
			}
			asked[address] = true
		}
		if faults.Full() {
			break
		}
	}
	return faults.Questions()
}

// roleOfTotals is the one that a further column of totals would have.
func (t *table) roleOfTotals() string {
	if t.key[playerRole] != nil || t.layout == pairs {
		return "total"
	}
	return "scores"
}
