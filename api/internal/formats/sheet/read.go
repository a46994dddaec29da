// Package sheet finds the games in the spreadsheets that people keep, and writes dicepad's own CSV.
//
// A grid of cells is cut into tables (split.go). A layout claims a table and gives each column a role (layout.go and
// the layout_*.go files), reads its rows into drafts (draft.go), and each draft is checked and becomes a game
// (record.go). A column whose role the rules leave open gets a question (questions.go).
//
// One law holds throughout: a cell that holds something is used, or is named in a warning or a fault. Whatever reads
// a cell marks it as accounted for, and a last sweep (warnings.go) warns of all that are left.
package sheet

import (
	"cmp"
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

	// These keep answers that many cells would ask for again.
	headings      map[*grid.Value]*heading
	boxes         map[boxQuestion]scoring.Box
	closingLabels map[*grid.Value]string
	rulesByLabel  map[string][]*scoring.Rules

	drafts    []*draft
	byKey     map[gameKey]*draft
	someDated bool
	// These count toward the limits.
	tables, results, area, faultsKept int

	warnings []*warning
	warned   map[kind]*warning
}

// Read finds the games in a CSV, TSV or .xlsx file.
// With a refusal, the file has its header and columns if they were read.
func Read(ctx context.Context, upload *io.SectionReader, options Options) (file domain.File, err error) {
	sheets, err := grid.Read(ctx, upload, options.Encoding, options.Now.Year())
	if err != nil {
		return file, err
	}
	r := &reader{
		ctx: ctx, options: options, rulesByLabel: rulesByLabel(options.House),
		headings: map[*grid.Value]*heading{}, boxes: map[boxQuestion]scoring.Box{},
		closingLabels: map[*grid.Value]string{}, byKey: map[gameKey]*draft{}, warned: map[kind]*warning{},
	}
	var all []*table
	for _, sheet := range sheets {
		if !sheet.Hidden || r.namesSheet(sheet, ignoredRole) {
			all = append(all, r.split(sheet)...)
		}
	}
	if i := slices.IndexFunc(all, func(t *table) bool { return len(t.header.Cells) > 1 }); i >= 0 {
		file.Header = all[i].headerKey()
	}
	if err := checkOverrides(options.Columns, sheets); err != nil {
		return file, err
	}
	used := r.choose(all)
	if !r.goesOn() {
		return file, r.stopped
	}
	if len(used) == 0 {
		file.Columns = describeColumns(all)
		return file, domain.RefuseImport(whyNoGames(all))
	}
	shown := slices.DeleteFunc(slices.Clone(all), func(t *table) bool { return !t.isUsed && !t.hasQuestion() })
	file.Columns = describeColumns(shown)
	if err := questions(shown); err != nil {
		return file, err
	}
	for _, t := range shown { // with no question left, those are the ones in use
		t.warnOfColumns()
		t.layout.read(t)
	}
	for _, sheet := range sheets {
		r.sweep(sheet, used[sheet])
	}
	r.dropCells(all)
	file.HasExactNames = slices.ContainsFunc(r.drafts, func(d *draft) bool { return domain.IsID(d.label) })
	records, err := r.records()
	file.Warnings, file.Games = r.allWarnings(), func(yield func(*domain.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}
	return file, cmp.Or(r.stopped, err)
}

// dropCells makes room for the games. Left to itself, the collector
// would let the heap grow to twice what cells and drafts took together.
func (r *reader) dropCells(tables []*table) {
	for _, t := range tables {
		t.rows, t.titles, t.header, t.sheet.Rows = nil, nil, grid.Row{}, nil
	}
	clear(r.byKey)
	const largeArea = 1_000_000
	if r.area > largeArea {
		runtime.GC()
	}
}

// choose gives each table its layout and its questions, and returns those of each sheet that hold games.
func (r *reader) choose(all []*table) map[*grid.Sheet][]*table {
	for _, t := range all {
		t.isUsed = r.goesOn() && t.findLayout()
	}
	// Beside a table that tells its games apart, one that does not is a summary of it.
	someKeyed, used := slices.ContainsFunc(all, (*table).keyed), map[*grid.Sheet][]*table{}
	for _, t := range all {
		if t.isUsed = t.isUsed && (t.keyed() || !someKeyed || r.namesSheet(t.sheet, ignoredRole)); t.isUsed {
			used[t.sheet] = append(used[t.sheet], t)
			t.askOfUnused()
			t.askOfOtherGames()
		}
	}
	for _, t := range all {
		if !t.isUsed && len(used) > 0 {
			t.askOfLeftOut(used[t.sheet] != nil)
		}
	}
	return used
}

func whyNoGames(tables []*table) problem.Fault {
	for _, t := range tables {
		scores := t.all(func(c *column) bool { return c.holdsTotals() || c.holdsNumbers() && c.holdsPoints() })
		switch {
		case len(t.header.Cells) == 0:
			return t.place(t.rows[0].Number, nil).Fault(locale.Say("sheet.no_header_row"))
		case len(scores) > 0:
			at := t.place(t.header.Number, scores[len(scores)-1])
			return at.Fault(locale.Say("sheet.no_names", at.Column))
		}
	}
	return problem.Cell{}.Fault(locale.Say("sheet.no_scores"))
}

// goesOn is false once reading should stop.
func (r *reader) goesOn() bool {
	switch {
	case r.stopped != nil:
	case max(len(r.drafts), r.tables) > maxGames || r.results > maxResults:
		r.stopped = problem.TooLarge.New("sheet.too_large", maxGames, maxResults)
	case r.area > maxArea:
		r.stopped = problem.TooLarge.New("sheet.too_spread_out", maxArea)
	default:
		r.stopped = r.ctx.Err()
	}
	return r.stopped == nil
}
