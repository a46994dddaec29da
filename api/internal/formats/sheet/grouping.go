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
	sameDay := id.date == game.date || id.date.Date == game.date.Date && id.date.Date != grid.Date{}
	return !isNoDate(id.date) && !sameDay || id.played != nil && id.played != game.played ||
		differs(id.name, game.name) || differs(id.rules.rules, game.rules.rules)
}

type gameKey struct {
	label string
	date  grid.Date
}

func (id identity) key() gameKey { return gameKey{id.label, id.date.Date} }

// walk is the way down a table whose rows say which game they belong to.
type walk struct {
	*table
	current *draft
	byKey   map[gameKey]*draft
}

func (t *table) walk() *walk { return &walk{table: t, byKey: map[gameKey]*draft{}} }

// gameRows yields the rows that are neither sums nor of other games.
func (w *walk) gameRows() iter.Seq[grid.Row] {
	return func(yield func(grid.Row) bool) {
		otherGame := false
		for row := range w.withoutClosingRows() {
			game := w.key.game.in(row)
			if w.gameNamesRules && (!game.IsBlank() || !w.key.date.in(row).IsBlank()) { // otherwise it carries on
				otherGame = w.namesOtherGame(game)
			}
			if otherGame && !game.IsBlank() {
				name := shorten(game.Text)
				w.warnAbout(name, w.place(row.Number, w.key.game), locale.Say("sheet.other_game", name))
			}
			if otherGame {
				useRow(row)
			} else if !yield(row) {
				return
			}
		}
	}
}

func (w *walk) identityOf(row grid.Row) identity {
	id := identity{
		date:  w.key.date.in(row),
		name:  unescape(shorten(w.key.gameName.in(row).Text)),
		rules: rulesIn(row, w.key.rules, w.key.rulesName),
	}
	game, onlyRules := w.key.game.in(row), false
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
	id, dateAt := w.identityOf(row), w.place(row.Number, w.key.date)
	switch earlier := w.byKey[id.key()]; {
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
			w.warn(w.place(row.Number, w.key.game), locale.Say("sheet.game_unnumbered"))
		}
		w.byKey[id.key()] = w.start(row)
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
		return len(d.seats) == 1 && !isNoDate(id.date) && w.byKey[id.key()] == nil && !repeats(d)
	default:
		return id.label == d.label
	}
}

func (w *walk) start(row grid.Row) *draft {
	id := w.identityOf(row)
	w.current = w.newDraft(row.Number, id.date, w.place(row.Number, w.key.date))
	w.current.identity = id
	w.readKey(row)
	return w.current
}

// readKey accounts for the cells that placed a row in the current game, and takes its note.
func (w *walk) readKey(row grid.Row) {
	d := w.current
	use(row, w.key.date)
	for _, c := range []*column{w.key.game, w.key.gameName, w.key.rules, w.key.rulesName, w.key.player} {
		if use(row, c).Kind == grid.Broken {
			d.fault(w.place(row.Number, c), locale.Say("sheet.formula"))
		}
	}
	if tag := unescape(shorten(w.key.tag.in(row).Text)); d.tag == "" || d.tag == tag {
		d.tag = tag
		use(row, w.key.tag)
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
