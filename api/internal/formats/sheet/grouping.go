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

// gameKey finds a game again whose rows, or whose players' cards, stand apart.
type gameKey struct {
	table *table // nil for cards, which may be anywhere in the file
	label string
	date  grid.Date
}

func (t *table) identityOf(row grid.Row) identity {
	id := identity{
		date:  t.key[dateRole].in(row),
		name:  unescape(shorten(t.key[gameNameRole].in(row).Text)),
		rules: rulesIn(row, t.key[rulesRole], t.key[rulesNameRole]),
	}
	game, onlyRules := t.key[gameRole].in(row), false
	if t.gameNamesRules {
		id.played, onlyRules = t.rulesBegun(game)
	}
	if number, isNumber := game.Whole(); isNumber {
		id.label = strconv.Itoa(number)
	} else if !isNoDate(game) && !onlyRules {
		id.label = strings.ToLower(shorten(game.Text))
	}
	return id
}

// startGame begins the game of a row.
func (t *table) startGame(row grid.Row) *draft {
	id := t.identityOf(row)
	t.current = t.newDraft(row.Number, id.date, t.place(row.Number, t.key[dateRole]))
	t.current.identity = id
	return t.current.readKey(row)
}

// draftFor finds the game that a row belongs to. repeats reports whether a game already has what the row brings.
func (t *table) draftFor(row grid.Row, repeats func(*draft) bool) *draft {
	id, dateAt := t.identityOf(row), t.place(row.Number, t.key[dateRole])
	key := gameKey{t, id.label, id.date.Date}
	switch d, earlier := t.current, t.byKey[key]; {
	case d != nil && d.carriesOn(id, earlier, repeats):
		if isNoDate(id.date) && !isNoDate(d.date) && d.label == "" {
			t.warn(dateAt, locale.Say("sheet.date_carried_on"))
		}
		d.label = cmp.Or(d.label, id.label)
		return d.readKey(row)
	case id.label != "" && earlier != nil && earlier != d && !repeats(earlier):
		t.current = earlier // the rows are sorted by something else
		return earlier.readKey(row)
	case id.label == "" && earlier != nil && id.date.Date != d.date.Date:
		t.warn(dateAt, locale.Say("sheet.day_split"))
	case id.label != "" && t.lacksNumber(row):
		t.warn(t.place(row.Number, t.key[gameRole]), locale.Say("sheet.game_unnumbered"))
	}
	t.byKey[key] = t.startGame(row)
	return t.current
}

// carriesOn reports that the next row is of this game too. Earlier is the game that already has the row's key, or nil.
func (d *draft) carriesOn(id identity, earlier *draft, repeats func(*draft) bool) bool {
	switch {
	case id.contradicts(d.identity):
		return false
	case id.label == "":
		return !repeats(d)
	case d.label == "": // the game's first row may have lacked the label
		return len(d.seats) == 1 && !isNoDate(id.date) && earlier == nil && !repeats(d)
	default:
		return id.label == d.label
	}
}

// readKey accounts for the cells that placed a row in the game, and takes its tag and note.
func (d *draft) readKey(row grid.Row) *draft {
	use(row, d.key[dateRole])
	for _, r := range []role{gameRole, gameNameRole, rulesRole, rulesNameRole, playerRole} {
		if use(row, d.key[r]).Kind == grid.Broken {
			d.fault(d.place(row.Number, d.key[r]), locale.Say("sheet.formula"))
		}
	}
	if tag := unescape(shorten(d.key[tagRole].in(row).Text)); d.tag == "" || d.tag == tag {
		d.tag = tag
		use(row, d.key[tagRole])
	}
	// What is past these is left for the sweep.
	const maxNotes, maxNoteBytes = scoring.MaxSeats, 8 << 10
	note := unescape(d.key[noteRole].in(row).Text)
	if note != "" && len(note) <= maxNoteBytes && len(d.notes) < maxNotes && !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
	if slices.Contains(d.notes, note) {
		use(row, d.key[noteRole])
	}
	return d
}
