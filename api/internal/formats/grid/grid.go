// Package grid turns a CSV, TSV or .xlsx file into sheets of typed cells. It knows nothing of games.
package grid

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"

	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// These bound time and memory. The export of 50,000 four-player games has 4.4 million cells that hold something.
const (
	maxCells   = 6_000_000
	maxRows    = 1_000_000
	maxColumns = 16_384 // as many as a workbook can have
	// maxValues counts different cells. Equal ones share a Value, however long it is.
	maxValues = 300_000
)

// Sheet is a sheet of a workbook, or a whole text file.
type Sheet struct {
	Name   string
	Hidden bool
	// Rows are those that hold something.
	Rows          []Row
	HiddenColumns []int
	// GuessedEncoding is true of a text file that was not UTF-8 or UTF-16, and whose encoding nobody named.
	GuessedEncoding bool
}

// Row is a row with its cells that hold something, from left to right.
type Row struct {
	Number int // as a spreadsheet numbers it
	Hidden bool
	Cells  []Cell

	values *[]*Value // of the whole file
}

// Cell is a place in a row. It is kept small, since a file can have millions.
type Cell struct {
	value  uint32
	column uint16
	// Accounted is for whoever reads the grid, to note that the cell was used or reported.
	Accounted bool
}

// Column counts from 0.
func (c Cell) Column() int { return int(c.column) }

func (r Row) find(column int) (place int, found bool) {
	return slices.BinarySearchFunc(r.Cells, column, func(c Cell, column int) int { return c.Column() - column })
}

// At returns what a column holds. It is never nil.
func (r Row) At(column int) *Value {
	if place, found := r.find(column); found {
		return (*r.values)[r.Cells[place].value]
	}
	return Nothing
}

// Use is At, and accounts for the cell.
func (r Row) Use(column int) *Value {
	if place, found := r.find(column); found {
		r.Cells[place].Accounted = true
	}
	return r.At(column)
}

// First returns what the leftmost cell holds.
func (r Row) First() *Value { return r.At(r.Cells[0].Column()) }

// All yields each column that holds something, with what it holds.
func (r Row) All(yield func(int, *Value) bool) {
	for _, cell := range r.Cells {
		if !yield(cell.Column(), (*r.values)[cell.value]) {
			return
		}
	}
}

// Read reads a whole file, until ctx ends. The encoding is that of a text file, or nil to go by its bytes.
// This year decides the century of a year with two digits.
func Read(ctx context.Context, file *io.SectionReader, named encoding.Encoding, thisYear int) ([]*Sheet, error) {
	b := &builder{ctx: ctx, calendar: calendar{thisYear: thisYear}, values: new([]*Value), known: map[rawCell]uint32{}}
	data := make([]byte, file.Size())
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, file.Size()), data); err != nil {
		return nil, err
	}
	for kind := mimetype.Detect(data); kind != nil; kind = kind.Parent() {
		switch kind.String() {
		case "application/vnd.oasis.opendocument.spreadsheet":
			return nil, refuse(locale.Say("workbook.open_document"))
		case "application/x-ole-storage":
			return nil, refuse(locale.Say("workbook.old"))
		case "application/zip":
			return b.readWorkbook(data)
		}
	}
	sheet, err := b.readText(data, named)
	return []*Sheet{sheet}, err
}

// rawRow is a row as its file has it, with the cells that hold something, from left to right.
type rawRow struct {
	Number int
	Hidden bool
	Cells  []rawCell
}

// rawCell has the Kind that a workbook gives it, or Empty to go by the text.
type rawCell struct {
	Column int
	Kind   Kind
	Text   string
}

// builder counts what a file takes. It keeps each different cell once, and so works each out once.
type builder struct {
	calendar
	ctx         context.Context
	values      *[]*Value
	known       map[rawCell]uint32 // where each is among the values, whatever its column
	rows, cells int
}

// addRow passes over a cell that is all spaces, and a row that has no others.
func (b *builder) addRow(sheet *Sheet, raw *rawRow) error {
	cells := make([]Cell, 0, len(raw.Cells))
	for _, cell := range raw.Cells {
		key := rawCell{Kind: cell.Kind, Text: strings.TrimSpace(cell.Text)}
		if key.Text == "" {
			continue
		}
		value, known := b.known[key]
		if !known {
			key.Text = strings.Clone(key.Text) // which may be part of a long line
			value = uint32(len(*b.values))
			b.known[key], *b.values = value, append(*b.values, b.valueOf(key))
		}
		cells = append(cells, Cell{value: value, column: uint16(cell.Column)})
	}
	if len(cells) > 0 {
		sheet.Rows = append(sheet.Rows, Row{raw.Number, raw.Hidden, cells, b.values})
		b.rows, b.cells = b.rows+1, b.cells+len(cells)
	}
	if b.rows > maxRows || b.cells > maxCells || len(*b.values) > maxValues {
		return problem.TooLarge.New("grid.too_large", maxRows, maxCells, maxValues)
	}
	return b.ctx.Err()
}

// Letter names a column as a spreadsheet does: A for 0, AA for 26.
func Letter(column int) string {
	letters, _ := excelize.ColumnNumberToName(column + 1) // no cell is past the last column
	return letters
}

// ParseLetter is the inverse of Letter.
func ParseLetter(letters string) (column int, ok bool) {
	number, err := excelize.ColumnNameToNumber(letters)
	return number - 1, err == nil && number > 0
}

func refuse(message locale.Message) error { return domain.RefuseImport(problem.Cell{}.Fault(message)) }
