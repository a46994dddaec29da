package sheet

import (
	"fmt"
	"slices"
	"strings"

	"dicepad/api/internal/formats/grid"
	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// kind is what makes warnings alike.
type kind struct{ id, about string }

// warning is the first of a kind, and stands for the rest.
type warning struct {
	problem.Fault
	more   int
	places []string // of the next ones
}

const maxPlacesShown = 20

func (r *reader) warn(at problem.Cell, message locale.Message) {
	w := r.warned[kind{id: message.ID}]
	if w == nil {
		r.warnAbout("", at, message)
	} else if w.more++; len(w.places) < maxPlacesShown && (at.Row != w.Row || at.Sheet != w.Sheet) {
		place := strings.TrimPrefix(strings.TrimSuffix(fmt.Sprintf("%s!%d", at.Sheet, at.Row), "!0"), w.Sheet+"!")
		w.places = slices.Compact(append(w.places, place))
	}
}

// warnAbout warns once of each thing, such as a column, wherever else it stands.
func (r *reader) warnAbout(thing string, at problem.Cell, message locale.Message) {
	if key := (kind{message.ID, thing}); r.warned[key] == nil {
		r.warned[key] = &warning{Fault: at.Fault(message)}
		r.warnings = append(r.warnings, r.warned[key])
	}
}

func (r *reader) allWarnings() (all domain.Faults) {
	for _, w := range r.warnings {
		if len(w.places) > 0 {
			w.Message = locale.Say("sheet.also_in", w.Message, w.more, strings.Join(w.places, ", "))
		} else if w.more > 0 {
			w.Message = locale.Say("sheet.also", w.Message, w.more)
		}
		all.Add(w.Fault)
	}
	return all
}

// warnOfColumns accounts for the header and the ignored columns.
func (t *table) warnOfColumns() {
	useRow(t.header)
	for _, c := range t.columns {
		at := t.place(t.header.Number, c)
		switch _, isHidden := slices.BinarySearch(t.sheet.HiddenColumns, c.index); {
		case c.role == ignoredRole:
			if !c.forced {
				t.warnAbout(at.Column, at, locale.Say("sheet.column_unused", at.Column))
			}
			for row := range t.body {
				use(row, c)
			}
		case c.role == noteRole && !c.forced && t.layout == rowPerGame:
			t.warnAbout(at.Column, at, locale.Say("sheet.column_of_notes", at.Column))
		case isHidden:
			t.warnAbout(at.Column, at, locale.Say("sheet.hidden_column", at.Column))
		}
	}
}

// sweep warns of every cell that is not accounted for. The tables are those of the sheet that were read.
func (r *reader) sweep(sheet *grid.Sheet, tables []*table) {
	if len(tables) == 0 && len(sheet.Rows) > 0 {
		r.warn(problem.Cell{Sheet: sheet.Name}, locale.Say("sheet.unused", sheet.Name))
		return
	}
	for _, row := range sheet.Rows {
		at := problem.Cell{Sheet: sheet.Name, Row: row.Number}
		for len(tables) > 1 && tables[1].header.Number <= row.Number {
			tables = tables[1:]
		}
		if !slices.ContainsFunc(row.Cells, func(cell grid.Cell) bool { return cell.Accounted }) {
			r.warn(at, locale.Say("sheet.row_unused", shorten(row.First().Text)))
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
