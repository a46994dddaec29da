package sheet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
	"dicepad/scoring/locale"
)

// column has what its header says, and a survey of what it holds. A layout changes the role as it sees fit.
type column struct {
	heading
	index  int
	header *grid.Value
	// question is why its role is in doubt, if it is.
	question locale.Message
	answers  []string // the likeliest roles
	// isClaimed is true if the layout reads names or points from it.
	isClaimed bool
	// isBeside is true in a second list, to the right of the table.
	isBeside bool

	numbers, texts, days int
	serials              int // numbers that could be counts of days
	// totals are the numbers that a game could end with, and oddNumbers the others, apart from 0.
	totals, oddNumbers int
	firstNumber, last  float64
	// steps are numbers that are one more than the last. Leaps are neither that, nor the same again, nor 1.
	steps, leaps int
	// distinct counts the first different texts.
	distinct map[*grid.Value]int
}

// maxDistinct is enough to tell names, boxes and remarks apart.
const maxDistinct = 100

// survey finds the table's columns, and gives them the roles that the request has for them.
func (t *table) survey() {
	byIndex := map[int]*column{}
	at := func(index int) *column {
		if byIndex[index] == nil {
			header := t.header.At(index)
			byIndex[index] = &column{heading: *t.headingOf(header), index: index, header: header}
		}
		return byIndex[index]
	}
	for index := range t.header.All {
		at(index)
	}
	for row := range t.body {
		for index, v := range row.All {
			at(index).count(v)
		}
	}
	for _, o := range t.options.Columns {
		if c := byIndex[o.column]; c != nil && o.isFor(t.sheet) {
			// The later role is the surer, as a total is beside points.
			c.heading = heading{role: o.role, box: o.box, name: c.name, forced: true, strength: given + int(o.role)}
		}
	}
	t.columns = slices.SortedFunc(maps.Values(byIndex), func(a, b *column) int { return a.index - b.index })
	// A column costs as much memory as many rows cost time.
	const columnCost = 400
	t.area += (len(t.rows) + columnCost) * len(t.columns)
}

func (c *column) count(v *grid.Value) {
	switch v.Kind {
	case grid.Number:
		switch {
		case c.numbers == 0:
			c.firstNumber = v.Number
		case v.Number == c.last+1:
			c.steps++
		case v.Number != c.last && v.Number != 1:
			c.leaps++
		}
		if v.Date.Exists() {
			c.serials++
		}
		c.numbers, c.last = c.numbers+1, v.Number
	case grid.Day:
		c.days++
	case grid.Text:
		if c.texts++; c.distinct == nil {
			c.distinct = map[*grid.Value]int{}
		}
		if len(c.distinct) < maxDistinct || c.distinct[v] > 0 {
			c.distinct[v]++
		}
	default:
	}
}

// countTotals needs to know the table's rule sets, and so comes after the survey.
func (t *table) countTotals() {
	highest := scoring.DefaultRules().HighestTotal()
	for _, rules := range t.named {
		highest = max(highest, rules.HighestTotal())
	}
	for row := range t.body {
		if t.closingLabel(row.First()) == labelOfSums {
			continue
		}
		for _, c := range t.columns {
			switch total := asTotal(c.in(row)); {
			case total == 0 || !c.hasNumber(row):
			case total >= lowestLikelyTotal && total <= float64(highest):
				c.totals++
			default:
				c.oddNumbers++
			}
		}
	}
}

// in returns what a row has in the column. A nil column is empty.
func (c *column) in(row grid.Row) *grid.Value {
	if c == nil {
		return grid.Nothing
	}
	return row.At(c.index)
}

func (c *column) hasNumber(row grid.Row) bool { return c.in(row).Kind == grid.Number }

// title is the header, cut to a length that a reply can repeat.
func (c *column) title() string { return fmt.Sprintf("%.100s", c.header.Text) }

// caption is the title, or the letter if there is none.
func (c *column) caption() string { return cmp.Or(c.title(), grid.Letter(c.index)) }

// assign leaves a role that was given as it is.
func (c *column) assign(to role) {
	if c != nil && !c.forced {
		c.role = to
	}
}

func (c *column) holdsNumbers() bool { return c.numbers > 0 && c.numbers >= c.texts+c.days }

func (c *column) holdsText() bool { return c.texts > c.numbers+c.days }

func (c *column) holdsTotals() bool {
	return c.holdsNumbers() && c.totals > 0 && c.totals >= c.oddNumbers && !c.counts()
}

// mayHoldPoints reports numbers under a header that does not say what they are.
func (c *column) mayHoldPoints() bool {
	return c.role == unknownRole && c.holdsNumbers() && !c.counts()
}

// counts reports numbers such as 1, 1, 2, 2, 3. Scores may well be 200 and 201.
func (c *column) counts() bool {
	enough := c.numbers > 2 || c.role == gameRole
	return c.holdsNumbers() && enough && c.leaps == 0 && c.steps > 0 && c.firstNumber < lowestLikelyTotal
}

// holdsNames reports a few short texts with no digits.
func (c *column) holdsNames() bool {
	const longestName, mostWords, oneTable = 40, 3, 8
	for v := range c.distinct {
		if len(v.Text) > longestName || strings.ContainsFunc(v.Text, unicode.IsDigit) ||
			len(strings.Fields(v.Text)) > mostWords {
			return false
		}
	}
	return c.holdsText() && len(c.distinct) <= max(oneTable, c.texts/2)
}

// holdsBoxNames needs several, since a player may be called Chance, and a game anything.
func (t *table) holdsBoxNames(c *column) bool {
	if c.forced || !c.holdsText() {
		return c.forced && c.role == boxNameRole
	}
	boxes := countIf(slices.Collect(maps.Keys(c.distinct)), t.namesBox)
	return boxes >= scoring.Faces && 3*boxes >= len(c.distinct) && !is(gameNameRole, noteRole)(c)
}
