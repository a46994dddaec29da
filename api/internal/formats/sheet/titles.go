package sheet

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"sort"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring/problem"
)

// What stands over a card or a game's column: in its header, in the titles above that, or as the sheet's name.

// over yields the cells over some columns, from the nearest row up and from right to left.
func (t *table) over(first, last int) iter.Seq2[grid.Row, *grid.Cell] {
	return func(yield func(grid.Row, *grid.Cell) bool) {
		for _, row := range slices.Backward(append(slices.Clip(t.titles), t.header)) {
			end := sort.Search(len(row.Cells), func(i int) bool { return row.Cells[i].Column() > last })
			const mostCells = 20 // which bounds the work
			for i := end - 1; i >= max(0, end-mostCells) && row.Cells[i].Column() >= first; i-- {
				if !yield(row, &row.Cells[i]) {
					return
				}
			}
		}
	}
}

// dateOver returns the last day that stands over some columns, or an empty value.
// A day over several games is in the first of their columns.
func (t *table) dateOver(first, last int) (*grid.Value, problem.Cell) {
	for row, cell := range t.over(first, last) {
		if v := t.dateIn(row.At(cell.Column())); v.Date.Exists() {
			if label := cell.Column() - 1; t.headingOf(row.At(label)).role == dateRole {
				row.Use(label)
			}
			cell.Accounted = true
			return v, problem.Cell{Sheet: t.sheet.Name, Row: row.Number, Column: grid.Letter(cell.Column())}
		}
	}
	return cmp.Or(grid.DateIn(t.sheet.Name, t.options.Now.Year()), grid.Nothing), problem.Cell{Sheet: t.sheet.Name}
}

// dateIn returns the day that a text mentions, or else the value as it is.
func (r *reader) dateIn(v *grid.Value) *grid.Value {
	if v.Kind == grid.Text {
		return cmp.Or(grid.DateIn(v.Text, r.options.Now.Year()), v)
	}
	return v
}

var labelledName = regexp.MustCompile(`^(\pL+)\s*:\s*(.+)$`)

// holder returns whose card it is: the name after "Name:", or else in its corner, or else that of the sheet.
func (c *card) holder() string {
	corner := ""
	for row, cell := range c.over(c.labels.index, c.scores[len(c.scores)-1].index) {
		v, next := row.At(cell.Column()), row.At(cell.Column()+1)
		parts := labelledName.FindStringSubmatch(shorten(v.Text))
		switch h := c.headingOf(v); {
		case parts != nil && wordsOf(parts[1]).only("name", "player"):
			cell.Accounted = true
			return parts[2]
		case h.role == playerRole && next.Kind == grid.Text && row.Number != c.header.Number:
			cell.Accounted = true
			return row.Use(cell.Column() + 1).Text
		case corner == "" && cell.Column() == c.labels.index && v.Kind == grid.Text && h.role == unknownRole:
			corner, cell.Accounted = v.Text, true
		}
	}
	if corner == "" && !defaultSheetName.MatchString(c.sheet.Name) {
		return c.sheet.Name
	}
	return corner
}

var defaultSheetName = regexp.MustCompile(`^\pL+ ?\d+$`)
