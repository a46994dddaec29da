package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
	"dicepad/scoring/locale"
)

// identity is what a row says of the game that it belongs to. Any part may be blank.
type identity struct {
	label  string // in the game column, unless that only names the rules
	played *scoring.Rules
	date   *grid.Value
	name   string
	rules  rulesCells
}

// contradicts reports a row that cannot be of a game. A blank contradicts nothing.
func (id identity) contradicts(game identity) bool {
	differs := func(text, other string) bool { return text != "" && !strings.EqualFold(text, other) }
	sameDay := id.date == game.date || id.date.Date == game.date.Date && id.date.Date.Exists()
	return !isNoDate(id.date) && !sameDay || id.played != nil && id.played != game.played ||
		differs(id.name, game.name) || differs(id.rules.rules, game.rules.rules)
}

type gameKey struct {
	label string
	date  grid.Date
}

func (id identity) gameKey() gameKey { return gameKey{id.label, id.date.Date} }

// walk is the way down a table whose rows say which game they belong to.
type walk struct {
	*table
	current *draft
	byKey   map[gameKey]*draft
}

func (t *table) walk() *walk { return &walk{table: t, byKey: map[gameKey]*draft{}} }

func (w *walk) identityOf(row grid.Row) identity {
	id := identity{
		date:  w.key[dateRole].in(row),
		name:  unescape(shorten(w.key[gameNameRole].in(row).Text)),
		rules: rulesIn(row, w.key[rulesRole], w.key[rulesNameRole]),
	}
	game, onlyRules := w.key[gameRole].in(row), false
	if w.gameNamesRules {
		id.played, onlyRules = w.rulesBegun(game)
	}
	if number, isNumber := game.Whole(); isNumber {
		id.label = strconv.Itoa(number)
	} else if !isNoDate(game) && !onlyRules {
		id.label = strings.ToLower(shorten(game.Text))
	}
	return id
}

// draftFor finds the game that a row belongs to. repeats reports whether a game already has what the row brings.
func (w *walk) draftFor(row grid.Row, repeats func(*draft) bool) *draft {
	id, dateAt := w.identityOf(row), w.place(row.Number, w.key[dateRole])
	switch earlier := w.byKey[id.gameKey()]; {
	case w.current != nil && w.carriesOn(id, repeats):
		if isNoDate(id.date) && !isNoDate(w.current.date) && w.current.label == "" {
			w.warn(dateAt, locale.Say("sheet.date_carried_on"))
		}
		w.current.label = cmp.Or(w.current.label, id.label)
	case id.label != "" && earlier != nil && earlier != w.current && !repeats(earlier):
		w.current = earlier // the rows are sorted by something else
	default:
		if id.label == "" && earlier != nil && id.date.Date != w.current.date.Date {
			w.warn(dateAt, locale.Say("sheet.day_split"))
		}
		if id.label != "" && w.lacksNumber(row) {
			w.warn(w.place(row.Number, w.key[gameRole]), locale.Say("sheet.game_unnumbered"))
		}
		w.byKey[id.gameKey()] = w.start(row)
	}
	w.readKey(row)
	return w.current
}

// carriesOn reports a row of the same game as the row above.
func (w *walk) carriesOn(id identity, repeats func(*draft) bool) bool {
	switch d := w.current; {
	case id.contradicts(d.identity):
		return false
	case id.label == "":
		return !repeats(d)
	case d.label == "": // the game's first row may have lacked the label
		return len(d.seats) == 1 && !isNoDate(id.date) && w.byKey[id.gameKey()] == nil && !repeats(d)
	default:
		return id.label == d.label
	}
}

func (w *walk) start(row grid.Row) *draft {
	id := w.identityOf(row)
	w.current = w.newDraft(row.Number, id.date, w.place(row.Number, w.key[dateRole]))
	w.current.identity = id
	w.readKey(row)
	return w.current
}

// readKey accounts for the cells that placed a row in the current game, and takes its note.
func (w *walk) readKey(row grid.Row) {
	d := w.current
	use(row, w.key[dateRole])
	for _, c := range []*column{w.key[gameRole], w.key[gameNameRole], w.key[rulesRole], w.key[rulesNameRole], w.key[playerRole]} {
		if use(row, c).Kind == grid.Broken {
			d.fault(w.place(row.Number, c), locale.Say("sheet.formula"))
		}
	}
	if tag := unescape(shorten(w.key[tagRole].in(row).Text)); d.tag == "" || d.tag == tag {
		d.tag = tag
		use(row, w.key[tagRole])
	}
	// What is past these is left for the sweep.
	const maxNotes, maxNoteBytes = scoring.MaxSeats, 8 << 10
	note := unescape(w.key[noteRole].in(row).Text)
	if note != "" && len(note) <= maxNoteBytes && len(d.notes) < maxNotes && !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
	if slices.Contains(d.notes, note) {
		use(row, w.key[noteRole])
	}
}
