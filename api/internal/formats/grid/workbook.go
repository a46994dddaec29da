package grid

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

type workbook struct {
	*excelize.File
	// formats has what a number is in each style.
	formats map[int]Kind
}

func reportWorkbook(file io.Reader, send func(any) error) error {
	// With both limits alike, excelize writes no temporary files.
	book, err := excelize.OpenReader(file,
		excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes})
	if err != nil {
		return err
	}
	properties, err := book.GetWorkbookProps()
	if err != nil || book.SheetCount == 0 {
		return cmp.Or(err, errors.New("it has no sheets"))
	}
	w := workbook{book, map[int]Kind{}}
	for _, name := range w.GetSheetList() {
		visible, _ := w.GetSheetVisible(name) // reading it will fail too
		sheet := &Sheet{Name: name, Hidden: !visible}
		rows, err := w.readSheet(sheet)
		if _, hasNoPart := errors.AsType[excelize.ErrSheetNotExist](err); err != nil && (visible || !hasNoPart) {
			return err
		}
		err = send(report{Sheet: sheet, From1904: properties.Date1904 != nil && *properties.Date1904})
		for _, row := range rows {
			err = cmp.Or(err, send(report{Row: row}))
		}
		if w.Sheet.Clear(); err != nil { // or excelize would keep every sheet
			return err
		}
	}
	return nil
}

func (w workbook) readSheet(sheet *Sheet) (rows []*rawRow, err error) {
	texts, err := w.GetRows(sheet.Name)
	if err != nil || len(texts) == 0 {
		return nil, err
	}
	merges, err := w.GetMergeCells(sheet.Name, true)
	// While there are merges, excelize goes through them all for each cell.
	if err := cmp.Or(err, w.UnmergeCell(sheet.Name, "A1", "XFD1048576")); err != nil {
		return nil, err
	}
	width := 0
	for i, cells := range texts {
		row := &rawRow{Number: i + 1}
		for column, text := range cells {
			if cell := w.typed(sheet.Name, row.Number, rawCell{Column: column, Text: text}); cell.Text != "" {
				row.Cells = append(row.Cells, cell)
			}
		}
		if texts[i], width = nil, max(width, len(cells)); len(row.Cells) > 0 {
			visible, _ := w.GetRowVisible(sheet.Name, row.Number)
			row.Hidden, rows = !visible, append(rows, row)
		}
	}
	for column := range width {
		if visible, _ := w.GetColVisible(sheet.Name, Letter(column)); !visible {
			sheet.HiddenColumns = append(sheet.HiddenColumns, column)
		}
	}
	for _, area := range merges {
		merge(rows, area)
	}
	return rows, nil
}

// typed ignores excelize's errors: the sheet is loaded, and the cell is in it.
func (w workbook) typed(sheet string, row int, cell rawCell) rawCell {
	if _, err := strconv.ParseFloat(cell.Text, 64); err != nil && cell.Text != "" {
		return cell
	}
	name := Letter(cell.Column) + strconv.Itoa(row)
	switch stored, _ := w.GetCellType(sheet, name); {
	case cell.Text == "":
		if w.lacksResult(sheet, name, stored) {
			cell.Kind, cell.Text = Broken, "=…"
		}
	case stored == excelize.CellTypeBool:
		cell.Kind, cell.Text = Other, strings.ToUpper(strconv.FormatBool(cell.Text == "1"))
	case stored == excelize.CellTypeNumber || stored == excelize.CellTypeUnset:
		style, _ := w.GetCellStyle(sheet, name)
		cell.Kind = w.format(style)
	}
	return cell
}

// lacksResult tells a formula that was never worked out from one whose result is an empty text.
func (w workbook) lacksResult(sheet, name string, stored excelize.CellType) bool {
	formula, _ := w.GetCellFormula(sheet, name)
	switch isText := stored == excelize.CellTypeFormula; {
	case formula == "", isText && strings.Contains(formula, `""`):
		return false
	case isText:
		result, err := w.CalcCellValue(sheet, name)
		return err == nil && result != ""
	default:
		return true
	}
}

var (
	// ECMA-376 has these number formats for a day or a time.
	dayAndTimeFormats = []int{14, 15, 16, 17, 18, 19, 20, 21, 22, 45, 46, 47}
	// literalInFormat finds quoted or escaped text, and a colour or locale in brackets.
	literalInFormat = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]{3,}\]`)
)

// format returns Day for a time too. The number itself then tells which it is.
func (w workbook) format(id int) Kind {
	if w.formats[id] == Empty {
		w.formats[id] = Number
		style, err := w.GetStyle(id)
		if err == nil && (slices.Contains(dayAndTimeFormats, style.NumFmt) || style.CustomNumFmt != nil &&
			strings.ContainsAny(literalInFormat.ReplaceAllString(*style.CustomNumFmt, ""), "ydhsYDHS")) {
			w.formats[id] = Day
		}
	}
	return w.formats[id]
}

// merge drops what a merged cell hides, and repeats it in the rows that it spans.
// A number is not repeated, since no score belongs to two games.
func merge(rows []*rawRow, area excelize.MergeCell) {
	left, top, _ := excelize.CellNameToCoordinates(area.GetStartAxis()) // excelize has checked both
	right, bottom, _ := excelize.CellNameToCoordinates(area.GetEndAxis())
	first, _ := slices.BinarySearchFunc(rows, top, func(row *rawRow, number int) int { return row.Number - number })
	var shown []rawCell
	for _, row := range rows[first:] {
		if row.Number > bottom {
			return
		}
		from, isThere := slices.BinarySearchFunc(row.Cells, left-1, byColumn)
		to, _ := slices.BinarySearchFunc(row.Cells, right, byColumn)
		if row.Number == top && isThere {
			if row.Cells[from].Kind != Number {
				shown = []rawCell{row.Cells[from]}
			}
			row.Cells = slices.Delete(row.Cells, from+1, to)
		} else {
			row.Cells = slices.Replace(row.Cells, from, to, shown...)
		}
	}
}

func byColumn(cell rawCell, column int) int { return cell.Column - column }
