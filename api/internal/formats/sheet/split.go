package sheet

import (
	"slices"
	"strings"

	"dicepad/api/internal/formats/grid"
)

// maxHeadRows is how far above its first scores a table's header is looked for.
const maxHeadRows = 50

// split cuts a sheet into tables. Wherever rows without scores stand above a row with scores,
// one of them may be the header of a new table. Every other row belongs to the table above.
func (r *reader) split(sheet *grid.Sheet) (tables []*table) {
	t := &table{reader: r, sheet: sheet} // for any scores above the first header
	var above []grid.Row
	for _, row := range sheet.Rows {
		if !r.hasScores(row) || len(tables) == 0 && r.isCaption(row) {
			above = append(above, row)
			continue
		}
		switch header := t.findHeader(above, row); {
		case header < 0:
		case t.repeatsHeader(above[header], row):
			useRow(above[header])
			above = slices.Delete(above, header, header+1)
		default:
			titles := t.firstTitle(above[:header])
			t.rows = append(t.rows, above[:titles]...)
			t = &table{reader: r, sheet: sheet, titles: above[titles:header], header: above[header]}
			above = above[header+1:]
		}
		if len(t.rows) == 0 {
			tables = append(tables, t)
		}
		t.rows, above = append(append(t.rows, above...), row), nil
		if r.tables = max(r.tables, len(tables)); !r.goesOn() {
			return nil
		}
	}
	t.rows = append(t.rows, above...)
	return tables
}

// hasScores is true of a row with numbers, unless they are days, or head its columns as in "Player, 1, 2, 3".
func (r *reader) hasScores(row grid.Row) bool {
	counted := 0
	for _, v := range row.All {
		if v.Kind == grid.Number && !v.Date.Exists() {
			if counted++; v.Number != float64(counted) {
				return true
			}
		}
	}
	saysPlayer := func(cell grid.Cell) bool { return r.headingOf(row.At(cell.Column())).role == playerRole }
	return counted == 1 || counted > 1 && !slices.ContainsFunc(row.Cells, saysPlayer)
}

// isCaption reports a line such as "Season, 2019".
func (r *reader) isCaption(row grid.Row) bool {
	label := r.headingOf(row.First())
	return len(row.Cells) == 2 && label.role == ignoredRole && label.name == ""
}

// findHeader returns the row with most labels over the scores, or -1. Words such as Date count twice.
func (t *table) findHeader(above []grid.Row, scores grid.Row) int {
	best, most := -1, 1
	for i := max(0, len(above)-maxHeadRows); i < len(above); i++ {
		labels := 0
		for column, v := range above[i].All {
			below := scores.At(column).Kind
			headsDay := v.Kind == grid.Day && below == grid.Number && column > above[i].Cells[0].Column()
			if headsDay || below != grid.Empty && (v.Kind == grid.Text || v.Kind == grid.Number) {
				labels++
			}
			if t.headingOf(v).isHeaderWord() {
				labels++
			}
		}
		if labels >= most && (len(t.header.Cells) == 0 || t.endsAt(above[i], scores)) {
			best, most = i, labels
		}
	}
	return best
}

// endsAt tells the header of another table from a row of this one that has words where scores belong.
func (t *table) endsAt(row, scores grid.Row) bool {
	last := t.rows[len(t.rows)-1]
	overScores, capitals, headerLike := map[*grid.Value]bool{}, 0, false
	for column, v := range row.All {
		if v.Kind == grid.Day && last.At(column).Kind == grid.Day {
			return false
		}
		isOverScore := scores.At(column).Kind == grid.Number && !v.IsBlank() && v.Kind != grid.Scratch
		if isOverScore {
			if overScores[v] = true; v.Text != strings.ToLower(v.Text) {
				capitals++
			}
		}
		h := t.headingOf(v)
		headerLike = headerLike || v == t.header.At(column) || h.isHeaderWord() && !h.holdsPoints() ||
			isOverScore && v.Kind == grid.Day
	}
	// Names have capitals, and "ill" or "away" mostly not.
	hasNames := len(overScores) > 1 && (row.Number > last.Number+1 || capitals == len(overScores))
	return len(overScores) > 0 && (headerLike || hasNames || t.beginsCard(scores))
}

// beginsCard reports a row with the first box.
func (r *reader) beginsCard(row grid.Row) bool {
	for _, v := range row.All {
		if h := r.headingOf(v); v.Kind == grid.Text && (h.box == "ones" || h.explains == "ones") {
			return true
		}
	}
	return false
}

// repeatsHeader reports the table's own header again, as where files were joined.
// Over a card or a column for each game, the same header starts new games.
func (t *table) repeatsHeader(row, scores grid.Row) bool {
	for column, v := range row.All {
		if t.namesBox(scores.At(column)) && v.Kind == grid.Text {
			continue // the corner over a card's lower half
		}
		if v != t.header.At(column) || t.headingOf(v).role == gameColumnRole || v.Kind == grid.Day {
			return false
		}
	}
	return len(row.Cells) >= len(t.header.Cells) && !t.beginsCard(scores)
}

// firstTitle finds where the titles of the next table begin, among the rows above its header.
func (t *table) firstTitle(above []grid.Row) int {
	if len(t.rows) == 0 {
		return max(0, len(above)-maxHeadRows)
	}
	for i, row := range slices.Backward(above) {
		for _, v := range row.All {
			if v.Kind != grid.Text && !v.Date.Exists() || len(above)-i > maxHeadRows {
				return i + 1
			}
		}
	}
	return 0
}
