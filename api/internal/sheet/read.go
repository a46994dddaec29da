// Package sheet reads the spreadsheets in which people keep their scores, and writes dicepad's own CSV.
//
// A file goes through four steps: it becomes tables of text (text.go,
// workbook.go), each table's layout is worked out (header.go, layout.go,
// player_columns.go), its
// rows are gathered into drafts (gather.go, grouping.go), and each draft is checked and
// becomes a game (record.go).
package sheet

import (
	"bytes"
	"iter"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// Options settle what a file itself may leave open.
type Options struct {
	Rules *scoring.Rules // nil to go by the boxes
	// House are the household's own rule sets, which a Rules column may name.
	House     []*scoring.Rules
	DateOrder DateOrder
	// ThisYear decides the century of a year with two digits.
	ThisYear int
}

// table is a sheet of a workbook, or a whole text file.
type table struct {
	name     string
	hidden   bool
	from1904 bool             // its date cells count from 1904, as in old workbooks from a Mac
	rules    []*scoring.Rules // whose boxes it may name, besides the guessable ones
	// rows yields the rows that are not empty. It can be run again.
	rows iter.Seq2[row, error]
}

type row struct {
	number int
	cells  []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// Read finds the games in a CSV, TSV or .xlsx file.
func Read(data []byte, options Options) (domain.File, error) {
	tables, closeTables, err := open(data)
	if err != nil {
		return domain.File{}, err
	}
	defer closeTables()

	g := &gatherer{options: options, warned: map[string]bool{}}
	layouts, err := chooseLayouts(tables, options, &g.warnings)
	if err != nil {
		return domain.File{}, err
	}
	for _, l := range layouts {
		if err := g.gather(l); err != nil {
			return domain.File{}, err
		}
	}
	records, err := g.records()
	return domain.File{Warnings: g.warnings, Games: func(yield func(*domain.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}}, err
}

func open(data []byte) (tables []table, closeTables func(), err error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return openWorkbook(data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, nil, refuseFile(say("workbook.old"))
	default:
		t, err := openText(data)
		return []table{t}, func() {}, err
	}
}

// chooseLayouts picks the tables that hold games, and warns of the rest.
func chooseLayouts(tables []table, options Options, warnings *domain.Faults) ([]*layout, error) {
	found := make([]*layout, len(tables))
	for i, t := range tables {
		if t.hidden {
			continue
		}
		var err error
		if found[i], err = findLayoutUnder(options, t); err != nil {
			return nil, err
		}
	}
	// Beside a sheet that tells its games apart, one that does not is a summary of it.
	anyKeyed := slices.ContainsFunc(found, func(l *layout) bool { return l != nil && l.keyed() })
	var chosen []*layout
	for i, l := range found {
		if l != nil && (l.keyed() || !anyKeyed) {
			chosen = append(chosen, l)
		} else {
			warnings.Add(domain.Cell{Sheet: tables[i].name}.Fault(say("sheet.unused", tables[i].name)))
		}
	}
	if len(chosen) == 0 {
		return nil, refuseFile(say("sheet.no_scores"))
	}
	return chosen, nil
}

func refuseFile(message scoring.Message) error {
	return domain.RefuseImport(domain.Cell{}.Fault(message))
}

func tooLarge(message scoring.Message) error { return domain.Refuse(domain.TooLarge, message) }
