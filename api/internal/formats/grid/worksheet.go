package grid

import (
	"slices"
	"strconv"
	"strings"
)

// worksheet is a sheet of a workbook that is being read.
type worksheet struct {
	*workbook
	sheet *Sheet
	row   Row

	// Of the cell at hand.
	column               int
	cellType             string
	style                int
	isFormula, hasResult bool
}

func (w *workbook) readSheet(name string, sheet *Sheet) error {
	s := &worksheet{workbook: w, sheet: sheet}
	return w.walk(name, func(e *element) error {
		if e.closing {
			return s.end(e)
		}
		return s.begin(e)
	})
}

func (s *worksheet) begin(e *element) error {
	switch e.name {
	case "col":
		if e.isHidden() && len(s.sheet.HiddenColumns) < maxColumns {
			s.sheet.HiddenColumns = append(s.sheet.HiddenColumns, Span{e.number("min") - 1, e.number("max") - 1})
		}
	case "row":
		number := max(e.number("r"), s.row.Number+1)
		s.row, s.column = Row{Number: number, Hidden: e.isHidden(), Cells: s.row.Cells[:0]}, -1
	case "c":
		column, _, named := parseReference(e.attribute("r"))
		if !named {
			column = s.column + 1
		}
		if column <= s.column || column >= maxColumns {
			return notAWorkbook()
		}
		s.column, s.cellType, s.style = column, e.attribute("t"), e.number("s")
		s.isFormula, s.hasResult, e.text = false, false, e.text[:0]
	case "f":
		s.isFormula = true
	case "v", "is":
		s.hasResult = true
	case "mergeCell":
		return s.merge(e.attribute("ref"))
	}
	return nil
}

func (s *worksheet) end(e *element) error {
	switch e.name {
	case "c":
		if cell, ok := s.cell(e.takeText()); ok {
			s.row.Cells = append(s.row.Cells, cell)
		}
	case "row":
		return s.addRow(s.sheet, s.row)
	}
	return nil
}

func (s *worksheet) cell(text string) (Cell, bool) {
	kind := Empty
	switch {
	case s.isFormula && (!s.hasResult || text == "" && s.cellType != "str"):
		kind, text = Broken, "=…"
	case s.cellType == "s":
		return s.sharedCell(text)
	case s.cellType == "b":
		kind, text = Other, strings.ToUpper(strconv.FormatBool(text == "1"))
	case s.cellType == "e" && text != "#N/A":
		kind = Broken
	case s.cellType == "" || s.cellType == "n":
		kind = s.kindOfNumber(text)
	}
	return s.values.cell(s.column, kind, text)
}

// sharedCell looks at a shared text only once, however long it is and however many cells have it.
func (s *worksheet) sharedCell(reference string) (Cell, bool) {
	number, err := strconv.Atoi(reference)
	if err != nil || number < 0 || number >= len(s.shared) {
		return s.values.cell(s.column, Broken, "#REF!")
	}
	cell, known := s.sharedCells[number]
	if !known {
		if cell, known = s.values.cell(0, Empty, s.shared[number]); !known {
			s.shared[number] = ""
			return Cell{}, false
		}
		s.sharedCells[number] = cell
	}
	cell.column = uint16(s.column)
	return cell, true
}

// kindOfNumber goes by the cell's format, unless that is a date's and the number cannot be one.
func (s *worksheet) kindOfNumber(text string) Kind {
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return Empty
	case s.style < 0 || s.style >= len(s.styles) || s.styles[s.style] == Number:
		return Number
	case s.values.calendar.serial(number) != (Date{}):
		return Day
	default:
		return Other
	}
}

// merge repeats a merged cell in the rows under it. A number is not repeated, since no score belongs to two games.
func (s *worksheet) merge(area string) error {
	from, to, _ := strings.Cut(area, ":")
	column, top, ok := parseReference(from)
	_, bottom, _ := parseReference(to)
	rows := s.sheet.Rows
	first, found := slices.BinarySearchFunc(rows, top, func(r Row, number int) int { return r.Number - number })
	if !ok || !found || rows[first].Cell(column) == nil || rows[first].At(column).Kind == Number {
		return nil
	}
	cell := *rows[first].Cell(column)
	for i := first + 1; i < len(rows) && rows[i].Number <= bottom; i++ {
		if err := s.spend(len(rows[i].Cells)/16 + 1); err != nil { // an insertion moves the cells after it
			return err
		}
		if place, taken := rows[i].find(column); !taken {
			rows[i].Cells = slices.Insert(rows[i].Cells, place, cell)
		}
	}
	return nil
}

// parseReference reads one such as B12.
func parseReference(reference string) (column, row int, ok bool) {
	letters := strings.TrimRight(reference, "0123456789")
	row, _ = strconv.Atoi(reference[len(letters):])
	column, ok = ParseLetter(letters)
	return column, row, ok
}
