package sheet

import (
	"iter"
	"math"
	"regexp"
	"slices"

	"dicepad/api/internal/formats/grid"
	"dicepad/models/domain"
	"dicepad/scoring/locale"
)

// Rows of sums, averages and the like. They are known by their arithmetic, since Max and Ave are also names.

// labelEnd is what may follow the word that labels a closing row, as in "Total score (2 games):".
const labelEnd = `(?: (?:scores?|points|games|wins))?\W*(?:\d{4}|\(.*\))?\W*$`

var (
	closingLabel = regexp.MustCompile(`(?i)^(?:grand |all.time )?(?:totals?|subtotal|sums?|averages?|avg|mean|median|` +
		`wins|maximum|minimum|highest|lowest|count|games|overall|summe|gesamt|durchschnitt|totaal|gemiddelde|somme|` +
		`moyenne|suma|promedio|totalt|summa|medel|snitt|i alt|gennemsnit|yhteensä|keskiarvo)` + labelEnd)
	closingLabelOrName = regexp.MustCompile(`(?i)^(?:ave|max|min|best|worst|high|low)` + labelEnd)
)

// tally is the arithmetic of a column's numbers.
type tally struct{ sum, count, least, most float64 }

func (t tally) with(number float64) tally {
	if t.count == 0 {
		return tally{number, 1, number, number}
	}
	return tally{t.sum + number, t.count + 1, min(t.least, number), max(t.most, number)}
}

func (t tally) isSum(number float64) bool { return math.Abs(number-t.sum) < 0.01 }

func (t tally) isMean(number float64) bool { return math.Abs(number-t.sum/max(1, t.count)) <= 0.5 }

func (t tally) isAnyFigure(number float64) bool {
	return t.isSum(number) || t.isMean(number) || number == t.least || number == t.most || number == t.count
}

// tallies are those of some rows, for each column of points.
type tallies struct {
	rows     int
	byColumn map[*column]tally
}

func (ts *tallies) add(row grid.Row, columns []*column) {
	if ts.rows++; ts.byColumn == nil {
		ts.byColumn = map[*column]tally{}
	}
	for _, c := range columns {
		if v := c.in(row); v.Kind == grid.Number {
			ts.byColumn[c] = ts.byColumn[c].with(asTotal(v))
		}
	}
}

// give reports a row whose every number passes a test against its column's tally.
func (ts *tallies) give(row grid.Row, columns []*column, test func(tally, float64) bool) bool {
	numbers := 0
	for _, c := range columns {
		if v := c.in(row); v.Kind == grid.Number {
			if numbers++; !test(ts.byColumn[c], asTotal(v)) {
				return false
			}
		}
	}
	return numbers > 0 && ts.rows > 1
}

// closer goes down a table, and knows its closing rows.
type closer struct {
	*table
	points []*column
	// above has all games so far, and section those since the last closing row.
	above, section tallies
	closing        bool // the row above was one
	ended          bool // the games have ended in a row of sums with no label
}

// withoutClosingRows yields the other rows. A closing row is accounted for if its label and its
// arithmetic agree. If there is any doubt about it, it gets a warning.
func (t *table) withoutClosingRows() iter.Seq[grid.Row] {
	c := &closer{table: t, points: t.all(is(scoresRole, totalRole, pointsRole))}
	if len(c.points) == 0 {
		c.points = t.all(is(boxRole))
	}
	return func(yield func(grid.Row) bool) {
		for i, row := range t.rows {
			if !t.goesOn() {
				return
			}
			if c.closes(row, i) {
				c.closing = true
				useRow(row)
				continue
			}
			if c.closing {
				c.closing, c.section = false, tallies{}
			}
			c.above.add(row, c.points)
			c.section.add(row, c.points)
			if !yield(row) {
				return
			}
		}
	}
}

