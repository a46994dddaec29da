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
func (c *column) ask(question locale.Message) {
	if !c.forced {
		c.question = question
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
		t.layout == rowPerPlayer && (scores[0].strength > 1 || scores[0].question.ID != "")
	for _, c := range t.all(is(ignoredRole)) {
		switch {
		case t.layout == paperCard:
			if c.header.IsBlank() && c.numbers > 2*scoring.Faces {
				c.ask(locale.Say("question.unused", c.caption()))
			}
		case settled, !c.mayLoseTotals(), t.layout != rowPerGame && c.words.only("aside"):
		case !t.isWorkedOut(c, scores, tally.isAnyFigure):
			c.ask(locale.Say("question.unused", c.caption()))
		}
	}
}

// isWorkedOut reports a column whose every number follows from those that its row has in other columns.
func (t *table) isWorkedOut(c *column, others []*column, test func(tally, float64) bool) bool {
	for row := range t.body() {
		if !c.hasNumber(row) || t.closingLabel(row.At(row.Cells[0].Column())) == labelOfSums {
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
		d := t.newDraft(first, c.in(grid.Row{}), problem.Cell{})
		d.fault(t.place(first, c), locale.Say("sheet.table_unplaced", first, last))
	case !t.namesSheet(t.sheet, anyRole):
		c.ask(locale.Say("question.sheet", c.caption(), t.sheet.Name))
	}
}

func (t *table) hasQuestion() bool {
	return t.first(func(c *column) bool { return c.question.ID != "" }) != nil
}

// questions returns nil if there are none. Tables with the same header are asked about once.
func questions(tables []*table) error {
	var faults domain.Faults
	asked := map[string]bool{}
	for _, t := range slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return !t.hasQuestion() }) {
		header := t.headerKey()
		if asked[header] {
			continue
		}
		asked[header] = true
		isOther := func(other *table) bool { return other.sheet != t.sheet && other.headerKey() != header }
		sheet := ""
		if slices.ContainsFunc(tables, isOther) || t.sheet.Name != "" && !t.isUsed {
			sheet = t.sheet.Name + "!"
		}
		for _, c := range t.all(func(c *column) bool { return c.question.ID != "" }) {
			address, roles := sheet+grid.Letter(c.index)+":", t.answersFor(c)
			question := locale.Say("question.answers", c.question, address+roles[0], address+roles[1])
			faults.Add(t.place(t.header.Number, c).Fault(question))
		}
		if faults.Full() {
			break
		}
	}
	return faults.Questions()
}

// answersFor returns the two roles that a column in doubt most likely has.
func (t *table) answersFor(c *column) []string {
	switch {
	case c.role == gameRole:
		return []string{"game", "rules"}
	case c.role == playerRole:
		return []string{"player", "ignored"}
	case t.key.player != nil || t.layout == pairs:
		return []string{"total", "ignored"}
	default:
		return []string{"scores", "ignored"}
	}
}
