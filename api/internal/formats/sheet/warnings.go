package sheet

import (
	"slices"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// warning is what makes two warnings the same.
type warning struct{ sheet, id, about string }

func (r *reader) warn(at problem.Cell, message locale.Message) {
	if r.warnings.Full() {
		r.warnings.Add(problem.Fault{}) // it is only counted
	} else {
		r.warnings.Add(at.Fault(message))
	}
}

// warnOnce is for a warning that would otherwise come on row after row. It comes once for each thing that it is about.
func (r *reader) warnOnce(at problem.Cell, about string, message locale.Message) {
	if key := (warning{at.Sheet, message.ID, about}); !r.warned[key] {
		r.warned[key] = true
		r.warn(at, message)
	}
}

// warnOfColumns accounts for the header and the ignored columns.
func (t *table) warnOfColumns() {
	useRow(t.header)
	for _, c := range t.columns {
		at := t.place(t.header.Number, c)
		hides := func(span grid.Span) bool { return span.First <= c.index && c.index <= span.Last }
		switch {
		case c.role == ignoredRole:
			if !c.forced {
				t.warnOnce(at, at.Column, locale.Say("sheet.column_unused", at.Column))
			}
			for row := range t.body() {
				use(row, c)
			}
		case c.role == noteRole && !c.forced && t.layout == rowPerGame:
			t.warnOnce(at, at.Column, locale.Say("sheet.column_of_notes", at.Column))
		case slices.ContainsFunc(t.sheet.HiddenColumns, hides):
			t.warnOnce(at, at.Column, locale.Say("sheet.hidden_column", at.Column))
		}
	}
}

// sweep warns of every cell that is not accounted for.
func (r *reader) sweep(sheets []*grid.Sheet, tables []*table) {
	bySheet := map[*grid.Sheet][]*table{}
	for _, t := range tables {
		bySheet[t.sheet] = append(bySheet[t.sheet], t)
	}
	for _, sheet := range sheets {
		if len(bySheet[sheet]) > 0 {
			r.sweepRows(sheet, bySheet[sheet])
		} else if len(sheet.Rows) > 0 {
			r.warn(problem.Cell{Sheet: sheet.Name}, locale.Say("sheet.unused", sheet.Name))
		}
	}
}

func (r *reader) sweepRows(sheet *grid.Sheet, tables []*table) {
	isAccounted := func(cell grid.Cell) bool { return cell.Accounted }
	isUnused := func(row grid.Row) bool { return !slices.ContainsFunc(row.Cells, isAccounted) }
	for i := 0; i < len(sheet.Rows); i++ {
		row := sheet.Rows[i]
		at := problem.Cell{Sheet: sheet.Name, Row: row.Number}
		for len(tables) > 1 && tables[1].header.Number <= row.Number {
			tables = tables[1:]
		}
		if isUnused(row) {
			for i+1 < len(sheet.Rows) && isUnused(sheet.Rows[i+1]) {
				i++
			}
			r.warnOfRows(at, sheet.Rows[i].Number, shorten(row.At(row.Cells[0].Column()).Text))
			continue
		}
		if row.Hidden {
			r.warn(at, locale.Say("sheet.hidden_row"))
		}
		for _, cell := range row.Cells {
			if !cell.Accounted {
				c := &column{index: cell.Column(), header: tables[0].header.At(cell.Column())}
				r.warn(tables[0].place(row.Number, c), locale.Say("sheet.cell_unused", shorten(c.in(row).Text)))
			}
		}
	}
}

func (r *reader) warnOfRows(first problem.Cell, last int, begins string) {
	if last == first.Row {
		r.warn(first, locale.Say("sheet.row_unused", begins))
	} else {
		r.warn(first, locale.Say("sheet.rows_unused", first.Row, last, begins))
	}
}
