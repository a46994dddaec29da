// Package sheet finds the games in the spreadsheets that people keep, and writes dicepad's own CSV.
//
// A grid of cells is cut into tables (split.go). A layout claims a table and gives each column a role (layout.go and
// the layout_*.go files), reads its rows into drafts (draft.go), and each draft is checked and becomes a game
// (record.go).
//
// One law holds throughout: a cell that holds something is used, or is named in a warning or a fault. Whatever reads
// a cell marks it as accounted for, and a last sweep (warnings.go) warns of all that are left.
package sheet

import (
	"context"
	"io"
	"runtime"
	"slices"
	"time"

	"golang.org/x/text/encoding"

	"dicepad/api/internal/formats/grid"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// These bound time and memory, and are far above any family's history.
const (
	maxGames   = 50_000
	maxResults = 250_000
	// maxArea is for the rows times the columns of all tables, blanks included.
	maxArea = 60_000_000
)

// Options settle what a file itself may leave open.
type Options struct {
	Rules *scoring.Rules // nil to go by the boxes
	// House are the household's own rule sets, which a file may name.
	House     []*scoring.Rules
	DateOrder DateOrder
	Encoding  encoding.Encoding
	Columns   []Override
	// Now decides the century of a year with two digits, and which days are still to come.
	Now time.Time
}

// reader is the state of the way through one file.
type reader struct {
	ctx     context.Context
	options Options
	// stopped is why reading cannot go on: the file is too large, or nobody waits for it any more.
	stopped error

	memo
	drafts []*draft
	// cardGames are those that stand on several cards, one for each player.
	cardGames map[gameKey]*draft
	someDated bool
	// These count toward the limits.
	results, area, faultsKept int

	warnings domain.Faults
	warned   map[warning]bool
}

// memo keeps answers that many cells would ask for again.
type memo struct {
	headings     map[*grid.Value]*heading
	closingWords map[*grid.Value]bool
	datesInText  map[string]*grid.Value
	boxes        map[boxQuestion]scoring.Box
	ruleSets     map[rulesCells]namedRules
	rulesByLabel map[string]*scoring.Rules
}

func newMemo(options Options) memo {
	return memo{
		map[*grid.Value]*heading{}, map[*grid.Value]bool{}, map[string]*grid.Value{},
		map[boxQuestion]scoring.Box{}, map[rulesCells]namedRules{}, rulesByLabel(options.House),
	}
}

// Read finds the games in a CSV, TSV or .xlsx file.
func Read(ctx context.Context, file *io.SectionReader, options Options) (domain.File, error) {
	sheets, err := grid.Read(ctx, file, grid.Options{Encoding: options.Encoding, ThisYear: options.Now.Year()})
	if err != nil {
		return domain.File{}, err
	}
	r := &reader{
		ctx: ctx, options: options, memo: newMemo(options),
		cardGames: map[gameKey]*draft{}, warned: map[warning]bool{},
	}
	tables, err := r.chooseTables(sheets)
	if err != nil {
		return domain.File{}, err
	}
	for _, t := range tables {
		t.warnOfColumns()
		t.layout.read(t)
	}
	r.sweep(sheets, tables)
	if !r.goesOn() {
		return domain.File{}, r.stopped
	}
	columns := describeColumns(tables)
	r.dropCells(tables)
	records, err := r.records()
	return domain.File{Warnings: r.warnings, Columns: columns, Games: func(yield func(*domain.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}}, err
}

// dropCells makes room for the games. Left to itself, the collector
// would let the heap grow to twice what cells and drafts took together.
func (r *reader) dropCells(tables []*table) {
	for _, t := range tables {
		t.rows, t.titles, t.header, t.sheet.Rows = nil, nil, grid.Row{}, nil
	}
	const largeArea = 1_000_000
	if r.area > largeArea {
		runtime.GC()
	}
}

// chooseTables returns the tables that hold games, each with its layout.
func (r *reader) chooseTables(sheets []*grid.Sheet) ([]*table, error) {
	if err := checkOverrides(r.options.Columns, sheets); err != nil {
		return nil, err
	}
	var all, claimed []*table
	for _, sheet := range sheets {
		if !sheet.Hidden || r.overridesSheet(sheet) {
			all = append(all, r.split(sheet)...)
		}
	}
	for _, t := range all {
		if r.goesOn() && t.findLayout() {
			claimed = append(claimed, t)
		}
	}
	switch {
	case !r.goesOn():
		return nil, r.stopped
	case len(claimed) == 0:
		return nil, domain.RefuseImport(whyNoGames(all))
	case len(claimed) > 1 && claimed[0].isPreambleOf(claimed[1]):
		claimed = claimed[1:]
	}
	// Beside a table that tells its games apart, one that does not is a summary of it.
	if slices.ContainsFunc(claimed, (*table).keyed) {
		claimed = slices.DeleteFunc(claimed, func(t *table) bool { return !t.keyed() && !r.overridesSheet(t.sheet) })
	}
	return claimed, nil
}

func whyNoGames(tables []*table) problem.Fault {
	for _, t := range tables {
		switch {
		case len(t.header.Cells) == 0:
			return t.place(t.rows[0].Number, nil).Fault(locale.Say("sheet.no_header_row"))
		case t.first(func(c *column) bool { return c.holdsNumbers() && c.holdsPoints() }) != nil &&
			t.playerColumn() == nil:
			return t.place(t.header.Number, nil).Fault(locale.Say("sheet.no_names"))
		}
	}
	return problem.Cell{}.Fault(locale.Say("sheet.no_scores"))
}

// goesOn is false once reading should stop.
func (r *reader) goesOn() bool {
	switch {
	case r.stopped != nil:
	case len(r.drafts) > maxGames || r.results > maxResults:
		r.stopped = tooManyGames()
	case r.area > maxArea:
		r.stopped = problem.TooLarge.New("sheet.too_spread_out", maxArea)
	default:
		r.stopped = r.ctx.Err()
	}
	return r.stopped == nil
}

func tooManyGames() error {
	return problem.TooLarge.New("sheet.too_large", maxGames, maxResults)
}
