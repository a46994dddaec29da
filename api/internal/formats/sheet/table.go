package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// table is a header and the rows under it.
type table struct {
	*reader
	sheet  *grid.Sheet
	titles []grid.Row // what stands above the header
	header grid.Row   // with no cells if there is none
	rows   []grid.Row

	// columns are those that hold something, from left to right.
	columns []*column
	layout  *layout
	// hasGamesAcross is true if its columns tell the games apart, and not its rows.
	hasGamesAcross bool
	// isUsed is false of a table with no layout, and of a summary.
	isUsed bool
	// key has the columns that say which game a row belongs to, and whose it is, by their roles. Any may be nil.
	key [playerRole + 1]*column
	// named are the rule sets that the options and the rows name.
	named []*scoring.Rules
	// titled is the one that a title or the sheet's name mentions, or nil.
	titled *scoring.Rules
	// gameNamesRules is true if the game column says what was played.
	gameNamesRules bool
	// possible are the rule sets that have all the table's boxes, the likeliest first.
	possible []*scoring.Rules
	// current is the game of the row that was read last.
	current *draft
}

// all returns the columns that pass a test.
func (t *table) all(test func(*column) bool) (found []*column) {
	for _, c := range t.columns {
		if test(c) {
			found = append(found, c)
		}
	}
	return found
}

// first returns the leftmost column that passes a test, or nil.
func (t *table) first(test func(*column) bool) *column { return cmp.Or(t.all(test)...) }

// strongest returns the column that passes a test and whose role is surest, or nil. Of equals it is the leftmost.
func (t *table) strongest(test func(*column) bool) *column {
	if found := t.all(test); len(found) > 0 {
		return slices.MaxFunc(found, func(a, b *column) int { return a.strength - b.strength })
	}
	return nil
}

func is(roles ...role) func(*column) bool {
	return func(c *column) bool { return slices.Contains(roles, c.role) }
}

// keyed reports whether the table says which game a score belongs to.
func (t *table) keyed() bool {
	return t.hasGamesAcross || t.key[dateRole] != nil || t.key[gameRole] != nil
}

// body yields the rows for as long as reading goes on.
func (t *table) body(yield func(grid.Row) bool) {
	for _, row := range t.rows {
		if !t.goesOn() || !yield(row) {
			return
		}
	}
}

// place names a cell by its header, or by its letter if it has none. With no column it names a row.
func (t *table) place(row int, c *column) problem.Cell {
	at := problem.Cell{Sheet: t.sheet.Name, Row: row}
	if c != nil {
		at.Column = c.caption()
	}
	return at
}

// use returns what a row has in a column, which may be nil, and accounts for it.
func use(row grid.Row, c *column) *grid.Value {
	if c == nil {
		return grid.Nothing
	}
	return row.Use(c.index)
}

func useRow(row grid.Row) {
	for i := range row.Cells {
		row.Cells[i].Accounted = true
	}
}

func countIf[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

// headerKey has the first cells of the header. Only ASCII counts, so it is the same in whatever encoding it is read.
func (t *table) headerKey() (key string) {
	const mostCells = 30
	for _, cell := range t.header.Cells[:min(len(t.header.Cells), mostCells)] {
		text := notASCII.ReplaceAllString(shorten(t.header.At(cell.Column()).Text), "")
		key += fmt.Sprintf("%s=%.20s,", grid.Letter(cell.Column()), strings.ToLower(text))
	}
	return key
}

var notASCII = regexp.MustCompile(`\W`)
