package sheet

import (
	"math"
	"regexp"
	"slices"

	"dicepad/api/internal/formats/grid"
	"dicepad/models/domain"
	"dicepad/scoring/locale"
)

// Rows of sums, averages and the like. A label alone does not tell them, since Max and Ave are also names.

const labelOfSums = "sums"

// labelEnd is what may follow the word that labels a closing row, as in "Total score (2 games):".
var labelEnd = regexp.MustCompile(`(?i)(?: (?:scores?|points|games|wins))?\W*(?:\d{4}|\(.*\))?\W*$`)

// closingLabel returns labelOfSums, another meaning for a word that is also a name, or "".
func (r *reader) closingLabel(v *grid.Value) string {
	label, known := r.closingLabels[v]
	if !known && v.Kind == grid.Text {
		label = closingWords[fold(labelEnd.ReplaceAllString(shorten(v.Text), ""))]
		r.closingLabels[v] = label
	}
	return label
}

// tally is the arithmetic of some numbers.
type tally struct{ sum, count, least, most float64 }

func (t tally) with(v *grid.Value) tally {
	switch number := asTotal(v); {
	case v.Kind != grid.Number:
		return t
	case t.count == 0:
		return tally{number, 1, number, number}
	default:
		return tally{t.sum + number, t.count + 1, min(t.least, number), max(t.most, number)}
	}
}

func (t tally) isSum(number float64) bool { return number == t.sum }

// isMean allows for rounding to a whole number.
func (t tally) isMean(number float64) bool { return math.Abs(number-t.sum/max(1, t.count)) <= 0.5 }

func (t tally) isSpread(number float64) bool { return t.count > 1 && number == t.most-t.least }

func (t tally) isAnyFigure(number float64) bool {
	return t.isSum(number) || t.isMean(number) || number == t.least || number == t.most || number == t.count
}

// stretch has a tally of some rows, for each column of points.
type stretch struct {
	columns []*column
	tallies []tally
	rows    int
}

func newStretch(columns []*column, rows ...grid.Row) *stretch {
	s := &stretch{columns: columns, tallies: make([]tally, len(columns))}
	for _, row := range rows {
		s.add(row)
	}
	return s
}

func (s *stretch) add(row grid.Row) {
	s.rows++
	for i, c := range s.columns {
		s.tallies[i] = s.tallies[i].with(c.in(row))
	}
}

// gives reports a row whose every number passes a test against its column's tally.
func (s *stretch) gives(row grid.Row, test func(tally, float64) bool) (hasNumbers bool) {
	for i, c := range s.columns {
		if c.hasNumber(row) && !test(s.tallies[i], asTotal(c.in(row))) {
			return false
		}
		hasNumbers = hasNumbers || c.hasNumber(row)
	}
	return hasNumbers && s.rows > 1
}

// closer goes down a table, and knows its closing rows.
type closer struct {
	*table
	// above has all games so far, and section those since the last closing row.
	above, section *stretch
	closing        bool // the row above was one
}

// gameRows yields the rows that are neither sums nor of other games.
func (t *table) gameRows(yield func(grid.Row) bool) {
	points := t.all(is(scoresRole, totalRole, pointsRole))
	if len(points) == 0 {
		points = t.all(is(boxRole))
	}
	c, otherGame := &closer{table: t, above: newStretch(points), section: newStretch(points)}, false
	for row := range t.body {
		if c.closes(row) {
			c.closing = true
			useRow(row)
			continue
		}
		if c.closing {
			c.closing, c.section = false, newStretch(points)
		}
		c.above.add(row)
		c.section.add(row)
		if otherGame = t.isOtherGame(row, otherGame); otherGame {
			useRow(row)
		} else if !yield(row) {
			return
		}
	}
}

func (c *closer) follows(row grid.Row, test func(tally, float64) bool) bool {
	return c.above.gives(row, test) || c.section.gives(row, test)
}

// closes warns of a closing row, unless its label and its arithmetic leave no doubt.
func (c *closer) closes(row grid.Row) bool {
	at, holder := c.place(row.Number, nil), c.labelColumn(row)
	label, amongNames := holder.in(row), holder != c.key[dateRole] && holder != c.key[gameRole]
	switch mayBeName := amongNames && c.closingLabel(label) != labelOfSums; {
	case domain.IsID(c.key[gameRole].in(row).Text):
		return false
	case holder == nil:
		if c.hasKey(row) || !c.sumsUpUnlabelled(row) {
			return false
		}
		c.warn(at, locale.Say("sheet.row_of_sums"))
	case mayBeName:
		if c.hasKey(row) || !c.follows(row, tally.isAnyFigure) || c.isName(holder, label) {
			return false
		}
		c.warn(at, locale.Say("sheet.row_of_sums"))
	case c.follows(row, tally.isAnyFigure):
	case amongNames && c.hasKey(row), holder == c.key[gameRole] && c.closingLabel(label) != labelOfSums:
		return false
	default:
		c.warn(at, locale.Say("sheet.sums_wrong", label.Text))
	}
	return true
}

// labelColumn returns where a row has a closing row's label, or nil.
func (c *closer) labelColumn(row grid.Row) *column {
	first := c.columns[slices.IndexFunc(c.columns, func(at *column) bool { return at.index == row.Cells[0].Column() })]
	if c.key[playerRole] != nil && first.role != ignoredRole {
		first = nil
	}
	for _, holder := range []*column{c.key[dateRole], c.key[gameRole], c.key[playerRole], first} {
		if c.closingLabel(holder.in(row)) != "" {
			return holder
		}
	}
	return nil
}

// isName reports a label that heads a player's column, stands in more than one row, or comes in the first game.
func (c *closer) isName(holder *column, label *grid.Value) bool {
	points := c.above.columns
	return holder.distinct[label] > 1 || len(points) == 1 && c.above.rows < len(holder.distinct) ||
		slices.ContainsFunc(points, func(other *column) bool { return other.header == label })
}

// sumsUpUnlabelled is for a row with neither a label nor a day or a number of its own.
func (c *closer) sumsUpUnlabelled(row grid.Row) bool {
	const lastRows = 5 // for sums, averages, wins and the like
	isAtTheEnd := row.Number >= c.rows[max(0, len(c.rows)-lastRows)].Number
	switch {
	case c.closing && (c.keyed() && c.key[playerRole] != nil || isAtTheEnd && c.above.gives(row, tally.isMean)):
		return true
	case c.key[playerRole] != nil:
		return false
	case row.Number == c.rows[0].Number:
		return newStretch(c.above.columns, c.rows[1:]...).gives(row, tally.isSum)
	default:
		isLast := row.Number == c.rows[len(c.rows)-1].Number
		return (c.keyed() || isAtTheEnd) && c.follows(row, tally.isSum) ||
			c.keyed() && isLast && len(row.Cells) > 1 && c.above.gives(row, tally.isMean)
	}
}

// hasKey reports a row with a day or a label of its own.
func (t *table) hasKey(row grid.Row) bool {
	date, game := t.key[dateRole].in(row), t.key[gameRole].in(row)
	return date.Date.Exists() || !game.IsBlank() && t.closingLabel(game) == "" && !t.lacksNumber(row)
}

// lacksNumber reports a row without one among numbered games.
func (t *table) lacksNumber(row grid.Row) bool {
	return t.key[gameRole] != nil && t.key[gameRole].counts() && !t.key[gameRole].hasNumber(row)
}
