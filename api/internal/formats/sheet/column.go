package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
)

// column has what its header says, and a survey of what it holds. A layout changes the role as it sees fit.
type column struct {
	heading
	index  int
	header *grid.Value
	forced bool // the role was given, and is not to be guessed
	// extendsName is true of "Ann YTD" beside Ann, which is a name only if its numbers say so.
	extendsName bool

	numbers, texts, days   int
	serials                int // numbers that could be counts of days
	sum, firstNumber, last float64
	// steps are numbers that are one more than the last. Leaps are neither that, nor the same again, nor 1.
	steps, leaps int
	// distinct counts the first different texts.
	distinct map[*grid.Value]int

	lastSource *source
}

// maxDistinct is enough to tell names, boxes and remarks apart.
const maxDistinct = 100

// survey finds the table's columns.
func (t *table) survey() {
	byIndex := map[int]*column{}
	at := func(index int) *column {
		if byIndex[index] == nil {
			header := t.header.At(index)
			byIndex[index] = &column{heading: *t.headingOf(header), index: index, header: header}
		}
		return byIndex[index]
	}
	for index := range t.header.All() {
		at(index)
	}
	for row := range t.body() {
		for index, v := range row.All() {
			at(index).count(v)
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
		if c.numbers > 0 && v.Number == c.last+1 {
			c.steps++
		} else if c.numbers > 0 && v.Number != c.last && v.Number != 1 {
			c.leaps++
		}
		if c.numbers == 0 {
			c.firstNumber = v.Number
		}
		if v.Date != (grid.Date{}) {
			c.serials++
		}
		c.numbers, c.sum, c.last = c.numbers+1, c.sum+asTotal(v), v.Number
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

// in returns what a row has in the column. A nil column is empty.
func (c *column) in(row grid.Row) *grid.Value {
	if c == nil {
		return row.At(-1)
	}
	return row.At(c.index)
}

func (c *column) hasNumber(row grid.Row) bool { return c.in(row).Kind == grid.Number }

// title is the header, cut to a length that a reply can repeat.
func (c *column) title() string { return fmt.Sprintf("%.100s", c.header.Text) }

// assign leaves a role that was given as it is.
func (c *column) assign(to role) {
	if c != nil && !c.forced {
		c.role = to
	}
}

func (c *column) mean() float64 { return c.sum / float64(max(1, c.numbers)) }

func (c *column) holdsNumbers() bool { return c.numbers > 0 && c.numbers >= c.texts+c.days }

func (c *column) holdsText() bool { return c.texts > c.numbers+c.days }

// mayHoldPoints reports numbers under a header that does not say what they are.
func (c *column) mayHoldPoints() bool {
	return c.role == unknownRole && c.holdsNumbers() && !c.counts()
}

// counts reports numbers such as 1, 1, 2, 2, 3. Two scores in a row may well be 200 and 201.
func (c *column) counts() bool {
	small := (c.numbers > 2 || c.role == gameRole) && c.mean() < lowestLikelyTotal
	return c.holdsNumbers() && c.leaps == 0 && c.steps > 0 && (small || c.steps > 1 && c.firstNumber <= 1)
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
