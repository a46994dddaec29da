package sheet

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
	"dicepad/scoring/locale"
)

// walk is the way down a table whose rows say which game they belong to.
type walk struct {
	*table
	current *draft
	byLabel map[gameKey]*draft
	// namesRules is true if the game column says what was played.
	namesRules bool
}

type gameKey struct {
	label string
	date  grid.Date
}

func (t *table) walk() *walk {
	return &walk{
		table: t, byLabel: map[gameKey]*draft{},
		namesRules: t.key.game != nil && t.key.rules == nil && t.saysWhatWasPlayed(t.key.game),
	}
}

// gameRows yields the rows that are neither sums nor other games.
func (w *walk) gameRows() iter.Seq[grid.Row] {
	return func(yield func(grid.Row) bool) {
		otherGame := false
		for row := range w.withoutClosingRows() {
			game := w.key.game.in(row)
			if w.namesRules && (!game.IsBlank() || !w.key.date.in(row).IsBlank()) { // otherwise it carries on
				played, _ := w.rulesBegun(game)
				otherGame = game.Kind == grid.Text && played == nil && w.headingOf(game).role != gameColumnRole
			}
			if !otherGame {
				if !yield(row) {
					return
				}
				continue
			}
			if useRow(row); !game.IsBlank() {
				name := shorten(game.Text)
				w.warnOnce(w.place(row.Number, w.key.game), name, locale.Say("sheet.other_game", name))
			}
		}
	}
}

// gameOf returns what the game column calls a row's game, and what it says was played.
// The bare name of a rule set tells no games apart.
func (w *walk) gameOf(row grid.Row) (label string, played *scoring.Rules) {
	v := w.key.game.in(row)
	if number, ok := v.Whole(); ok {
		return strconv.Itoa(number), nil
	}
	if isNoDate(v) {
		return "", nil
	}
	label = strings.ToLower(shorten(v.Text))
	if !w.namesRules {
		return label, nil
	}
	played, bare := w.rulesBegun(v)
	if bare {
		return "", played
	}
	return label, played
}

// draftFor finds the game that a row belongs to. repeats reports whether a game already has what the row brings.
func (w *walk) draftFor(row grid.Row, repeats func(*draft) bool) *draft {
	label, _ := w.gameOf(row)
	date := w.key.date.in(row)
	key, dateAt := gameKey{label, date.Date}, w.place(row.Number, w.key.date)
	switch earlier := w.byLabel[key]; {
	case w.carriesOn(row, repeats):
		if isNoDate(date) && !isNoDate(w.current.date) && w.current.label == "" {
			w.warnOnce(dateAt, "", locale.Say("sheet.date_carried_on"))
		}
		w.current.label = cmp.Or(w.current.label, label)
		w.readKey(w.current, row)
	case label != "" && earlier != nil && earlier != w.current && !repeats(earlier):
		w.current = earlier // the rows are sorted by something else
		w.readKey(w.current, row)
	default:
		if label == "" && earlier != nil && date.Date != w.current.date.Date {
			w.warnOnce(dateAt, "", locale.Say("sheet.day_split"))
		}
		w.byLabel[key] = w.start(row)
	}
	return w.current
}

// carriesOn reports a row of the same game as the row above. A blank says nothing against that.
func (w *walk) carriesOn(row grid.Row, repeats func(*draft) bool) bool {
	d := w.current
	if d == nil {
		return false
	}
	same := func(text, above string) bool { return text == "" || strings.EqualFold(text, above) }
	label, played := w.gameOf(row)
	date := w.key.date.in(row)
	sameDay := isNoDate(date) || date == d.date || date.Date == d.date.Date && date.Date != grid.Date{}
	written := rulesIn(row, w.key.rules, w.key.rulesName)
	sameRules := (played == nil || played == d.played) && same(written.rules, d.rules.rules)
	if !sameDay || !sameRules || !same(unescape(shorten(w.key.gameName.in(row).Text)), d.name) {
		return false
	}
	// Where a game's first row lacks its label, a row of the same day that brings one is still part of it.
	lacksLabel := d.label == "" && len(d.seats) == 1 && !isNoDate(date) && w.byLabel[gameKey{label, date.Date}] == nil
	return label != "" && label == d.label || (label == "" || lacksLabel) && !repeats(d)
}

func (w *walk) start(row grid.Row) *draft {
	d := w.newDraft(row.Number, w.key.date.in(row), w.place(row.Number, w.key.date))
	d.label, d.played = w.gameOf(row)
	d.name = unescape(shorten(w.key.gameName.in(row).Text))
	d.rules = rulesIn(row, w.key.rules, w.key.rulesName)
	w.readKey(d, row)
	w.current = d
	return d
}

// readKey accounts for the cells that placed a row in its game, and takes its note.
func (w *walk) readKey(d *draft, row grid.Row) {
	for _, c := range []*column{w.key.date, w.key.game, w.key.gameName, w.key.rules, w.key.rulesName, w.key.player} {
		if use(row, c).Kind == grid.Broken && c != w.key.date { // a date gets a fault of its own
			d.fault(w.place(row.Number, c), locale.Say("sheet.formula"))
		}
	}
	// What is past these is left for the sweep.
	const maxNotes, maxNoteBytes = scoring.MaxSeats, 8 << 10
	note := unescape(w.key.note.in(row).Text)
	if note != "" && len(note) <= maxNoteBytes && len(d.notes) < maxNotes && !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
	if slices.Contains(d.notes, note) {
		use(row, w.key.note)
	}
}