func (c *closer) closes(row grid.Row, i int) bool {
	at, keyed := c.place(row.Number, nil), c.hasKey(row)
	label, holder := c.labelOf(row)
	plain := label != "" && closingLabel.MatchString(label)
	mayBeName := label != "" && !plain
	addsUp := label != "" &&
		(c.above.give(row, c.points, tally.isAnyFigure) || c.section.give(row, c.points, tally.isAnyFigure))
	// A name stands only in a column of names, and there it counts unless the arithmetic says otherwise.
	amongNames := holder != nil && holder != c.key.date && holder != c.key.game
	switch {
	case domain.IsID(c.key.game.in(row).Text), mayBeName && amongNames && (keyed || !addsUp || c.isName(holder, row)):
		return false
	case addsUp && (plain || !amongNames):
		return true
	case addsUp, c.ended, c.closing && !keyed && c.keyed() && label == "" && c.key.player != nil:
		c.warn(at, locale.Say("sheet.row_of_sums"))
	case plain && (!keyed || !amongNames), mayBeName && holder == c.key.date:
		c.warn(at, locale.Say("sheet.sums_wrong", label))
	case !keyed && c.key.player == nil && c.sumsUp(row, i):
		c.warn(at, locale.Say("sheet.row_of_sums"))
	default:
		return false
	}
	return true
}

// labelOf returns the text that may label a row as a closing one, and its column.
func (c *closer) labelOf(row grid.Row) (string, *column) {
	first := c.first(func(other *column) bool { return other.index >= row.Cells[0].Column() })
	if c.key.player != nil && first.role != ignoredRole {
		first = nil
	}
	for _, holder := range []*column{c.key.date, c.key.game, c.key.player, first} {
		v := holder.in(row)
		if c.isClosingWord(v) {
			return v.Text, holder
		}
	}
	return "", nil
}

func (r *reader) isClosingWord(v *grid.Value) bool {
	if v.Kind != grid.Text || len(v.Text) > longestHeader {
		return false
	}
	found, known := r.closingWords[v]
	if !known {
		found = closingLabel.MatchString(v.Text) || closingLabelOrName.MatchString(v.Text)
		r.closingWords[v] = found
	}
	return found
}

// isName reports a label that heads a player's column, stands in more than one row, or comes in the first game.
func (c *closer) isName(holder *column, row grid.Row) bool {
	v := holder.in(row)
	heads := func(other *column) bool { return other.header == v }
	inFirstGame := c.above.rows < len(holder.distinct) && len(c.points) == 1
	return holder.distinct[v] > 1 || inFirstGame || slices.ContainsFunc(c.points, heads)
}

// hasKey reports a row with a date or a label of its own.
func (t *table) hasKey(row grid.Row) bool {
	date, game := t.key.date.in(row), t.key.game.in(row)
	return date.Date != grid.Date{} || !game.IsBlank() && !t.isClosingWord(game) && !t.lacksNumber(row)
}

// lacksNumber reports a row without one among numbered games.
func (t *table) lacksNumber(row grid.Row) bool {
	return t.key.game != nil && t.key.game.counts() && !t.key.game.hasNumber(row)
}

// maxClosingRows allows for sums, averages, wins and the like.
const maxClosingRows = 5

// sumsUp reports sums or averages with no label: first or last in the table, or between its dated games.
func (c *closer) sumsUp(row grid.Row, i int) bool {
	rest := c.rows[i+1:]
	if i == 0 {
		var below tallies
		for _, other := range rest {
			below.add(other, c.points)
		}
		return below.give(row, c.points, tally.isSum)
	}
	if len(rest) >= maxClosingRows || slices.ContainsFunc(rest, c.hasKey) {
		return c.hasKey(c.rows[i-1]) && c.section.give(row, c.points, tally.isSum)
	}
	// Where no game has a date or a number, one that happens to be everyone's average may well be real.
	hasFraction := slices.ContainsFunc(c.points, func(p *column) bool { return math.Mod(p.in(row).Number, 1) != 0 })
	everyone := countIf(c.points, func(p *column) bool { return p.hasNumber(row) }) >= len(c.above.byColumn)
	c.ended = everyone && (c.above.give(row, c.points, tally.isSum) || c.section.give(row, c.points, tally.isSum) ||
		(hasFraction || c.hasKey(c.rows[i-1])) && c.above.give(row, c.points, tally.isMean))
	return c.ended
}
