package sheet

import (
	"slices"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
)

// maxHeadRows is how far above its first scores a table's header is looked for.
const maxHeadRows = 50

// split cuts a sheet into tables: runs of rows with scores, each under its header.
func (r *reader) split(sheet *grid.Sheet) []*table {
	s := &splitter{reader: r, sheet: sheet}
	for i, row := range sheet.Rows {
		if !r.hasScores(row) {
			continue
		}
		s.lookForHeader(i)
		s.take(i + 1)
		for column, v := range row.All() {
			s.numeric[column] = s.numeric[column] || v.Kind == grid.Number
		}
		if len(s.tables) > maxGames {
			r.stopped = tooManyGames()
		}
		if !r.goesOn() {
			return nil
		}
	}
	s.take(len(sheet.Rows))
	return s.tables
}

// splitter is the way down a sheet.
type splitter struct {
	*reader
	sheet   *grid.Sheet
	tables  []*table
	next    int // the first row that has no place yet
	current *table
	numeric map[int]bool // the current table's columns with numbers
	// joined is true once the current table has skipped a header, and so no longer shares the sheet's own rows.
	joined bool
}

// take gives the current table the rows before end.
func (s *splitter) take(end int) {
	switch t := s.current; {
	case t == nil:
	case s.joined:
		t.rows = append(t.rows, s.sheet.Rows[s.next:end]...)
	default:
		t.rows = t.rows[:len(t.rows)+end-s.next]
	}
	s.next = end
}

// lookForHeader starts a new table if there is a header above a row of scores, or no table yet.
func (s *splitter) lookForHeader(scores int) {
	rows, from := s.sheet.Rows, max(s.next, scores-maxHeadRows)
	header := from + s.bestHeader(rows[from:scores], rows[scores])
	if header < from {
		if s.current == nil {
			s.start(&table{rows: rows[:0]})
		}
		return
	}
	titles := header
	for titles > from && (s.current == nil || isTitle(rows[titles-1])) {
		titles--
	}
	if s.current != nil && s.current.goesOnUnder(rows[header]) {
		s.take(header)
		useRow(rows[header])
		if !s.joined {
			s.current.rows, s.joined = slices.Clone(s.current.rows), true
		}
	} else {
		s.take(titles)
		s.start(&table{titles: rows[titles:header], header: rows[header], rows: rows[header+1 : header+1]})
	}
	s.next = header + 1
}

func (s *splitter) start(t *table) {
	t.reader, t.sheet = s.reader, s.sheet
	s.current, s.tables, s.numeric, s.joined = t, append(s.tables, t), map[int]bool{}, false
}

// hasScores is true of a row with numbers, unless they head its columns as in "Player, 1, 2, 3", or as counts of days.
func (r *reader) hasScores(row grid.Row) bool {
	numbers, labelled := 0, false
	for _, v := range row.All() {
		if v.Kind == grid.Number {
			if numbers++; v.Number != float64(numbers) && v.Date == (grid.Date{}) {
				return true
			}
		}
	}
	if numbers < 2 {
		return numbers > 0
	}
	for _, v := range row.All() {
		labelled = labelled || r.headingOf(v).role == playerRole
	}
	return !labelled
}

// bestHeader returns the row that stands over most of the scores and has most words of a header, or -1.
func (s *splitter) bestHeader(rows []grid.Row, scores grid.Row) int {
	best, bestFit := -1, 1
	for i, row := range rows {
		if !s.startsTable(row, scores) {
			continue
		}
		fit := 0
		for column, v := range row.All() {
			below := scores.At(column).Kind
			if below != grid.Empty && (v.Kind == grid.Text || v.Kind == grid.Number) ||
				below == grid.Number && v.Kind == grid.Day && row.Cells[0].Column() < column {
				fit++
			}
			if s.headingOf(v).isHeaderWord() {
				fit++
			}
		}
		if fit >= bestFit {
			best, bestFit = i, fit
		}
	}
	return best
}

// startsTable tells the header of another table from a row of this one that has words where scores belong.
func (s *splitter) startsTable(row, scores grid.Row) bool {
	current, numeric := s.current, s.numeric
	if current == nil || len(current.header.Cells) == 0 {
		return true
	}
	last := current.rows[len(current.rows)-1]
	overScores := map[*grid.Value]bool{}
	looksLikeHeader, looksLikeBody := false, false
	for column, v := range row.All() {
		switch h := s.headingOf(v); {
		case v.Kind == grid.Day && last.At(column).Kind == grid.Day:
			return false
		case v == current.header.At(column), h.isHeaderWord() && !h.holdsPoints():
			looksLikeHeader = true
		case !numeric[column] && v.Kind == last.At(column).Kind:
			if scores.At(column).Kind == grid.Number {
				overScores[v] = true
			} else {
				looksLikeBody = true
			}
		}
		if numeric[column] && (v.Kind == grid.Text || v.Kind == grid.Day || v.Kind == grid.Number) {
			overScores[v] = true
		}
	}
	afterGap := row.Number > last.Number+1 && len(row.Cells) > 1
	return len(overScores) > 1 || looksLikeHeader && len(row.Cells) >= len(current.header.Cells) ||
		len(overScores) == 1 && (looksLikeHeader || afterGap) && !looksLikeBody
}

func isTitle(row grid.Row) bool {
	for _, v := range row.All() {
		if v.Kind != grid.Text && v.Kind != grid.Day {
			return false
		}
	}
	return true
}

// goesOnUnder reports a header that only repeats the table's own, as where files were joined.
// Over a card or a column for each game, the same header starts new games.
func (t *table) goesOnUnder(header grid.Row) bool {
	for column, v := range header.All() {
		if v != t.header.At(column) || t.headingOf(v).role == gameColumnRole || v.Kind == grid.Day {
			return false
		}
	}
	const cardRows = 3 * scoring.Faces
	namesBox := func(row grid.Row) bool {
		return slices.ContainsFunc(row.Cells[:min(2, len(row.Cells))], func(cell grid.Cell) bool {
			return t.namesBox(row.At(cell.Column()))
		})
	}
	return len(header.Cells) == len(t.header.Cells) &&
		countIf(t.rows[:min(len(t.rows), cardRows)], namesBox) < scoring.Faces
}

func countIf[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}
